package kube

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// Resource reads and writes one kind, as protobuf where the server speaks it.
type Resource[T kinds.Object] struct {
	schema.GroupVersionResource
	kind   schema.GroupVersionKind
	client *Client
	// root is the address of the kind's group and version.
	root   *url.URL
	format format
	empty  func() T
}

func newResource[T kinds.Object](c *Client, kind schema.GroupVersionKind, name string, empty func() T) *Resource[T] {
	r := &Resource[T]{GroupVersionResource: kind.GroupVersion().WithResource(name), kind: kind, client: c, format: protobufFormat{}, empty: empty}
	if r.root = c.server.JoinPath("apis", kind.Group, kind.Version); kind.Group == "" {
		r.root = c.server.JoinPath("api", kind.Version)
	}
	if r.untyped() || kind.Group == v1alpha1.GroupVersion.Group {
		r.format = jsonFormat{}
	}
	return r
}

func (r *Resource[T]) untyped() bool {
	_, untyped := runtime.Object(r.empty()).(*unstructured.Unstructured)
	return untyped
}

func (r *Resource[T]) object(ctx context.Context, req request) (T, error) {
	obj := r.empty()
	return obj, r.do(ctx, req, obj)
}

func (r *Resource[T]) send(ctx context.Context, req request, obj T) (_ T, err error) {
	req.namespace = obj.GetNamespace()
	if req.body, err = r.format.encode(r.kind, obj); err != nil {
		return r.empty(), err
	}
	return r.object(ctx, req)
}

// Get reads an object from the server.
func (r *Resource[T]) Get(ctx context.Context, namespace, name string) (T, error) {
	return r.object(ctx, request{method: http.MethodGet, namespace: namespace, name: name})
}

// Create returns the object as stored.
func (r *Resource[T]) Create(ctx context.Context, obj T) (T, error) {
	return r.send(ctx, request{method: http.MethodPost, all: true}, obj)
}

// TryCreate is a dry run of Create.
func (r *Resource[T]) TryCreate(ctx context.Context, obj T) error {
	_, err := r.send(ctx, request{method: http.MethodPost, all: true, query: "dryRun=" + metav1.DryRunAll}, obj)
	return err
}

// Update returns the object as stored.
func (r *Resource[T]) Update(ctx context.Context, obj T) (T, error) {
	return r.send(ctx, request{method: http.MethodPut, name: obj.GetName()}, obj)
}

// UpdateStatus returns the object as stored.
func (r *Resource[T]) UpdateStatus(ctx context.Context, obj T) (T, error) {
	return r.send(ctx, request{method: http.MethodPut, name: obj.GetName(), subresource: "status"}, obj)
}

// Patch applies a patch, if the object is still the one that it was made for.
func (r *Resource[T]) Patch(ctx context.Context, namespace, name string, patch Patch) (T, error) {
	body, err := json.Marshal(patch)
	if err != nil {
		return r.empty(), err
	}
	return r.RawPatch(ctx, namespace, name, types.MergePatchType, body)
}

// RawPatch applies a patch that was made elsewhere.
func (r *Resource[T]) RawPatch(ctx context.Context, namespace, name string, kind types.PatchType, patch []byte) (T, error) {
	return r.object(ctx, request{method: http.MethodPatch, namespace: namespace, name: name, contentType: string(kind), body: patch})
}

// Delete removes an object, if it is still the one that was judged.
func (r *Resource[T]) Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error {
	return r.DeleteWith(ctx, metav1.DeletePropagationBackground, namespace, name, uid, version)
}

// DeleteWith is Delete with a say in what becomes of the object's dependents.
func (r *Resource[T]) DeleteWith(ctx context.Context, policy metav1.DeletionPropagation, namespace, name string, uid types.UID, version string) error {
	body, err := r.format.encode(metav1.SchemeGroupVersion.WithKind("DeleteOptions"), &metav1.DeleteOptions{
		Preconditions:     &metav1.Preconditions{UID: &uid, ResourceVersion: &version},
		PropagationPolicy: &policy,
	})
	if err != nil {
		return err
	}
	return r.do(ctx, request{method: http.MethodDelete, namespace: namespace, name: name, body: body}, nil)
}
