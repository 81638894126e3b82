package kube

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// retries is how often a request is sent again when the server asks for that.
const retries = 10

// request is one call on a resource. It goes straight to client-go's transport, as
// rest.Request and its watcher allocate 64 KiB for the write and the echo of a 4 KiB Secret.
type request struct {
	method                       string
	namespace, name, subresource string
	// all says that the request is for the collection. Without it, an empty name could delete everything.
	all   bool
	query string
	// contentType is the format's own, if empty.
	contentType string
	body        []byte
}

// replies are buffers to read into. Those of requests are not reused: a server
// that answers early may still be reading one, and must not get another's Secret.
var replies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// do sends a request and decodes the reply, unless into is nil.
func (r *Resource[T]) do(ctx context.Context, req request, into runtime.Object) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := r.open(ctx, req)
	if err != nil {
		return err
	}
	defer body.Close()
	reply := replies.Get().(*bytes.Buffer)
	defer replies.Put(reply)
	reply.Reset()
	if _, err := reply.ReadFrom(body); err != nil || into == nil {
		return err
	}
	return r.format.decode(reply.Bytes(), into)
}

// open returns the body of a successful reply. It gives way to flow control by waiting out each Retry-After.
func (r *Resource[T]) open(ctx context.Context, req request) (io.ReadCloser, error) {
	address, err := r.address(req)
	if err != nil {
		return nil, err
	}
	for try := 0; ; try++ {
		response, err := r.client.http.Transport.RoundTrip(req.build(address, r.format.mediaType()).WithContext(ctx))
		if err != nil {
			return nil, &url.Error{Op: req.method, URL: address.Redacted(), Err: err}
		}
		code := response.StatusCode
		if code >= http.StatusOK && code < http.StatusMultipleChoices {
			return response.Body, nil
		}
		seconds, unasked := strconv.Atoi(response.Header.Get("Retry-After"))
		refusal := r.refusal(req, response, seconds)
		if unasked != nil || try == retries || (code != http.StatusTooManyRequests && code < http.StatusInternalServerError) {
			return nil, refusal
		}
		select {
		case <-ctx.Done():
			return nil, refusal
		case <-time.After(time.Duration(seconds) * time.Second):
		}
	}
}

// address takes a name that would lead to another path for one that nothing has. Names come from annotations too.
func (r *Resource[T]) address(req request) (*url.URL, error) {
	if req.name == "" && !req.all {
		return nil, apierrors.NewBadRequest("a name is empty")
	}
	for _, name := range [...]string{req.namespace, req.name} {
		if len(rest.IsValidPathSegmentName(name)) > 0 {
			return nil, apierrors.NewNotFound(r.GroupResource(), name)
		}
	}
	path := append(make([]string, 0, 6), r.root.Path)
	if req.namespace != "" {
		path = append(path, "namespaces", req.namespace)
	}
	address := *r.root
	address.Path = strings.TrimRight(strings.Join(append(path, r.Resource, req.name, req.subresource), "/"), "/")
	address.RawQuery = req.query
	return &address, nil
}

func (req request) build(address *url.URL, mediaType string) *http.Request {
	out := &http.Request{
		Method: req.method, URL: address, ContentLength: int64(len(req.body)),
		Header: http.Header{"Accept": {mediaType}, "User-Agent": {plan.FieldManager}},
	}
	if req.body != nil {
		if req.contentType != "" {
			mediaType = req.contentType
		}
		out.Header["Content-Type"] = []string{mediaType}
		// With GetBody, the transport tries another connection if an idle one turns out to be closed.
		out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(req.body)), nil }
		out.Body, _ = out.GetBody()
	}
	return out
}

// refusal makes an error of a reply, which need not be a Status if a proxy sent it.
func (r *Resource[T]) refusal(req request, response *http.Response, retryAfter int) error {
	const longest, quoted = 4 << 20, 2 << 10
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, longest))
	obj, _, _ := codecs.UniversalDeserializer().Decode(body, nil, nil)
	if status, ok := obj.(*metav1.Status); ok && status.Status == metav1.StatusFailure {
		return apierrors.FromObject(status)
	}
	message := "unknown"
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/") {
		message = strings.TrimSpace(string(body[:min(len(body), quoted)]))
	}
	return apierrors.NewGenericServerResponse(response.StatusCode, req.method, r.GroupResource(), req.name, message, retryAfter, true)
}
