// Package kube is a typed client for one cluster, made of client-go's parts. It needs no discovery to write, and bounds
// every request in time. It has no client-side rate limit, and leaves that to the API server's flow control.
//
// Start with Client in client.go, and then Resource in resource.go. list.go and patch.go have more of Resource's
// methods, and discover.go finds out which kinds a cluster serves.
package kube

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/transport"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// requestTimeout bounds every request but a watch, its retries after a 429 included.
const requestTimeout = 30 * time.Second

// Scheme knows the typed kinds that Allotment handles.
var Scheme = runtime.NewScheme()

var codecs = serializer.NewCodecFactory(Scheme)

func init() {
	utilruntime.Must(errors.Join(
		corev1.AddToScheme(Scheme), appsv1.AddToScheme(Scheme), rbacv1.AddToScheme(Scheme),
		authenticationv1.AddToScheme(Scheme), authorizationv1.AddToScheme(Scheme), v1alpha1.AddToScheme(Scheme),
	))
}

// Client reaches one cluster.
type Client struct {
	Namespaces *Resource[*corev1.Namespace]
	Accounts   *Resource[*corev1.ServiceAccount]
	Secrets    *Resource[*corev1.Secret]
	ConfigMaps *Resource[*corev1.ConfigMap]
	Events     *Resource[*corev1.Event]
	Pods       *Resource[*corev1.Pod]
	Reviews    *Resource[*authorizationv1.SelfSubjectAccessReview]
	Rules      *Resource[*authorizationv1.SelfSubjectRulesReview]
	Tenants    *Resource[*v1alpha1.Tenant]
	Subtenants *Resource[*v1alpha1.Subtenant]
	Deliveries *Resource[*v1alpha1.Delivery]
	Members    *Resource[*v1alpha1.MemberCluster]

	VaultSecrets *Resource[*v1alpha1.VaultSecret]
	SelfReviews  *Resource[*authenticationv1.SelfSubjectReview]

	// Metadata reads any kind without its content.
	Metadata metadata.Interface

	config    *rest.Config
	http      *http.Client
	discovery *discovery.DiscoveryClient
	// warned has the server's recent warnings, so that each is logged only once.
	warned        *lru.Cache
	dropped       *droppedFields
	recentVersion recentVersion
}

// New makes a client. It sends no request.
func New(config *rest.Config) (*Client, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.RateLimiter = -1, nil
	config.Timeout = requestTimeout
	config.UserAgent = object.FieldManager
	config.ContentType, config.AcceptContentTypes = "", ""
	// Resource logs warnings itself, because it knows which values to take out of them.
	config.WarningHandler, config.WarningHandlerWithContext = rest.NoWarnings{}, nil
	config.DisableCompression = true
	// Under HTTP/2, a burst of writes starves the watches that share its connection, and the server drops them.
	config.NextProtos = []string{"http/1.1"}

	// client-go shares one transport among clients, unless a client has a proxy function of its own.
	// We tune the transport, so it must be ours alone.
	if config.Proxy == nil {
		config.Proxy = utilnet.NewProxierWithNoProxyCIDR(http.ProxyFromEnvironment)
	}
	if config.Transport == nil {
		config.WrapTransport = transport.Wrappers(tuneTransport, config.WrapTransport)
	}
	config.Wrap(func(rt http.RoundTripper) http.RoundTripper { return pageLimiter{rt} })

	c := &Client{config: config, warned: lru.New(128), dropped: &droppedFields{fields: sets.Set[field]{}, pending: schedule.NewSignal()}}
	var err error
	if c.http, err = rest.HTTPClientFor(config); err != nil {
		return nil, err
	}
	if c.Metadata, err = metadata.NewForConfigAndClient(config, c.http); err != nil {
		return nil, err
	}
	if c.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(config, c.http); err != nil {
		return nil, err
	}
	return c, errors.Join(
		initResource(c, &c.Namespaces, "namespaces"), initResource(c, &c.Accounts, "serviceaccounts"), initResource(c, &c.Secrets, "secrets"),
		initResource(c, &c.ConfigMaps, "configmaps"), initResource(c, &c.Reviews, "selfsubjectaccessreviews"),
		initResource(c, &c.Rules, "selfsubjectrulesreviews"), initResource(c, &c.Tenants, "tenants"), initResource(c, &c.Subtenants, "subtenants"),
		initResource(c, &c.Deliveries, "deliveries"), initResource(c, &c.Members, "memberclusters"), initResource(c, &c.Events, "events"),
		initResource(c, &c.VaultSecrets, "vaultsecrets"), initResource(c, &c.SelfReviews, "selfsubjectreviews"), initResource(c, &c.Pods, "pods"),
	)
}

// initResource sets into to the resource of a kind that Scheme knows.
func initResource[O any, T interface {
	*O
	kinds.Object
}](c *Client, into **Resource[T], name string) error {
	kind, err := apiutil.GVKForObject(T(new(O)), Scheme)
	if err == nil {
		*into, err = newResource(c, kind, name, func() T { return new(O) })
	}
	return err
}

// For returns the resource of a kind that is copied.
func (c *Client) For(kind kinds.Kind) *Resource[kinds.Object] {
	r, err := newResource(c, kind.GVK, kind.Resource().Resource, kind.New)
	// Only a faulty configuration can fail here, and New has made other resources from the same one.
	utilruntime.Must(err)
	return r
}

// ClusterRoles returns the resource of ClusterRoles, which few callers need.
func (c *Client) ClusterRoles() (r *Resource[*rbacv1.ClusterRole]) {
	utilruntime.Must(initResource(c, &r, "clusterroles"))
	return r
}

// PersistentVolumes returns the resource of PersistentVolumes, which is read only once a pod with a claim is found.
func (c *Client) PersistentVolumes() (r *Resource[*corev1.PersistentVolume]) {
	utilruntime.Must(initResource(c, &r, "persistentvolumes"))
	return r
}

// Quotas returns the resource of ResourceQuotas. Its lists and watches cover only the quotas that Allotment makes for
// budgets.
func (c *Client) Quotas() (r *Resource[*corev1.ResourceQuota]) {
	utilruntime.Must(initResource(c, &r, "resourcequotas"))
	return r.Named(v1alpha1.QuotaName)
}

// tuneTransport keeps an idle connection for every writer, and lets a Secret of the usual size travel in one TLS record
// and one system call.
func tuneTransport(outer http.RoundTripper) http.RoundTripper {
	switch rt := outer.(type) {
	case *http.Transport:
		rt.MaxIdleConnsPerHost, rt.WriteBufferSize = 1024, 8<<10
	case utilnet.RoundTripperWrapper:
		tuneTransport(rt.WrappedRoundTripper())
	}
	return outer
}

// CRD reads the metadata of one of Allotment's CRDs, such as "tenants".
func (c *Client) CRD(ctx context.Context, plural string) (*metav1.PartialObjectMetadata, error) {
	crds := schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
	return c.Metadata.Resource(crds).Get(ctx, plural+"."+v1alpha1.GroupVersion.Group, metav1.GetOptions{})
}

// RequestToken asks for a token of a ServiceAccount.
func (c *Client) RequestToken(ctx context.Context, namespace, account string, spec authenticationv1.TokenRequestSpec) (string, error) {
	request := &authenticationv1.TokenRequest{Spec: spec}
	err := send(ctx, c.Accounts.in(c.Accounts.rest.Post(), namespace).Name(account).SubResource("token").Body(request)).Into(request)
	return request.Status.Token, checkServed(c.Accounts.GroupVersionResource, err)
}

// ClusterUID returns the UID of the namespace kube-system, which identifies a cluster.
func (c *Client) ClusterUID(ctx context.Context) (string, error) {
	system, err := c.Namespaces.Get(ctx, "", metav1.NamespaceSystem)
	return string(system.UID), err
}

// Host is the API server's address.
func (c *Client) Host() string { return strings.TrimSuffix(c.config.Host, "/") }

// Version asks the cluster for its Kubernetes version.
func (c *Client) Version(ctx context.Context) (string, error) {
	body, err := c.discovery.RESTClient().Get().AbsPath("/version").MaxRetries(0).DoRaw(ctx)
	if err != nil {
		return "", err
	}
	var info version.Info
	err = json.Unmarshal(body, &info)
	return info.GitVersion, err
}

// Untyped returns the resource of any kind, with unstructured objects.
func (c *Client) Untyped(kind schema.GroupVersionKind, plural string) (*Resource[*unstructured.Unstructured], error) {
	return newResource(c, kind, plural, func() *unstructured.Unstructured { return &unstructured.Unstructured{} })
}
