package syncer

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// revoke deletes a copy, and empties it if a finalizer keeps it.
func (w copyWriter) revoke(ctx context.Context, have *world.Object, justRead bool) error {
	version := have.Version
	// With the resourceVersion as a precondition, someone who keeps editing a revoked copy could keep it for ever. The
	// read has just shown that the object is ours, so its UID is enough.
	if justRead {
		version = ""
	}
	kept, err := w.delete(ctx, have, version)
	if kept == nil || w.copies.Kind.RemainsOf(kept) != kinds.Emptiable {
		return err
	}
	emptied, err := w.cluster.Client.Empty(ctx, w.copies.Kind, kept)
	metrics.CountWrite(w.cluster.ID(), "patch", err)
	if err != nil {
		return err
	}
	if w.copies.Put(emptied, have).Remains == kinds.Emptiable {
		return errAltered
	}
	return nil
}

// delete deletes a copy, and returns it if a finalizer keeps it. The cache then keeps it too, so that nothing reports
// it as gone.
func (w copyWriter) delete(ctx context.Context, have *world.Object, version string) (kept kinds.Object, err error) {
	if !have.Terminating {
		err = w.copies.API.Delete(ctx, w.key.Namespace, w.key.Name, have.UID, version)
		metrics.CountWrite(w.cluster.ID(), "delete", err)
	}
	if err == nil && have.MayLinger() {
		kept, err = w.copies.API.Get(ctx, w.key.Namespace, w.key.Name)
		if err == nil && kept.GetUID() == have.UID {
			w.copies.Put(kept, have)
			return kept, nil
		}
	}
	if err == nil || apierrors.IsNotFound(err) {
		w.copies.Forget(w.key, have)
	}
	return nil, client.IgnoreNotFound(err)
}
