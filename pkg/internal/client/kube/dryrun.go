package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
)

type dryRunKey struct{}

// WithDryRun returns a context under which every write of a Resource, in any cluster, is a server-side dry run.
// The server checks rights, validation and admission as usual, and stores nothing.
func WithDryRun(ctx context.Context) context.Context {
	return context.WithValue(ctx, dryRunKey{}, true)
}

// IsDryRun says whether the context comes from WithDryRun.
func IsDryRun(ctx context.Context) bool { return ctx.Value(dryRunKey{}) != nil }

// Trial is the server's answer to a dry run.
type Trial[T any] struct {
	// Stored is the object as the server would store it.
	Stored T
	// Warnings also come with a refusal. They may quote what was sent.
	Warnings []string
}

// TryCreate is a dry run of Create in which an unknown field is an error.
func (r *Resource[T]) TryCreate(ctx context.Context, obj T) (Trial[T], error) {
	return r.try(ctx, r.in(r.rest.Post(), obj.GetNamespace()).Body(obj))
}

// TryMergePatch is a dry run of a merge patch in which an unknown field is an error.
func (r *Resource[T]) TryMergePatch(ctx context.Context, namespace, name string, patch []byte) (Trial[T], error) {
	return r.try(ctx, r.in(r.rest.Patch(types.MergePatchType), namespace).Name(name).Body(patch))
}

func (r *Resource[T]) try(ctx context.Context, request *rest.Request) (Trial[T], error) {
	result := send(ctx, request.Param("dryRun", metav1.DryRunAll).Param("fieldValidation", metav1.FieldValidationStrict))
	trial := Trial[T]{Stored: r.empty()}
	for _, warning := range result.Warnings() {
		trial.Warnings = append(trial.Warnings, warning.Text)
	}
	return trial, checkServed(r.GroupVersionResource, result.Into(trial.Stored))
}
