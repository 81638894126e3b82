package kube

import (
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// Resource reads and writes one kind, as protobuf where the server speaks it.
type Resource[T kinds.Object] struct {
	schema.GroupVersionResource
	rest     rest.Interface
	metadata metadata.Interface
	empty    func() T
	list     func() (runtime.Object, error)
}

func newResource[T kinds.Object](c *Client, gvk schema.GroupVersionKind, name string, empty func() T) (*Resource[T], error) {
	r := &Resource[T]{GroupVersionResource: gvk.GroupVersion().WithResource(name), metadata: c.Metadata, empty: empty}
	_, untyped := runtime.Object(empty()).(*unstructured.Unstructured)
	r.list = func() (runtime.Object, error) {
		if untyped {
			return &unstructured.UnstructuredList{}, nil
		}
		return Scheme.New(gvk.GroupVersion().WithKind(gvk.Kind + "List"))
	}
	config := rest.CopyConfig(c.config)
	config.ContentConfig = rest.ContentConfig{}
	var err error
	r.rest, err = apiutil.RESTClientForGVK(gvk, untyped, untyped, config, codecs, c.http)
	return r, err
}

func (r *Resource[T]) request(verb, namespace string) *rest.Request {
	return r.rest.Verb(verb).NamespaceIfScoped(namespace, namespace != "").Resource(r.Resource)
}

func (r *Resource[T]) do(ctx context.Context, request *rest.Request) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	obj := r.empty()
	return obj, request.Do(ctx).Into(obj)
}

// Get reads an object from the server.
func (r *Resource[T]) Get(ctx context.Context, namespace, name string) (T, error) {
	return r.do(ctx, r.request("GET", namespace).Name(name))
}

// Create returns the object as stored.
func (r *Resource[T]) Create(ctx context.Context, obj T) (T, error) {
	return r.do(ctx, r.request("POST", obj.GetNamespace()).Body(obj))
}

// TryCreate is a dry run of Create.
func (r *Resource[T]) TryCreate(ctx context.Context, obj T) error {
	_, err := r.do(ctx, r.request("POST", obj.GetNamespace()).Param("dryRun", metav1.DryRunAll).Body(obj))
	return err
}

// Update returns the object as stored.
func (r *Resource[T]) Update(ctx context.Context, obj T) (T, error) {
	return r.do(ctx, r.request("PUT", obj.GetNamespace()).Name(obj.GetName()).Body(obj))
}

// UpdateStatus returns the object as stored.
func (r *Resource[T]) UpdateStatus(ctx context.Context, obj T) (T, error) {
	return r.do(ctx, r.request("PUT", obj.GetNamespace()).Name(obj.GetName()).SubResource("status").Body(obj))
}

// Patch applies a patch, if the object is still the one that it was made for.
func (r *Resource[T]) Patch(ctx context.Context, namespace, name string, patch Patch) (T, error) {
	body, err := json.Marshal(patch)
	if err != nil {
		return r.empty(), err
	}
	return r.do(ctx, r.request("PATCH", namespace).Name(name).SetHeader("Content-Type", string(types.MergePatchType)).Body(body))
}

// Delete removes an object, if it is still the one that was judged.
func (r *Resource[T]) Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error {
	return r.DeleteWith(ctx, metav1.DeletePropagationBackground, namespace, name, uid, version)
}

// DeleteWith is Delete with a say in what becomes of the object's dependents.
func (r *Resource[T]) DeleteWith(ctx context.Context, policy metav1.DeletionPropagation, namespace, name string, uid types.UID, version string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := json.Marshal(metav1.DeleteOptions{
		Preconditions:     &metav1.Preconditions{UID: &uid, ResourceVersion: &version},
		PropagationPolicy: &policy,
	})
	if err != nil {
		return err
	}
	return r.request("DELETE", namespace).Name(name).SetHeader("Content-Type", runtime.ContentTypeJSON).Body(body).Do(ctx).Error()
}

func (r *Resource[T]) listRequest(options metav1.ListOptions) *rest.Request {
	return r.request("GET", "").SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
}

// Watch watches all namespaces, until ctx ends.
func (r *Resource[T]) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	options.Watch, options.AllowWatchBookmarks = true, true
	return r.listRequest(options).Watch(ctx)
}

// Each lists all namespaces, and returns the list's resourceVersion. It sizes each
// page by the objects of the last, so that large ones are never in memory together.
func (r *Resource[T]) Each(ctx context.Context, selector string, visit func(T)) (string, error) {
	const pageBytes, fewest, most = 4 << 20, 8, 500
	options := metav1.ListOptions{LabelSelector: selector, Limit: fewest}
	for {
		largest := 1
		page, err := r.page(ctx, options, func(obj T) {
			if sized, ok := runtime.Object(obj).(interface{ Size() int }); ok {
				largest = max(largest, sized.Size())
			}
			visit(obj)
		})
		if err != nil {
			return "", err
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return page.GetResourceVersion(), nil
		}
		options.Limit = min(max(int64(pageBytes/largest), fewest), 4*options.Limit, most)
	}
}

func (r *Resource[T]) page(ctx context.Context, options metav1.ListOptions, visit func(T)) (metav1.ListInterface, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	list, err := r.list()
	if err == nil {
		err = r.listRequest(options).Do(ctx).Into(list)
	}
	if err == nil {
		err = meta.EachListItemWithAlloc(list, func(item runtime.Object) error {
			obj, ok := item.(T)
			if !ok {
				return fmt.Errorf("the list of %s holds a %T", r.Resource, item)
			}
			visit(obj)
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	return meta.ListAccessor(list)
}

// ListMetadata is one consistent read of all objects' metadata.
func (r *Resource[T]) ListMetadata(ctx context.Context, selector string) (*metav1.PartialObjectMetadataList, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return r.metadata.Resource(r.GroupVersionResource).List(ctx, metav1.ListOptions{LabelSelector: selector})
}
