// Package subtenant makes and removes the Tenants that teams ask for.
package subtenant

import (
	"cmp"
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// Reconciler reconciles Subtenants. A request may also name one that has gone and left its Tenant.
type Reconciler struct {
	base.Deps
	subtenants *cache.Store[*v1alpha1.Subtenant, *v1alpha1.Subtenant]
	queue      base.Queue[reconcile.Request]
	refused    refusals
	// unsure says that a Tenant may have been written which the cache does not show yet.
	unsure bool
	// warnings has the tenants that have been told of their end.
	warnings map[cache.Key]warning
	// passedOn has the tenants that have been told of the end of one that they stand in, with that end.
	passedOn map[cache.Key]time.Time
}

// Add has the manager reconcile Subtenants.
func Add(mgr manager.Manager, deps base.Deps) error {
	r := &Reconciler{Deps: deps, warnings: map[cache.Key]warning{}, passedOn: map[cache.Key]time.Time{}}
	// There is one worker, so that counting tenants and making one is a single step, however many ask at once.
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "subtenant", Workers: 1, GroupOf: deps.ByTeamOfNamespace, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

// Reconcile makes, changes or deletes the Tenant that a Subtenant asks for, and reports on it.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if r.unsure {
		if err := r.State.CatchUpTenants(ctx); err != nil {
			return reconcile.Result{}, err
		}
		r.unsure = false
	}
	o, err := r.observe(ctx, req.NamespacedName)
	if err != nil {
		return reconcile.Result{}, err
	}
	outer, err := r.firstOuterEnd(ctx, o)
	if err != nil {
		return reconcile.Result{}, err
	}
	over, again, err := r.followTTL(ctx, o, outer)
	if over {
		// The status goes first. Its write fails if a renewal has come, and it keeps the Tenant from being made again.
		o.step = provision.SubtenantStep{Problem: expired(o)}
		delete(r.passedOn, o.key)
	} else {
		err = errors.Join(err, r.followOuter(ctx, o, outer))
	}
	if o.step.Have != nil && (o.sub == nil || !o.sub.Status.ExpiresAt.Equal(o.stored.Status.ExpiresAt)) {
		r.enqueueInner(o.step.Have.Name)
	}
	if !o.readable {
		r.Events.Warn(base.About("Subtenant", o.sub), condition.New("InvalidRenewal", "Annotation %s is no time, so it counts as now", v1alpha1.AnnotationRenewedAt).
			WithRemedy("write it as 2030-01-31T12:00:00Z, or run `%s`", expiry.RenewCommand(o.sub)))
	}
	if err = errors.Join(err, r.carryOut(ctx, o)); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: max(again, 0)}, nil
}

func (r *Reconciler) carryOut(ctx context.Context, o observed) error {
	switch step := o.step; {
	case step.Action == decide.Create, step.Action == decide.Update:
		err := r.writeTenant(ctx, step)
		if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
			o.step.Problem = cmp.Or(step.Problem, condition.New(v1alpha1.ReasonProvisioning, "The Tenant was refused; ask an administrator: %s", err))
			err = errors.Join(err, r.report(ctx, o))
		}
		return err
	case step.Action == decide.Delete && o.sub != nil:
		return r.deleteExpired(ctx, o.sub, step.Have)
	case step.Action == decide.Delete:
		return r.deleteTenant(ctx, o.key.Namespace, step.Have)
	default:
		return r.report(ctx, o)
	}
}
