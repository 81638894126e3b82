package delivery

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// settle lets the counts of a source move for a moment before it is reconciled, as they do for each new tenant.
const settle = 50 * time.Millisecond

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.timer.leadingSince = r.Clock.Now()
	r.State.Follow(ctx, func(c state.Change) { queue.Add(base.Request(c.Key.Namespace, c.Key.Name)) }, state.DeliveryChanged)
	r.State.WatchDeliveries(ctx)
	metrics.Serve(ctx, r.exportGauges, metrics.CopiesWanted, metrics.CopiesCurrent, metrics.CopiesFailed, metrics.CopiesRemovalHeld,
		metrics.SourcesHeld, metrics.CopiesWaiting, metrics.SourcesOverdue, metrics.SourcesExpiring)
	if !schedule.Await(ctx, r.Cache.Listed()) {
		return
	}

	enqueue := func(names []cache.Key) {
		for _, name := range names {
			queue.AddAfter(reconcile.Request{NamespacedName: name}, settle)
		}
	}
	enqueueNamespace := func(namespace string) {
		enqueue(r.State.DeliveriesOfSourcesIn(namespace))
		// A Delivery may have outlived its source, for example while the namespace had no Tenant.
		enqueue(r.Cache.Keys(namespace))
	}
	enqueueAll := func() {
		enqueueNamespace(metav1.NamespaceAll)
		// A member that joins may bring held copies of a source that has neither an object nor a Delivery any more.
		enqueue(r.State.DeliveriesOf(r.Progress.Sources()...))
	}
	r.Rotations.OnChange(func(src object.Key) { enqueue(r.State.DeliveriesOf(src)) })
	r.Leases.OnLeaseChange(func(secret string) { enqueue(r.State.DeliveriesOf(world.SecretKey(r.State.Rules().Garden, secret))) })
	// The syncer counts again after every change to a source, so this also tells of those changes.
	r.Progress.FollowSources(ctx, func(c progress.Notification) {
		if c.Recounted {
			enqueueAll()
		} else {
			enqueue(r.State.DeliveriesOf(c.Source))
		}
	})
	r.State.Follow(ctx, func(c state.Change) { enqueueNamespace(c.Key.Namespace) }, state.TargetChanged)
	r.State.Follow(ctx, func(state.Change) { enqueueAll() }, state.EverythingChanged, state.WatchHealthChanged)
	enqueueAll()
}
