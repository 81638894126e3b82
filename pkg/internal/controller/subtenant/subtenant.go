// Package subtenant makes and removes the Tenants that teams ask for.
package subtenant

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Run reconciles Subtenants until ctx ends.
func Run(ctx context.Context, env loop.Env) error {
	// One worker, so that counting tenants and making one is a single step, however many ask at once.
	return loop.Run(ctx, "subtenant", 1, &reconciler{Env: env, refused: sets.Set[reconcile.Request]{}})
}

type reconciler struct {
	loop.Env
	mirror  *observe.Mirror[*v1alpha1.Subtenant]
	enqueue loop.Enqueue
	// refused wait for room under a limit.
	refused sets.Set[reconcile.Request]
	// unsure says that a Tenant may have been written which the cache does not show yet.
	unsure bool
}

// Watch enqueues a Subtenant by namespace and name, all of a namespace's without
// a name, and a self-made Tenant's by that Tenant's name alone.
func (r *reconciler) Watch(ctx context.Context, enqueue loop.Enqueue) {
	r.enqueue = enqueue
	if r.mirror = observe.StartMirror(ctx, r.Client.Subtenants, enqueue); r.mirror == nil {
		return
	}
	r.View.Listen(ctx, func(c observe.Change) {
		if ns := c.Ref.Namespace; c.What == observe.TargetChanged && (plan.SelfMade(ns) || len(r.mirror.Names(ns)) > 0) {
			enqueue(c.Ref.Namespace, "")
		}
	})
	r.WatchTenants(ctx, func(_ *plan.World, name string) {
		if plan.SelfMade(name) {
			enqueue("", name)
		}
	})
}

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if req.Namespace == "" || req.Name == "" {
		r.expand(req)
		return reconcile.Result{}, nil
	}
	if r.unsure {
		if err := r.View.CatchUpTenants(ctx); err != nil {
			return reconcile.Result{}, err
		}
		r.unsure = false
	}
	sub, _ := r.mirror.Get(req.Namespace, req.Name)
	var step plan.SubtenantStep
	r.View.Read(func(w *plan.World) { step = w.SubtenantFor(req.Namespace, req.Name, sub) })
	if r.refused.Delete(req); step.Problem.Reason == v1alpha1.ReasonLimitReached {
		r.refused.Insert(req)
	}
	switch step.Action {
	case plan.Create, plan.Update:
		err := r.writeTenant(ctx, step)
		if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
			step.Problem = plan.Problem{Reason: v1alpha1.ReasonProvisioning, Message: "The Tenant was refused; ask an administrator: " + err.Error()}
			err = errors.Join(err, r.report(ctx, sub, step))
		}
		return reconcile.Result{}, err
	case plan.Delete:
		return reconcile.Result{}, r.deleteTenant(ctx, req, step.Have)
	default:
		return reconcile.Result{}, r.report(ctx, sub, step)
	}
}

func (r *reconciler) expand(req reconcile.Request) {
	for _, name := range r.mirror.Names(req.Namespace) {
		r.enqueue(req.Namespace, name)
	}
	if parent, name, ok := plan.CutSelfMade(req.Name); ok {
		r.View.Read(func(w *plan.World) {
			if t := w.Tenants[parent]; t != nil {
				r.enqueue(t.Home, name)
			}
		})
	}
	// A self-made tenant or a retained namespace may have gone, and made room.
	if plan.SelfMade(req.Name) || plan.SelfMade(req.Namespace) {
		for waiting := range r.refused {
			r.enqueue(waiting.Namespace, waiting.Name)
		}
	}
}

func (r *reconciler) report(ctx context.Context, sub *v1alpha1.Subtenant, step plan.SubtenantStep) error {
	if sub == nil {
		return nil
	}
	next, state := sub.DeepCopy(), step.Problem
	next.Status.ObservedGeneration, next.Status.Namespace = sub.Generation, ""
	if t := step.Have; t != nil && !state.Exists() {
		if t.Status.ObservedGeneration != t.Generation {
			return nil // Its Tenant's status is on the way, and brings it round again.
		}
		next.Status.Namespace, state = t.Status.Namespace, loop.Ready(t.Status.Conditions)
	}
	loop.SetReady(&next.Status.Conditions, sub.Generation, state, v1alpha1.ReasonSynced)
	if equality.Semantic.DeepEqual(sub.Status, next.Status) {
		return nil
	}
	stored, err := r.Client.Subtenants.UpdateStatus(ctx, next)
	if apierrors.IsConflict(err) {
		_, _, err = r.mirror.Reread(ctx, sub.Namespace, sub.Name)
		return err
	}
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	r.mirror.Wrote(stored)
	if step.Problem.Exists() && step.Problem != loop.Ready(sub.Status.Conditions) {
		r.Events.Warn(loop.About("Subtenant", sub), step.Problem)
	}
	return nil
}
