package kube

import (
	"context"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// Only a sweep reads Jobs and CronJobs.
func init() { utilruntime.Must(batchv1.AddToScheme(Scheme)) }

// Sweep visits the objects of a kind in a namespace, or in all for "". They are typed if Scheme knows the kind.
//
// Unlike Each, it may take longer than the server keeps the list's snapshot. It then goes on after the same object in a
// newer snapshot. So it visits every object that is there all the while, but its pages may be of different moments.
func (c *Client) Sweep(ctx context.Context, kind schema.GroupVersionKind, plural, namespace string, visit func(kinds.Object)) error {
	r, err := newResource(c, kind, plural, func() kinds.Object {
		if typed, err := Scheme.New(kind); err == nil {
			return typed.(kinds.Object)
		}
		return &unstructured.Unstructured{}
	})
	if err != nil {
		return err
	}
	_, err = r.paged(ctx, metav1.ListOptions{}, func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := r.page(ctx, namespace, options)
		if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsResourceExpired(err) && status.ErrStatus.Continue != "" {
			options.Continue = status.ErrStatus.Continue
			return r.page(ctx, namespace, options)
		}
		return page, err
	}, func(item runtime.Object) { visit(item.(kinds.Object)) })
	return err
}
