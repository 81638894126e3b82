package rotation

import (
	"context"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[object.Key]) {
	r.lock.Lock()
	r.queue = queue
	r.lock.Unlock()
	go r.reportChanged.Run(ctx)
	metrics.Serve(ctx, r.countHalted, metrics.RotationsHalted)

	r.workloads.FollowSources(ctx, r.enqueueIfUnderWay)
	r.progress.FollowSources(ctx, func(c progress.Notification) {
		if c.Recounted {
			r.enqueueAll()
		} else if c.Namespace == "" {
			r.enqueueIfUnderWay(c.Source)
		}
	})
	r.state.Follow(ctx, func(c state.Change) {
		if r.concerns(c.Key) {
			r.enqueue(c.Key)
		}
	}, state.SourceChanged, state.SourceReread)
	r.state.Follow(ctx, func(c state.Change) {
		if src := r.state.GardenSourceOf(c.Key); src != nil {
			r.enqueueIfUnderWay(src.Key)
		}
	}, state.DeliveryChanged)
	r.state.Follow(ctx, func(state.Change) { r.enqueueAll() }, state.EverythingChanged, state.WatchHealthChanged)

	if schedule.Await(ctx, r.deliveries.Listed()) {
		r.enqueueAll()
	}
}

func (r *Reconciler) enqueue(src object.Key) {
	r.lock.RLock()
	defer r.lock.RUnlock()
	if r.queue != nil {
		r.queue.Add(src)
	}
}

func (r *Reconciler) enqueueIfUnderWay(src object.Key) {
	r.lock.RLock()
	defer r.lock.RUnlock()
	if tracked := r.tracked[src]; tracked != nil && tracked.underWay {
		r.queue.AddAfter(src, batchDelay)
	}
}

func (r *Reconciler) enqueueAll() {
	for _, src := range r.state.SourcesInWaves() {
		r.enqueue(src)
	}
}
