// Package delivery reports on each source: its Delivery, its Events and the metrics.
package delivery

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/deliver"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

const (
	workers = 4
	// sweepGap spaces the sweeps, each of which looks at every source.
	sweepGap = 100 * time.Millisecond
	// progressPerSecond bounds, over all sources, the writes that only move the numbers while copies wait.
	progressPerSecond = 2
)

// Run keeps Deliveries current until ctx ends.
func Run(ctx context.Context, env loop.Env) error {
	return loop.Run(ctx, "delivery", workers, &reconciler{
		Env: env, wishes: map[plan.Ref]*wish{}, byName: map[types.NamespacedName]*wish{}, progress: rate.NewLimiter(progressPerSecond, 1),
	})
}

type reconciler struct {
	loop.Env
	mirror   *observe.Mirror[*v1alpha1.Delivery]
	progress *rate.Limiter

	lock   sync.Mutex
	wishes map[plan.Ref]*wish
	byName map[types.NamespacedName]*wish
}

// facts are all that a Delivery's status is computed from, beside the stragglers.
type facts struct {
	source *plan.Source
	kind   kinds.Kind
	// hold is why the source is held, if it is.
	hold plan.Problem
	deliver.Counts
}

// wish is what one Delivery should say, and what decides when it may say so.
type wish struct {
	facts
	name types.NamespacedName
	// behindSince is when the source last went from settled to having writes outstanding.
	behindSince time.Time
	// timed says that this version's time to deliver has been measured, or will not be.
	timed   bool
	written time.Time
}

func (r *reconciler) Watch(ctx context.Context, enqueue loop.Enqueue) {
	r.View.Listen(ctx, func(c observe.Change) {
		if c.What != observe.SlotChanged {
			r.Fleet.Counted.Send()
		}
	})
	// Until the first sweep, every Delivery would look like one without a source.
	for !r.sweep(enqueue, true) && observe.Sleep(ctx, sweepGap) { //nolint:revive // The condition does the work.
	}
	r.mirror = observe.StartMirror(ctx, r.Client.Deliveries, enqueue)
	go r.countTenants(ctx)
	go func() {
		for observe.Sleep(ctx, sweepGap) && r.Fleet.Counted.Await(ctx) {
			r.sweep(enqueue, false)
		}
	}()
}

// sweep takes the counts of all sources, and enqueues the Deliveries that they change.
// It says whether it could count every source.
func (r *reconciler) sweep(enqueue loop.Enqueue, first bool) (complete bool) {
	counts := r.Fleet.Counts()
	all := map[plan.Ref]facts{}
	complete = true
	r.View.Read(func(w *plan.World) {
		for ref, source := range w.Sources {
			c, counted := counts[source]
			if complete = complete && counted; w.Offered(ref) {
				all[ref] = facts{source, w.Kinds[ref.Kind], w.SourceHold(source), c}
			}
		}
	})
	if complete {
		countCopies(all)
	}

	r.lock.Lock()
	defer r.lock.Unlock()
	for ref, w := range r.wishes {
		if _, stays := all[ref]; !stays {
			delete(r.wishes, ref)
			delete(r.byName, w.name)
			enqueue(w.name.Namespace, w.name.Name)
		}
	}
	for ref, f := range all {
		if _, counted := counts[f.source]; !counted {
			continue
		}
		// Troubles can change their cause without changing their number.
		if w := r.wishFor(ref, f); w.facts != f || f.Failed+f.Conflicted+f.Held > 0 {
			r.update(w, f, first)
			enqueue(w.name.Namespace, w.name.Name)
		}
	}
	return complete
}

func (r *reconciler) wishFor(ref plan.Ref, f facts) *wish {
	w := r.wishes[ref]
	if w == nil {
		w = &wish{name: types.NamespacedName{Namespace: ref.Namespace, Name: plan.DeliveryName(f.kind.GVK.Kind, ref.Name)}}
		r.wishes[ref], r.byName[w.name] = w, w
	}
	return w
}

func (r *reconciler) update(w *wish, f facts, first bool) {
	if w.source != f.source {
		w.timed = first || f.hold.Exists() || f.Wanted == 0
	}
	if f.Pending > 0 && w.Pending == 0 {
		w.behindSince = time.Now()
	}
	if w.facts = f; !w.timed && f.Current == f.Wanted {
		w.timed = true
		if seen := r.View.SeenAt(f.source.Ref); !seen.IsZero() {
			metrics.DeliveryDuration.Observe(time.Since(seen).Seconds())
		}
	}
}
