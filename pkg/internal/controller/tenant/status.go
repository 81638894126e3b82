package tenant

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/tenantstatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// report writes the status if it has changed and is due, and says when to look again. lookAgain is 0 if only a change
// can make a difference.
func (r *Reconciler) report(ctx context.Context, t tenantstatus.Facts) (lookAgain time.Duration, err error) {
	r.observeCopies(&t)
	ready := tenantstatus.Decide(t)
	if ready.Completes && !r.confirmQuotas(ctx, t) {
		t.Quota.Pending = true
		ready = tenantstatus.Decide(t)
		lookAgain = tenantstatus.Slow // No change follows a read that has failed, so it takes a timer to read again.
	}

	if !ready.Waiting {
		r.waiting.Stop(t.Name)
	} else if waited := r.waiting.Start(t.Name); tenantstatus.TooEarlyToSay(t, ready, waited, r.Syncer.Backlog()) {
		return tenantstatus.Slow, nil
	}
	if !ready.IsSet() {
		return 0, nil
	}
	if pause := r.sinceWrite.Remaining(t.Name, tenantstatus.WriteGap(t, ready.Condition)); pause > 0 {
		return pause, nil
	}
	return lookAgain, r.writeStatus(ctx, t, ready.Condition)
}

// observeCopies adds how far the copies have got, in the hub and in the tenant's members.
func (r *Reconciler) observeCopies(t *tenantstatus.Facts) {
	if t.Spec.Folder {
		return
	}
	for _, id := range cluster.WithHub(t.Members) {
		report := r.Progress.Namespace(id, t.NamespaceName)
		t.PendingCopies += report.Pending
		if over := r.State.OverLimit(id, t.NamespaceName); over.IsSet() {
			report.Problems = []condition.Condition{over}
		}
		for _, problem := range report.Problems {
			t.CopyProblems = append(t.CopyProblems, world.InMember(id, problem))
		}
	}
}

// confirmQuotas says whether a read shows the tenant's quota in force in each of its clusters. It is asked before a
// Tenant turns Ready, because the cache may still have the quota of an earlier namespace of the same name.
func (r *Reconciler) confirmQuotas(ctx context.Context, t tenantstatus.Facts) bool {
	if t.Quota.Status == nil || t.Spec.Folder {
		return true
	}
	// A member that has just died must not hold the worker for long.
	ctx, cancel := context.WithTimeout(ctx, tenantstatus.Slow)
	defer cancel()
	for _, id := range cluster.WithHub(t.Members) {
		if !r.State.QuotaInForce(ctx, id, t.NamespaceName) {
			return false
		}
	}
	return true
}

func (r *Reconciler) writeStatus(ctx context.Context, t tenantstatus.Facts, ready condition.Condition) error {
	status := tenantstatus.Next(t, ready)
	if equality.Semantic.DeepEqual(t.Status, status) {
		return nil
	}
	next := t.DeepCopy()
	next.Status = status
	stored, err := r.Tenants.UpdateStatus(ctx, next)
	written := err == nil
	if apierrors.IsConflict(err) {
		// The cache is behind. When the newer Tenant enters it, the Tenant is enqueued again.
		stored, err = r.Tenants.Get(ctx, "", t.Name)
	}
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	r.State.PutTenant(stored)

	was := condition.Ready(t.Status.Conditions)
	if disagreeAboutGarden(was, ready) {
		r.SuspectSecondController()
	}
	if !written {
		return nil
	}
	if status.Quota == nil {
		r.sinceWrite.Stop(t.Name)
	} else {
		r.sinceWrite.Restart(t.Name)
	}
	if tenantstatus.IsNewProblem(was, ready) {
		logr.FromContextOrDiscard(ctx).Info("A Tenant is not ready", "tenant", t.Name, "reason", ready.Reason, "cause", ready.Message)
		r.Events.Warn(base.About("Tenant", t.Tenant), ready)
	}
	return nil
}

// disagreeAboutGarden says that only one of two conditions finds the garden missing. The stored condition may then have
// been written by a controller with another garden.
func disagreeAboutGarden(was, ready condition.Condition) bool {
	return was.IsSet() && (was.Reason == v1alpha1.ReasonGardenNotFound) != (ready.Reason == v1alpha1.ReasonGardenNotFound)
}
