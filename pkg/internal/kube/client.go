// Package kube is a thin, typed client for one cluster. It needs no discovery
// to write, bounds every request in time, and counts nothing against a
// client-side rate limit: the API server's flow control decides.
package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/transport"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// requestTimeout bounds every request but a watch, its retries after a 429 included.
const requestTimeout = 30 * time.Second

// Scheme knows the typed kinds that Allotment handles.
var Scheme = runtime.NewScheme()

var codecs = serializer.NewCodecFactory(Scheme)

func init() {
	utilruntime.Must(errors.Join(corev1.AddToScheme(Scheme), authorizationv1.AddToScheme(Scheme), v1alpha1.AddToScheme(Scheme)))
}

// Client reaches one cluster.
type Client struct {
	Namespaces *Resource[*corev1.Namespace]
	Accounts   *Resource[*corev1.ServiceAccount]
	Secrets    *Resource[*corev1.Secret]
	ConfigMaps *Resource[*corev1.ConfigMap]
	Events     *Resource[*corev1.Event]
	Reviews    *Resource[*authorizationv1.SelfSubjectAccessReview]
	Rules      *Resource[*authorizationv1.SelfSubjectRulesReview]
	Tenants    *Resource[*v1alpha1.Tenant]
	Subtenants *Resource[*v1alpha1.Subtenant]
	Deliveries *Resource[*v1alpha1.Delivery]
	Members    *Resource[*v1alpha1.MemberCluster]
	// Metadata reads any kind without its content.
	Metadata metadata.Interface

	server    *url.URL
	http      *http.Client
	discovery *discovery.DiscoveryClient
}

// New makes a client. It sends no request.
func New(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.RateLimiter, config.Timeout = -1, nil, 0
	config.UserAgent = plan.FieldManager
	config.WarningHandler, config.WarningHandlerWithContext = rest.NoWarnings{}, nil
	config.DisableCompression = true
	// Under HTTP/2, a burst of writes starves the watches that share its connection, and the server drops them.
	config.NextProtos = []string{"http/1.1"}

	// With a proxy function of its own, a client gets a transport of its own, which it is free to tune.
	if config.Proxy == nil {
		config.Proxy = utilnet.NewProxierWithNoProxyCIDR(http.ProxyFromEnvironment)
	}
	if config.Transport == nil {
		config.WrapTransport = transport.Wrappers(tune, config.WrapTransport)
	}

	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	// A path is joined to this one, and must then be absolute.
	server.Path = "/" + strings.Trim(server.Path, "/")
	c := &Client{server: server}
	if c.http, err = rest.HTTPClientFor(config); err != nil {
		return nil, err
	}
	if c.Metadata, err = metadata.NewForConfigAndClient(config, c.http); err != nil {
		return nil, err
	}
	bounded := &http.Client{Transport: c.http.Transport, Timeout: requestTimeout}
	if c.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(config, bounded); err != nil {
		return nil, err
	}
	return c, errors.Join(
		typed(c, &c.Namespaces, "namespaces"), typed(c, &c.Accounts, "serviceaccounts"), typed(c, &c.Secrets, "secrets"),
		typed(c, &c.ConfigMaps, "configmaps"), typed(c, &c.Reviews, "selfsubjectaccessreviews"),
		typed(c, &c.Rules, "selfsubjectrulesreviews"), typed(c, &c.Tenants, "tenants"), typed(c, &c.Subtenants, "subtenants"),
		typed(c, &c.Deliveries, "deliveries"), typed(c, &c.Members, "memberclusters"), typed(c, &c.Events, "events"),
	)
}

// tune keeps a connection for every writer, and lets a usual Secret travel in one TLS record and one system call.
func tune(outer http.RoundTripper) http.RoundTripper {
	switch rt := outer.(type) {
	case *http.Transport:
		rt.MaxIdleConnsPerHost, rt.WriteBufferSize = 1024, 8<<10
	case utilnet.RoundTripperWrapper:
		tune(rt.WrappedRoundTripper())
	}
	return outer
}

func typed[O any, T interface {
	*O
	kinds.Object
}](c *Client, into **Resource[T], name string) error {
	known, _, err := Scheme.ObjectKinds(T(new(O)))
	if err != nil {
		return fmt.Errorf("resource %s: %w", name, err)
	}
	*into = newResource(c, known[0], name, func() T { return new(O) })
	return nil
}

// For returns the resource of a kind that is copied.
func (c *Client) For(kind kinds.Kind) *Resource[kinds.Object] {
	return newResource(c, kind.GVK, kind.ID.GroupResource().Resource, kind.New)
}

// CRD reads the metadata of one of Allotment's CRDs, such as "tenants".
func (c *Client) CRD(ctx context.Context, plural string) (*metav1.PartialObjectMetadata, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	crds := schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
	return c.Metadata.Resource(crds).Get(ctx, plural+"."+v1alpha1.GroupVersion.Group, metav1.GetOptions{})
}

// Host is the API server's address.
func (c *Client) Host() string { return strings.TrimSuffix(c.server.String(), "/") }
