// Package delivery reports on each source: its Delivery, its Events and the metrics. It writes no copies.
package delivery

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

const workers = 4

// Reconciler keeps one Delivery for each source.
type Reconciler struct {
	Config
	pacer *pacer
	timer *deliveryTimer
	ages  *ages
}

// New returns a reconciler.
func New(config Config) *Reconciler {
	return &Reconciler{Config: config, pacer: newPacer(config.Clock, config.Busy), timer: newDeliveryTimer(config.Clock), ages: newAges(config.State)}
}

// AddTo has the manager reconcile Deliveries, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	return base.Add(mgr, base.Controller[reconcile.Request]{
		Name: "delivery", Workers: workers, GroupOf: base.ByTeamOfNamespace(r.State.Rules()), After: after, Watch: r.watch,
	}, r)
}

// Reconcile makes a Delivery say how far its source has got, or deletes it if there is
// no such source, no held copy of one, and nothing more to remember.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	name := req.NamespacedName
	if name == r.Probe {
		return reconcile.Result{}, nil
	}
	stored, _ := r.Cache.Get(name)
	facts := r.observe(name, stored)
	r.confirmAbsence(facts)

	switch deliverystatus.Decide(facts, stored != nil) {
	case deliverystatus.Write:
		return r.report(ctx, name, facts, stored)
	case deliverystatus.Delete:
		r.forget(name, facts)
		return reconcile.Result{}, r.delete(ctx, stored)
	case deliverystatus.Forget:
		r.forget(name, facts)
	case deliverystatus.Wait:
	}
	return reconcile.Result{}, nil
}

// report writes the Delivery, unless the pacer holds the write back.
func (r *Reconciler) report(ctx context.Context, name cache.Key, facts deliverystatus.Facts, stored *v1alpha1.Delivery) (reconcile.Result, error) {
	if facts.Counted {
		if took, justDelivered := r.timer.measure(name, facts, r.State.SeenAt(facts.Key)); justDelivered {
			metrics.DeliveryDuration.Observe(took.Seconds())
		}
	}
	if wait := r.pacer.wait(name, facts, stored); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	// Counting reads all workloads, and a rotation enqueues the source many times for each write, so this comes after the pacer.
	if src := facts.Source; src != nil && src.Invalid == "" {
		facts.Workloads, facts.WorkloadHealth = r.Rotations.Workloads(src)
	}
	now := r.Clock.Now()
	facts.Lifetime = r.ages.lifetime(name, facts, stored, r.leaseOf(facts.Source), now)
	if err := errors.Join(r.rememberNames(ctx, facts.Source, stored), r.write(ctx, name, facts, stored)); err != nil {
		return reconcile.Result{}, err
	}
	if facts.Pending > 0 {
		// The tracker does not announce each single copy that is written.
		return reconcile.Result{RequeueAfter: writeGap}, nil
	}
	if facts.Lifetime != nil {
		return reconcile.Result{RequeueAfter: min(age.UntilNextWarning(*facts.Lifetime, now), longestWait)}, nil
	}
	return reconcile.Result{}, nil
}

func (r *Reconciler) leaseOf(src *source.Source) age.Lease {
	if src == nil || !src.FromVault() {
		return age.Lease{}
	}
	return r.Leases.LeaseOf(src.Name)
}

// confirmAbsence has the state check, by a read, an absence that a Delivery depends on. The answer enqueues the Delivery again.
func (r *Reconciler) confirmAbsence(facts deliverystatus.Facts) {
	switch {
	case facts.Absence == deliverystatus.Vanishing:
		r.State.ConfirmGone(facts.Key)
	case facts.Absence == deliverystatus.Unselected, facts.Absence == deliverystatus.Withdrawn && facts.RemovalHeld > 0:
		r.State.KeepConfirming(facts.Key)
	}
}

func (r *Reconciler) forget(name cache.Key, facts deliverystatus.Facts) {
	r.pacer.forget(name)
	r.timer.forget(name)
	r.ages.forget(name)
	if len(facts.Remembered) > 0 && !facts.Absence.MayReturn() {
		r.State.Forget(name, facts.Key)
	}
}
