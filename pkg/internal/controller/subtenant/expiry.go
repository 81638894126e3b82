package subtenant

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// givenWarning is kept only in memory, where its age is safe from a clock that jumps. A new leader warns again.
type givenWarning struct {
	expiry.Warning
	uid   types.UID
	given time.Time
}

// decideExpiry says what is due for a tenant that exists and has a TTL.
func (r *Reconciler) decideExpiry(o observation) expiry.Decision {
	var warned *expiry.Warning
	if last, wasWarned := r.warnings[o.key]; wasWarned && last.uid == o.step.Have.UID {
		last.Age = r.clock.Since(last.given)
		warned = &last.Warning
	}
	return expiry.Decide(expiry.Start(o.next), o.step.TTL, warned, r.clock.Now())
}

// checkOwnEnd warns of a tenant's own end when that is due, and sets status.expiresAt in o.next. It returns whether
// the end has come, and otherwise how soon to look again.
func (r *Reconciler) checkOwnEnd(ctx context.Context, o observation, ancestor ancestorEnd) (over bool, again time.Duration, err error) {
	sub, step := o.next, o.step
	running := sub != nil && !expiry.Expired(sub)
	if running {
		sub.Status.ExpiresAt, sub.Status.ExpiresWith = nil, ""
	}
	if !running || step.TTL == 0 {
		delete(r.warnings, o.key)
		return false, 0, nil
	}
	// Without a tenant there is nothing to lose, and so nothing to warn of.
	if step.Have == nil {
		delete(r.warnings, o.key)
		end := expiry.Start(sub).Add(step.TTL)
		sub.Status.ExpiresAt = new(metav1.NewTime(end).Rfc3339Copy())
		if left := end.Sub(r.clock.Now()); left > 0 {
			return false, left, nil
		}
		over, err = r.confirmNoTenant(ctx, step.Parent.Name+tenancy.SelfMadeSeparator+sub.Name)
		return over, 0, err
	}
	decision := r.decideExpiry(o)
	sub.Status.ExpiresAt = new(metav1.NewTime(decision.At).Rfc3339Copy())
	if decision.Warning == nil {
		delete(r.warnings, o.key)
	}
	if decision.Action == expiry.Warn {
		delete(r.warnings, o.key)
		if err := r.events.WarnNow(ctx, base.About("Subtenant", sub), expiring(o, ancestor)); err != nil {
			sub.Status.ExpiresAt = nil
			return false, 0, fmt.Errorf("the tenant cannot expire until its warning has been recorded: %w", err)
		}
		r.warnings[o.key] = givenWarning{Warning: *decision.Warning, uid: step.Have.UID, given: r.clock.Now()}
		r.enqueueBelow(step.Have.Name)
	}
	return decision.Action == expiry.Expire, decision.RecheckAfter, nil
}

// confirmNoTenant asks the server, because the cache may not yet show a Tenant that a restore or an earlier leader
// has made. That Tenant would go with no warning. Once the cache has it, its Subtenant is reconciled again.
func (r *Reconciler) confirmNoTenant(ctx context.Context, name string) (bool, error) {
	live, err := r.api.tenants.Get(ctx, "", name)
	if err != nil {
		return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
	}
	if live.DeletionTimestamp != nil || live.Labels[v1alpha1.LabelSelfMade] != "true" {
		return true, nil
	}
	return false, r.state.AwaitTenant(ctx, live)
}
