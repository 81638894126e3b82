package kube

import (
	"cmp"
	"context"
	"net/http"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// Resource reads and writes one kind. Its NotFound errors always mean that the object is absent; see ErrNotServed.
type Resource[T kinds.Object] struct {
	schema.GroupVersionResource
	kind   schema.GroupVersionKind
	client *Client
	rest   rest.Interface
	empty  func() T
	// These are empty unless InNamespace, Named or WithFieldManager has set them.
	namespace, name, fieldManager string
}

func newResource[T kinds.Object](c *Client, kind schema.GroupVersionKind, name string, empty func() T) (*Resource[T], error) {
	r := &Resource[T]{GroupVersionResource: kind.GroupVersion().WithResource(name), kind: kind, client: c, empty: empty}
	var err error
	// Each request gets its time-out from its context, because http.Client.Timeout would start a goroutine for every
	// request.
	r.rest, err = apiutil.RESTClientForGVK(kind, false, r.unstructured(), c.config, codecs, &http.Client{Transport: c.http.Transport})
	return r, err
}

// InNamespace returns a resource whose lists and watches of all namespaces cover only this one.
func (r *Resource[T]) InNamespace(namespace string) *Resource[T] {
	narrowed := *r
	narrowed.namespace = namespace
	return &narrowed
}

// Named returns a resource whose lists and watches cover only the objects of one name.
func (r *Resource[T]) Named(name string) *Resource[T] {
	narrowed := *r
	narrowed.name = name
	return &narrowed
}

func (r *Resource[T]) narrow(options metav1.ListOptions) metav1.ListOptions {
	if r.name != "" {
		options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, r.name).String()
	}
	return options
}

// WithFieldManager returns a resource that creates and updates under another name than the client's.
func (r *Resource[T]) WithFieldManager(name string) *Resource[T] {
	renamed := *r
	renamed.fieldManager = name
	return &renamed
}

func (r *Resource[T]) unstructured() bool {
	_, is := runtime.Object(r.empty()).(runtime.Unstructured)
	return is
}

func (r *Resource[T]) in(request *rest.Request, namespace string) *rest.Request {
	namespace = cmp.Or(namespace, r.namespace)
	return request.NamespaceIfScoped(namespace, namespace != "").Resource(r.Resource)
}

// write sends a request that changes an object. It makes the request a dry run if the context asks for that.
func (r *Resource[T]) write(ctx context.Context, request *rest.Request, sent runtime.Object) (T, error) {
	if IsDryRun(ctx) {
		request.Param("dryRun", metav1.DryRunAll)
	}
	return r.do(ctx, request, sent)
}

// do sends a request, and logs the server's warnings. A webhook's warning may quote what it was
// sent, so the values of sent and of the reply are taken out first.
func (r *Resource[T]) do(ctx context.Context, request *rest.Request, sent runtime.Object) (T, error) {
	if sent != nil && r.fieldManager != "" {
		request.Param("fieldManager", r.fieldManager)
	}
	result := send(ctx, request)
	reply := r.empty()
	err := result.Into(reply)
	for _, warning := range result.Warnings() {
		r.client.dropped.note(r.kind, warning.Text)
		message := kinds.Redact(kinds.Redact(warning.Text, sent), reply)
		if _, repeated := r.client.warned.Get(message); !repeated {
			r.client.warned.Add(message, nil)
			logr.FromContextOrDiscard(ctx).Info("The API server warns", "resource", r.GroupResource().String(), "warning", message)
		}
	}
	return reply, checkServed(r.GroupVersionResource, err)
}

// Get reads an object from the server.
func (r *Resource[T]) Get(ctx context.Context, namespace, name string) (T, error) {
	// Some names come from annotations, which anyone may write. A name that cannot be part of a URL path belongs to no
	// object.
	breaksThePath := len(rest.IsValidPathSegmentName(namespace))+len(rest.IsValidPathSegmentName(name)) > 0
	if name == "" || breaksThePath {
		return r.empty(), apierrors.NewNotFound(r.GroupResource(), name)
	}
	return r.do(ctx, r.in(r.rest.Get(), namespace).Name(name), nil)
}

// Create returns the object as stored.
func (r *Resource[T]) Create(ctx context.Context, obj T) (T, error) {
	return r.write(ctx, r.in(r.rest.Post(), obj.GetNamespace()).Body(obj), obj)
}

// DryRunCreate returns the object as Create would store it.
func (r *Resource[T]) DryRunCreate(ctx context.Context, obj T) (T, error) {
	return r.Create(WithDryRun(ctx), obj)
}

func (r *Resource[T]) put(obj T) *rest.Request {
	return r.in(r.rest.Put(), obj.GetNamespace()).Name(obj.GetName()).Body(obj)
}

// Update returns the object as stored.
func (r *Resource[T]) Update(ctx context.Context, obj T) (T, error) {
	return r.write(ctx, r.put(obj), obj)
}

// DryRunUpdate returns the object as Update would store it.
func (r *Resource[T]) DryRunUpdate(ctx context.Context, obj T) (T, error) {
	return r.Update(WithDryRun(ctx), obj)
}

// UpdateStatus returns the object as stored.
func (r *Resource[T]) UpdateStatus(ctx context.Context, obj T) (T, error) {
	return r.write(ctx, r.put(obj).SubResource("status"), obj)
}

// Delete removes an object and, in the background, its dependents. The server refuses if the object has another UID or
// resourceVersion. If version is empty, only the UID is checked.
func (r *Resource[T]) Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error {
	return r.DeleteWith(ctx, metav1.DeletePropagationBackground, namespace, name, uid, version)
}

// DeleteWith is Delete with a propagation policy of the caller's choice.
func (r *Resource[T]) DeleteWith(ctx context.Context, policy metav1.DeletionPropagation, namespace, name string, uid types.UID, version string) error {
	options := &metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &uid}, PropagationPolicy: &policy}
	if version != "" {
		options.Preconditions.ResourceVersion = &version
	}
	return r.sendDelete(ctx, namespace, name, options)
}

// DeleteByName removes whichever object has the name.
func (r *Resource[T]) DeleteByName(ctx context.Context, namespace, name string) error {
	return r.sendDelete(ctx, namespace, name, &metav1.DeleteOptions{})
}

func (r *Resource[T]) sendDelete(ctx context.Context, namespace, name string, options *metav1.DeleteOptions) error {
	request := r.in(r.rest.Delete(), namespace).Name(name)
	if IsDryRun(ctx) {
		// The server reads a delete's options from its body, and ignores the query. Proxies and audit logs show the query.
		options.DryRun = []string{metav1.DryRunAll}
		request.Param("dryRun", metav1.DryRunAll)
	}
	return checkServed(r.GroupVersionResource, send(ctx, request.Body(options)).Error())
}

// Watch starts a watch on all namespaces. It makes one attempt, so that the caller learns of every interruption.
func (r *Resource[T]) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	options.Watch = true
	w, err := withOptions(r.in(r.rest.Get(), ""), r.narrow(options)).MaxRetries(0).Watch(ctx)
	return w, checkServed(r.GroupVersionResource, err)
}

func send(ctx context.Context, request *rest.Request) rest.Result {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return request.Do(ctx)
}

func withOptions(request *rest.Request, options metav1.ListOptions) *rest.Request {
	return request.SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
}
