// Package delivery reports on each source: its Delivery, its Events and the metrics.
package delivery

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	workers = 4
	// settle lets the counts of a source move for a moment before it is reconciled, as they do for each new tenant.
	settle = 50 * time.Millisecond
)

// Rotations says how the waves and the workloads of a source stand. A Delivery only reports that.
type Rotations interface {
	// ReportOn is false until this version of the source has been looked at.
	ReportOn(*source.Source) (rotation.Report, bool)
	Workloads(*source.Source) (*v1alpha1.DeliveryWorkloads, health.Status)
	OnChange(func(object.Key))
}

// Reconciler keeps one Delivery for each source.
type Reconciler struct {
	base.Deps
	deliveries *cache.Store[*v1alpha1.Delivery, *v1alpha1.Delivery]
	pacer      *pacer
	rotations  Rotations
	// spared is a Delivery that is no source's, but must not be deleted.
	spared cache.Key
}

// Add has the manager reconcile Deliveries. It leaves the one named by spared alone.
func Add(mgr manager.Manager, deps base.Deps, rotations Rotations, spared cache.Key) error {
	r := &Reconciler{Deps: deps, deliveries: deps.State.Deliveries, rotations: rotations, spared: spared}
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "delivery", Workers: workers, GroupOf: deps.ByTeamOfNamespace, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

// Reconcile makes a Delivery say how far its source has got, or deletes it if there is
// no such source, no held copy of one, and nothing more to remember.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	have, _ := r.deliveries.Get(req.NamespacedName)
	o := r.observe(req.NamespacedName, have)
	r.observeRotation(&o, have)
	if o.stillThere && (o.mayReturn || o.RemovalHeld > 0) {
		r.State.KeepConfirming(o.key)
	} else if o.mayReturn {
		r.State.ConfirmGone(o.key)
	}
	switch lost := o.visibility.Lost.IsSet(); {
	case req.NamespacedName == r.spared, o.source == nil && have == nil && o.RemovalHeld == 0:
		r.forget(req.NamespacedName, o)
		return reconcile.Result{}, nil
	case !lost && o.visibility.Loading, !lost && o.source != nil && !o.counted:
		return reconcile.Result{}, nil // The end of the list, or of the count, brings it round again.
	case !lost && o.source == nil && !o.holdsRemovals() && !o.mayReturn && !o.dormant:
		r.forget(req.NamespacedName, o)
		return reconcile.Result{}, r.delete(ctx, have)
	}
	if took, first := r.pacer.note(req.NamespacedName, o, r.State.SeenAt); first {
		metrics.DeliveryDuration.Observe(took.Seconds())
	}
	if wait := r.pacer.wait(req.NamespacedName, o, have); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	// Counting reads all workloads, and a rotation brings the source round many times for each write, so it comes after the pacer.
	if src := o.source; src != nil && src.Invalid == "" {
		o.countWorkloads(r.rotations.Workloads(src))
	}
	if err := errors.Join(r.rememberNames(ctx, o.source, have), r.write(ctx, req.NamespacedName, o, have)); err != nil || o.Pending == 0 {
		return reconcile.Result{}, err
	}
	// Nothing announces the single writes of a rotation.
	return reconcile.Result{RequeueAfter: writeGap}, nil
}

func (r *Reconciler) forget(name cache.Key, o observed) {
	if r.pacer.forget(name); len(o.remembered) > 0 && !o.mayReturn {
		r.State.Forget(name, o.key)
	}
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.pacer = newPacer(r.Syncer.Busy)
	r.State.FollowAll(ctx, func(c state.Change) {
		if c.Type == state.DeliveryChanged {
			queue.Add(base.Request(c.Key.Namespace, c.Key.Name))
		}
	})
	r.State.Hub.Watch(ctx, kinds.Deliveries, r.deliveries)
	metrics.Serve(ctx, r.count, metrics.CopiesWanted, metrics.CopiesCurrent, metrics.CopiesFailed, metrics.CopiesRemovalHeld, metrics.SourcesHeld,
		metrics.CopiesWaiting)
	if !schedule.Await(ctx, r.deliveries.Listed()) {
		return
	}
	enqueue := func(sources func(*world.World) iter.Seq[object.Key]) {
		for _, req := range r.requestsFor(sources) {
			queue.AddAfter(req, settle)
		}
	}
	enqueueAll := func() {
		enqueue(func(w *world.World) iter.Seq[object.Key] { return maps.Keys(w.Sources.ByKey) })
		// A member that joins may bring held copies of a source that has neither an object nor a Delivery any more.
		counted := r.Progress.Sources()
		enqueue(func(*world.World) iter.Seq[object.Key] { return slices.Values(counted) })
		for _, key := range r.deliveries.Keys(metav1.NamespaceAll) {
			queue.AddAfter(reconcile.Request{NamespacedName: key}, settle)
		}
	}
	enqueueOne := func(src object.Key) {
		enqueue(func(*world.World) iter.Seq[object.Key] { return slices.Values([]object.Key{src}) })
	}
	r.rotations.OnChange(enqueueOne)
	// The syncer counts every change to a source, so this also tells of those.
	r.Progress.FollowSources(ctx, func(c progress.Change) {
		if c.Recounted {
			enqueueAll()
		} else if c.Namespace == "" {
			enqueueOne(c.Source)
		}
	})
	r.State.FollowAll(ctx, func(c state.Change) {
		switch c.Type {
		case state.TargetChanged:
			enqueue(func(w *world.World) iter.Seq[object.Key] { return maps.Keys(w.Sources.SourcesIn(c.Key.Namespace)) })
			// A Delivery may have stayed for a source that went while the namespace had no Tenant.
			for _, key := range r.deliveries.Keys(c.Key.Namespace) {
				queue.AddAfter(reconcile.Request{NamespacedName: key}, settle)
			}
		case state.EverythingChanged, state.WatchHealthChanged:
			enqueueAll()
		default:
		}
	})
	enqueueAll()
}

func (r *Reconciler) requestsFor(sources func(*world.World) iter.Seq[object.Key]) (requests []reconcile.Request) {
	r.State.Read(func(w *world.World) {
		for key := range sources(w) {
			if kind, known := w.Kinds[key.Kind]; known {
				requests = append(requests, base.Request(key.Namespace, source.DeliveryName(kind.GVK.Kind, key.Name)))
			}
		}
	})
	return requests
}
