package kube

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// Empty takes the values or the rights out of an object that a finalizer keeps, and returns the object as stored.
// The finalizer is somebody else's, and stays.
func (c *Client) Empty(ctx context.Context, kind kinds.Kind, kept kinds.Object) (stored kinds.Object, err error) {
	// A patch is better, because it cannot conflict with someone who keeps editing the object. But the controller may
	// lack the right to patch RoleBindings, since spec.access does not need it.
	if kind.ID == kinds.RoleBindings {
		stored, err = c.For(kind).Update(ctx, kind.Empty(kept))
	} else {
		stored, err = c.For(kind).PatchAnyVersion(ctx, kept, kind.Empty(kept))
	}
	// A webhook's refusal may quote the object.
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
		refusal.ErrStatus.Message = "a finalizer keeps it, and it could not be emptied: " + kinds.Redact(refusal.ErrStatus.Message, kept)
	}
	return stored, err
}
