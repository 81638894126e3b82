package vaultsecret

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func newRetries() workqueue.TypedRateLimiter[reconcile.Request] {
	return workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, schedule.MaxBackoff)
}

// requeue asks for another reconcile at next, which may be zero, or sooner if a failure is to be retried.
//
// The failure is not returned to controller-runtime. That would ignore next, so a renewal could be
// late, and it would start its back-off anew whenever the request had to wait for the limiter.
func (r *Reconciler) requeue(ctx context.Context, req reconcile.Request, next time.Time, failure error) reconcile.Result {
	switch {
	case ctx.Err() != nil, errors.Is(failure, errBusy):
		return reconcile.Result{}
	case failure == nil:
		r.retries.Forget(req)
	default:
		cause := asFailure(countFailure(failure))
		if !lostRace(failure) && r.retries.NumRequeues(req) == 0 {
			logr.FromContextOrDiscard(ctx).Info("A VaultSecret has failed, and will be tried again", "reason", cause.Reason, "cause", cause.Message)
		}
		next = soonest(next, r.clock.Now().Add(max(r.retries.When(req), pauseBefore(next, cause.Pause, r.clock.Now()))))
	}
	if next.IsZero() {
		return reconcile.Result{}
	}
	// A RequeueAfter of zero or less would mean never.
	return reconcile.Result{RequeueAfter: max(next.Sub(r.clock.Now()), time.Millisecond)}
}

// pauseBefore spreads the pauses of VaultSecrets that failed together. A pause takes at most half
// of the time until next, which may be the end of a lease.
func pauseBefore(next time.Time, pause time.Duration, now time.Time) time.Duration {
	pause = wait.Jitter(pause, 1)
	if next.IsZero() {
		return pause
	}
	return min(pause, next.Sub(now)/2)
}

// pollPause spaces the looks at something that has been awaited for a while: often at first, then less and less.
func pollPause(waited time.Duration) time.Duration {
	return min(max(waited/4, firstRetry), schedule.MaxBackoff)
}

// nextReconcile returns the next moment at which there is something to do. shared is the session's token.
func (a *attempt) nextReconcile(shared vault.Token, upToDate bool) time.Time {
	now := a.clock.Now()
	moments := []time.Time{shared.Term.Due(), shared.Term.Expires, now.Add(intervalOf(a.vs)), a.nextRead(), a.nextRevocation()}
	for _, lease := range a.record.leases() {
		moments = append(moments, lease.Term.Due(), lease.Term.Expires, lease.Token.Term.Due(), lease.Token.Term.Expires)
	}
	for _, old := range a.record.Retired {
		if old.needed() && upToDate {
			moments = append(moments, now.Add(pollPause(now.Sub(old.Since))), nearEnd(old))
		}
	}
	// What fell due before this attempt has been tried, and a failure has its own retry.
	moments = slices.DeleteFunc(moments, func(t time.Time) bool { return t.Before(a.began) })
	return soonest(moments...)
}

// soonest returns the earliest time that is not zero, if there is one.
func soonest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}
