package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// MetadataResource reads and watches one kind without the objects' content.
type MetadataResource struct{ *Resource[kinds.Object] }

// Get reads one object's metadata.
func (r MetadataResource) Get(ctx context.Context, namespace, name string) (*metav1.PartialObjectMetadata, error) {
	return r.client.GetMetadata(ctx, r.GroupVersionResource, namespace, name)
}

// Each lists the metadata in a namespace, or in all for "", page by page.
func (r MetadataResource) Each(ctx context.Context, namespace, selector string, visit func(*metav1.PartialObjectMetadata)) (string, error) {
	return r.InNamespace(namespace).EachMetadata(ctx, selector, func(obj metav1.Object) { visit(obj.(*metav1.PartialObjectMetadata)) })
}

// Watch starts a watch on the metadata in all namespaces.
func (r MetadataResource) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	return r.client.Metadata.Resource(r.GroupVersionResource).Watch(ctx, options)
}
