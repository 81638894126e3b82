package barrier

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
)

// confirm makes sure that the world knows who is entitled to the batch's sources now.
//
// The plain way is to list all Tenants, namespaces and members, which costs more as the cluster grows. If the sources
// have few recipients, a quick pass reads only the objects that those recipients depend on. The sources are then
// confirmed for those recipients alone, because a lagging watch may still bring another tenant's grant without its
// later revocation.
func (b *Barrier) confirm(ctx context.Context, batch *batch, how mode) error {
	sources := slices.Concat(batch.Changed, batch.Reconfirmed)
	if len(sources) == 0 {
		return b.rereadVacated(ctx, batch)
	}
	if how != quick {
		return b.hub.CatchUp(ctx)
	}
	objects, few := b.world.Dependencies(sources, batch.vacated())
	if !few || !batch.includesAllWaiting(objects.Recipients) {
		return b.hub.CatchUp(ctx)
	}
	// A team without children has nobody to confirm its sources for, so nothing needs to be read yet.
	if batch.teams[b.rules.Garden] == nil && objects.Recipients.Len() == 0 {
		batch.ConfirmedFor = objects.Recipients
		return b.rereadVacated(ctx, batch)
	}
	// If a read fails, the lists either make up for it or fail too, which then shows in every status.
	if unchanged, err := b.hub.Unchanged(ctx, objects); err != nil || !unchanged {
		return b.hub.CatchUp(ctx)
	}
	batch.ConfirmedFor = objects.Recipients
	return nil
}

// includesAllWaiting says whether every recipient that is waiting for a source is among those that we are about to
// confirm. A namespace that is left out would never be woken, so we then fall back on the full lists.
func (batch *batch) includesAllWaiting(recipients sets.Set[audience.Recipient]) bool {
	for _, w := range batch.teams {
		for _, waiting := range w.unconfirmed {
			if !recipients.IsSuperset(waiting) {
				return false
			}
		}
	}
	return true
}

// rereadVacated is all that a batch without new values needs. It reads the namespaces that have lost a source, because
// that source's copies are held if its namespace is paused or is being deleted.
func (b *Barrier) rereadVacated(ctx context.Context, batch *batch) error {
	for namespace := range batch.vacated() {
		if err := b.hub.RereadNamespace(ctx, namespace); err != nil {
			return b.hub.CatchUp(ctx)
		}
	}
	return nil
}

// vacated returns the namespaces that have lost a source.
func (batch *batch) vacated() sets.Set[string] {
	namespaces := sets.Set[string]{}
	for _, key := range batch.Removed {
		namespaces.Insert(key.Namespace)
	}
	for key := range batch.Gone {
		namespaces.Insert(key.Namespace)
	}
	return namespaces
}
