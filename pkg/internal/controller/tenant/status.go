package tenant

import (
	"context"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// slow is how long a Tenant's own writes may take before its status says Provisioning.
const slow = 3 * time.Second

var synced = plan.Problem{Reason: v1alpha1.ReasonSynced, Message: "The namespace and its copies are in place"}

func ready(t *v1alpha1.Tenant) bool {
	return t.Status.ObservedGeneration == t.Generation && loop.Ready(t.Status.Conditions).Reason == v1alpha1.ReasonSynced
}

// report writes the status, if it has changed. A new Tenant that is stocked in good time costs one write.
func (r *reconciler) report(ctx context.Context, f facts) (reconcile.Result, error) {
	t := f.tenant
	state, pending := r.standing(f)
	switch {
	case state.Exists():
		r.stopWaiting(t.Name)
	case t.DeletionTimestamp != nil:
		return reconcile.Result{}, nil
	case pending == 0, ready(t) && f.namespace.Have != nil:
		r.stopWaiting(t.Name)
		state = synced
	// Waiting one's turn among many is not slow, and a write for each would only lengthen the queue.
	case time.Since(r.waitingSince(t.Name)) < slow, r.Fleet.Backlog() > pending:
		return reconcile.Result{RequeueAfter: slow}, nil
	default:
		state = plan.Problem{Reason: v1alpha1.ReasonProvisioning, Message: fmt.Sprintf("Namespace %q or its copies are still being written", f.namespace.Name)}
	}

	next := t.DeepCopy()
	next.Status.ObservedGeneration = t.Generation
	if f.namespace.Have != nil {
		next.Status.Namespace = f.namespace.Name
	}
	if f.owns {
		next.Status.DeletionPolicy = v1alpha1.DeletionPolicyDelete
	} else if next.Status.Namespace != "" && (f.namespace.Have != nil || t.Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain) {
		next.Status.DeletionPolicy = v1alpha1.DeletionPolicyRetain
	}
	loop.SetReady(&next.Status.Conditions, t.Generation, state, v1alpha1.ReasonSynced)
	if equality.Semantic.DeepEqual(t.Status, next.Status) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, r.writeStatus(ctx, t, next, state)
}

func (r *reconciler) writeStatus(ctx context.Context, old, next *v1alpha1.Tenant, state plan.Problem) error {
	stored, err := r.Client.Tenants.UpdateStatus(ctx, next)
	written := err == nil
	if apierrors.IsConflict(err) {
		stored, err = r.Client.Tenants.Get(ctx, "", old.Name)
	}
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	r.View.WroteTenant(stored)
	if written && state != synced && state.Reason != v1alpha1.ReasonProvisioning && state != loop.Ready(old.Status.Conditions) {
		logr.FromContextOrDiscard(ctx).Info("A Tenant is not ready", "tenant", old.Name, "reason", state.Reason, "cause", state.Message)
		r.Events.Warn(loop.About("Tenant", old), state)
	}
	return nil
}

func (r *reconciler) waitingSince(name string) time.Time {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.waiting[name].IsZero() {
		r.waiting[name] = time.Now()
	}
	return r.waiting[name]
}

func (r *reconciler) stopWaiting(name string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	delete(r.waiting, name)
}
