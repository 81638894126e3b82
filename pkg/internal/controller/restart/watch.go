package restart

import (
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// batchDelay lets the copies that change together share one reconcile. It is well below the shortest restart delay.
const batchDelay = 500 * time.Millisecond

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[Request]) {
	r.enqueue = queue.Add
	serveGauge(ctx, r.workloads)
	r.workloads.FollowNamespaces(ctx, func(id cluster.ID, namespace string) { queue.Add(Request{Cluster: id, Namespace: namespace}) })
	r.workloads.FollowForeign(ctx, func(id cluster.ID, namespace string) {
		queue.AddAfter(Request{Cluster: id, Namespace: namespace}, batchDelay)
	})
	r.state.Follow(ctx, func(change state.Change) {
		if c, online := r.workloads.Cluster(change.Cluster); online && c.IsReferredTo(change.Key) {
			queue.AddAfter(Request{Cluster: change.Cluster, Namespace: change.Key.Namespace}, batchDelay)
		}
	}, state.ObjectChanged)
	r.state.Follow(ctx, func(change state.Change) {
		for id, c := range r.workloads.Clusters() {
			if c.HasWorkloads(change.Key.Namespace) {
				queue.AddAfter(Request{Cluster: id, Namespace: change.Key.Namespace}, batchDelay)
			}
		}
	}, state.TargetChanged)

	// The registry follows the members, and EverythingChanged too.
	everything := schedule.NewSignal()
	go r.memories.Run(ctx, everything.Send)
	r.state.Follow(ctx, func(state.Change) { everything.Send() }, state.WatchHealthChanged)
	for everything.Send(); everything.Await(ctx); {
		for id, c := range r.workloads.Clusters() {
			for _, namespace := range c.Namespaces() {
				queue.Add(Request{Cluster: id, Namespace: namespace})
			}
		}
	}
}
