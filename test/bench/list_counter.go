package main

import (
	"bytes"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
)

// listCounter is a proxy on loopback that counts what a command reads. The API server's own counters cannot tell a list
// from its pages, nor say which objects were in it.
type listCounter struct {
	*httptest.Server
	lock  sync.Mutex
	reads map[string]*resourceReads
}

// resourceReads is what has been read of one resource. Its requests include later pages, and reads of single objects.
type resourceReads struct {
	lists, requests int
	timesListed     map[types.NamespacedName]int
}

// resourcePath captures the resource, and the object's name if there is one.
var resourcePath = regexp.MustCompile(`^/(?:api|apis/[^/]+)/[^/]+(?:/namespaces/[^/]+)?/([^/]+)(/.+)?$`)

func startListCounter(upstream *rest.Config) (*listCounter, error) {
	target, urlErr := url.Parse(upstream.Host)
	transport, transportErr := rest.TransportFor(upstream)
	if err := errors.Join(urlErr, transportErr); err != nil {
		return nil, err
	}
	c := &listCounter{reads: map[string]*resourceReads{}}
	c.Server = httptest.NewTLSServer(&httputil.ReverseProxy{Transport: transport, ModifyResponse: c.count, Rewrite: func(request *httputil.ProxyRequest) {
		request.SetURL(target)
		request.Out.Header.Del("Authorization")
		request.Out.Header.Set("Accept-Encoding", "identity")
	}})
	return c, nil
}

// config reaches the API server through the proxy, which ignores the token.
func (c *listCounter) config() *rest.Config {
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Certificate().Raw})
	return &rest.Config{Host: c.URL, BearerToken: "unused", TLSClientConfig: rest.TLSClientConfig{CAData: ca}}
}

func (c *listCounter) count(reply *http.Response) error {
	path, query := resourcePath.FindStringSubmatch(reply.Request.URL.Path), reply.Request.URL.Query()
	if path == nil || reply.Request.Method != http.MethodGet {
		return nil
	}
	if query.Has("watch") {
		return errors.New("the objects of a watch cannot be counted")
	}
	resource, isList := path[1], path[2] == ""
	var page metav1.PartialObjectMetadataList
	if isList && reply.StatusCode == http.StatusOK {
		if err := decodePage(reply, &page); err != nil {
			return err
		}
	}

	c.lock.Lock()
	defer c.lock.Unlock()
	if c.reads[resource] == nil {
		c.reads[resource] = &resourceReads{timesListed: map[types.NamespacedName]int{}}
	}
	reads := c.reads[resource]
	reads.requests++
	if isList && query.Get("continue") == "" {
		reads.lists++
	}
	for _, item := range page.Items {
		reads.timesListed[types.NamespacedName{Namespace: item.Namespace, Name: item.Name}]++
	}
	return nil
}

// decodePage reads the metadata of any list, and leaves the body to be read again. In protobuf, too, all lists have their
// items in the same field, and all objects their metadata.
func decodePage(reply *http.Response, page *metav1.PartialObjectMetadataList) error {
	body, err := io.ReadAll(reply.Body)
	if err := errors.Join(err, reply.Body.Close()); err != nil {
		return err
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	if !strings.HasPrefix(reply.Header.Get("Content-Type"), runtime.ContentTypeProtobuf) {
		return json.Unmarshal(body, page)
	}
	var envelope runtime.Unknown
	if err := envelope.Unmarshal(bytes.TrimPrefix(body, []byte("k8s\x00"))); err != nil {
		return err
	}
	return page.Unmarshal(envelope.Raw)
}

// samples has one sample for each resource.
func (c *listCounter) samples() (all []sample) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for _, resource := range slices.Sorted(maps.Keys(c.reads)) {
		reads := c.reads[resource]
		s := sample{Phase: countLists, Condition: resource, Lists: reads.lists, Requests: reads.requests, Objects: len(reads.timesListed)}
		for _, times := range reads.timesListed {
			s.MostListed = max(s.MostListed, times)
		}
		all = append(all, s)
	}
	return all
}
