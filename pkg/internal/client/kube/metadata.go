package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GetMetadata reads one object without its content.
func (c *Client) GetMetadata(ctx context.Context, resource schema.GroupVersionResource, namespace, name string) (*metav1.PartialObjectMetadata, error) {
	return c.Metadata.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
}

// ListMetadataIn reads the objects in a namespace without their content. It needs no rights in other namespaces.
func (c *Client) ListMetadataIn(ctx context.Context, resource schema.GroupVersionResource, namespace string, options metav1.ListOptions) ([]metav1.PartialObjectMetadata, error) {
	list, err := c.Metadata.Resource(resource).Namespace(namespace).List(ctx, options)
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// ListNames lists names for a suggestion or a shell completion. Those are optional, so an error gives an empty list.
func (c *Client) ListNames(ctx context.Context, resource schema.GroupVersionResource, namespace, selector string) (names []string) {
	items, _ := c.ListMetadataIn(ctx, resource, namespace, metav1.ListOptions{LabelSelector: selector})
	for i := range items {
		names = append(names, items[i].Name)
	}
	return names
}
