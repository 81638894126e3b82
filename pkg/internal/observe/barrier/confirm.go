package barrier

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// RecordRecipients applies the outcome to copies.Live.ConfirmedFor.
func (o Outcome) RecordRecipients(confirmedFor map[object.Key]sets.Set[audience.Recipient]) {
	for _, key := range o.Removed {
		delete(confirmedFor, key)
	}
	for _, src := range slices.Concat(o.Changed, o.Reconfirmed) {
		if o.ConfirmedFor == nil {
			delete(confirmedFor, src.Key)
		} else {
			confirmedFor[src.Key] = o.ConfirmedFor
		}
	}
}

// confirm makes sure that the world knows who is entitled to the batch's sources now.
//
// The plain way is to list all Tenants, namespaces and members, which costs more as the cluster grows. If the sources
// have few recipients, a pass with short cuts reads only the objects that those recipients depend on. The sources then
// pass for them alone, because a lagging watch may still bring another tenant's grant without its later revocation.
func (b *Barrier) confirm(ctx context.Context, batch *batch, how mode) error {
	sources := slices.Concat(batch.Changed, batch.Reconfirmed)
	if len(sources) == 0 {
		return b.rereadEmptied(ctx, batch)
	}
	if how != withShortCuts {
		return b.hub.CatchUp(ctx)
	}
	objects, few := b.world.Dependencies(sources, batch.emptied())
	if !few || !batch.coversThoseWhoWait(objects.Recipients) {
		return b.hub.CatchUp(ctx)
	}
	// A team without children has nobody to confirm its sources for, so nothing needs to be read yet.
	if batch.teams[b.rules.Garden] == nil && objects.Recipients.Len() == 0 {
		batch.ConfirmedFor = objects.Recipients
		return b.rereadEmptied(ctx, batch)
	}
	// If a read fails, the lists either make up for it or fail too, which then shows in every status.
	if unchanged, err := b.hub.Unchanged(ctx, objects); err != nil || !unchanged {
		return b.hub.CatchUp(ctx)
	}
	batch.ConfirmedFor = objects.Recipients
	return nil
}

// coversThoseWhoWait matters because a namespace that is waiting for a source, but is not among the recipients that
// we are about to confirm, would never be woken.
func (batch *batch) coversThoseWhoWait(recipients sets.Set[audience.Recipient]) bool {
	for _, w := range batch.teams {
		for _, waiting := range w.unconfirmed {
			if !recipients.IsSuperset(waiting) {
				return false
			}
		}
	}
	return true
}

// rereadEmptied is enough for a batch that brings no new value. It reads the namespaces that sources have left,
// because the copies are held if such a namespace is paused or is being deleted.
func (b *Barrier) rereadEmptied(ctx context.Context, batch *batch) error {
	for namespace := range batch.emptied() {
		if err := b.hub.RereadNamespace(ctx, namespace); err != nil {
			return b.hub.CatchUp(ctx)
		}
	}
	return nil
}

// emptied returns the namespaces that sources have left.
func (batch *batch) emptied() sets.Set[string] {
	namespaces := sets.Set[string]{}
	for _, key := range batch.Removed {
		namespaces.Insert(key.Namespace)
	}
	for key := range batch.Gone {
		namespaces.Insert(key.Namespace)
	}
	return namespaces
}
