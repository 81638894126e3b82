package subtenant

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// report writes the status if it has changed, and records an Event for a new problem.
func (r *Reconciler) report(ctx context.Context, o observation) error {
	sub, next, step := o.stored, o.next, o.step
	if sub == nil {
		return nil
	}
	ready := step.Problem
	next.Status.ObservedGeneration = sub.Generation
	next.Status.Namespace = ""
	if t := step.Have; t != nil && !ready.IsSet() {
		if t.Status.ObservedGeneration != t.Generation {
			return nil // The Tenant's status is about to be written, which enqueues the Subtenant again.
		}
		next.Status.Namespace = t.Status.Namespace
		ready = condition.Ready(t.Status.Conditions)
	}
	if ready.Reason == v1alpha1.ReasonSynced && step.Stays != "" && next.Status.ExpiresAt != nil {
		ready.Message += ". When the tenant ends, " + step.Stays
	}
	problem := step.Problem
	// Only the reason in the status remembers a hold, so no other reason may replace it while there is a tenant.
	if hold := expiry.Hold(next); hold.IsSet() && step.Have != nil {
		ready, problem = hold, hold
	}
	condition.SetReady(&next.Status.Conditions, sub.Generation, ready)
	if equality.Semantic.DeepEqual(sub.Status, next.Status) {
		return nil
	}
	stored, err := r.api.subtenants.UpdateStatus(ctx, next)
	if apierrors.IsConflict(err) {
		_, _, err = r.subtenants.Reread(ctx, cache.KeyOf(sub))
		return err
	}
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	r.subtenants.Put(stored)
	if problem.IsSet() && !problem.Equal(condition.Ready(sub.Status.Conditions)) {
		r.events.Warn(base.About("Subtenant", sub), problem)
	}
	return nil
}
