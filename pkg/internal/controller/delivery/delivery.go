// Package delivery reports on each source: its Delivery, its Events and the metrics.
package delivery

import (
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/restart"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/progress"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
)

const (
	workers = 4
	// settle lets the counts of a source move for a moment before it is reconciled, as they do for each new tenant.
	settle = 50 * time.Millisecond
)

// Reconciler keeps one Delivery for each source.
type Reconciler struct {
	base.Deps
	deliveries *cache.Objects[*v1alpha1.Delivery]
	pacer      *pacer
	// restarts is nil unless workloads are restarted.
	restarts  *restart.Reconciler
	rotations rotations
	// spared is a Delivery that is no source's, but must not be deleted.
	spared cache.Key
}

// Add has the manager reconcile Deliveries. It leaves the one named by spared alone.
func Add(mgr manager.Manager, deps base.Deps, restarts *restart.Reconciler, spared cache.Key) error {
	r := &Reconciler{Deps: deps, restarts: restarts, spared: spared}
	r.rotations.abandoned = utilcache.NewLRUExpireCache(maxAbandoned)
	return base.Add(mgr, base.Controller{Name: "delivery", Workers: workers, GroupOf: deps.ByTeamOfNamespace, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

// Reconcile makes a Delivery say how far its source has got, or deletes it if there is
// no such source, and no protected copy of one.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	have, _ := r.deliveries.Get(req.NamespacedName)
	o := r.observe(req.NamespacedName, have)
	r.followRotation(ctx, req.NamespacedName, &o, have)
	switch lost := o.visibility.Lost.IsSet(); {
	case req.NamespacedName == r.spared, o.source == nil && have == nil && o.RemovalHeld == 0:
		r.pacer.forget(req.NamespacedName)
		return reconcile.Result{}, nil
	case !lost && o.visibility.Loading, !lost && o.source != nil && !o.counted, !lost && o.wave != nil && o.Waiting > 0 && o.workloadsLoading:
		return reconcile.Result{}, nil // The end of the list, or of the count, brings it round again.
	case !lost && o.source == nil && !o.holdsRemovals():
		r.pacer.forget(req.NamespacedName)
		return reconcile.Result{}, r.delete(ctx, have)
	}
	if took, first := r.pacer.note(req.NamespacedName, o, r.State.SeenAt); first {
		metrics.DeliveryDuration.Observe(took.Seconds())
	}
	if wait := r.pacer.wait(req.NamespacedName, o, have); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	// Without waves, only the status needs the workloads. Counting reads them all, and a rotation brings
	// the source round many times for each write, so it comes after the pacer.
	if src := o.source; src != nil && src.Invalid == "" && src.Waves == nil {
		o.countWorkloads(r.restarts.Users(src))
	}
	if err := r.write(ctx, req.NamespacedName, o, have); err != nil {
		return reconcile.Result{}, err
	}
	if o.Pending == 0 && o.verdict.Again.IsZero() {
		return reconcile.Result{}, nil
	} else if o.Pending == 0 {
		return reconcile.Result{RequeueAfter: max(time.Until(o.verdict.Again), time.Millisecond)}, nil
	}
	// Nothing announces the single writes of a rotation.
	return reconcile.Result{RequeueAfter: writeGap}, nil
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue) {
	r.pacer = newPacer(r.Syncer.Busy)
	r.deliveries = cache.NewObjects(cache.Config[*v1alpha1.Delivery, *v1alpha1.Delivery]{
		Client: r.Client.Deliveries,
		Transform: func(d *v1alpha1.Delivery) (*v1alpha1.Delivery, int) {
			d.ManagedFields = nil
			return d, 0
		},
	}, func(key cache.Key) { queue.Add(reconcile.Request{NamespacedName: key}) })
	r.State.Hub.Watch(ctx, plan.Deliveries, r.deliveries)
	metrics.Serve(ctx, r.count, metrics.CopiesWanted, metrics.CopiesCurrent, metrics.CopiesFailed, metrics.CopiesRemovalHeld, metrics.SourcesHeld,
		metrics.CopiesWaiting, metrics.RotationsHalted)
	if !wake.On(ctx, r.deliveries.Listed()) {
		return
	}
	enqueue := func(sources func(*plan.World) iter.Seq[object.Key]) {
		for _, req := range r.requestsFor(sources) {
			queue.AddAfter(req, settle)
		}
	}
	enqueueAll := func() {
		enqueue(func(w *plan.World) iter.Seq[object.Key] { return maps.Keys(w.Sources) })
		for _, key := range r.deliveries.Keys(metav1.NamespaceAll) {
			queue.AddAfter(reconcile.Request{NamespacedName: key}, settle)
		}
	}
	enqueueOne := func(src object.Key) {
		enqueue(func(*plan.World) iter.Seq[object.Key] { return slices.Values([]object.Key{src}) })
	}
	r.restarts.OnChange(enqueueOne)
	// The syncer counts every change to a source, so this also tells of those.
	r.Progress.Subscribe(func(c progress.Change) {
		if c.Recounted {
			enqueueAll()
		} else if c.Namespace == "" {
			enqueueOne(c.Source)
		}
	})
	r.State.Subscribe(ctx, func(c state.Change) {
		switch c.Type {
		case state.TargetChanged:
			enqueue(func(w *plan.World) iter.Seq[object.Key] { return maps.Keys(w.SourcesIn(c.Key.Namespace)) })
		case state.EverythingChanged, state.VisibilityChanged:
			enqueueAll()
		default:
		}
	})
	enqueueAll()
}

func (r *Reconciler) requestsFor(sources func(*plan.World) iter.Seq[object.Key]) (requests []reconcile.Request) {
	r.State.Read(func(w *plan.World) {
		for key := range sources(w) {
			if kind, known := w.Kinds[key.Kind]; known {
				requests = append(requests, base.Request(key.Namespace, source.DeliveryName(kind.GVK.Kind, key.Name)))
			}
		}
	})
	return requests
}
