package kube

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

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
	query, err := queryOf(options)
	if err != nil {
		return nil, err
	}
	list, err := r.emptyList()
	if err == nil {
		err = r.do(ctx, request{method: http.MethodGet, all: true, query: query}, list)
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
	return r.client.Metadata.Resource(r.GroupVersionResource).List(ctx, metav1.ListOptions{LabelSelector: selector})
}

func (r *Resource[T]) emptyList() (runtime.Object, error) {
	if r.untyped() {
		return &unstructured.UnstructuredList{}, nil
	}
	return Scheme.New(r.kind.GroupVersion().WithKind(r.kind.Kind + "List"))
}

func queryOf(options metav1.ListOptions) (string, error) {
	values, err := metav1.ParameterCodec.EncodeParameters(&options, metav1.SchemeGroupVersion)
	return values.Encode(), err
}
