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
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// warning is kept only in memory, where its age is safe from a clock that jumps. A new leader warns again.
type warning struct {
	expiry.Warning
	uid   types.UID
	given time.Time
}

// decide says what is due for a tenant that exists and has a TTL.
func (r *Reconciler) decide(o observed) expiry.Verdict {
	var warned *expiry.Warning
	if last, wasWarned := r.warnings[o.key]; wasWarned && last.uid == o.step.Have.UID {
		last.Age, warned = time.Since(last.given), &last.Warning
	}
	return expiry.Decide(expiry.Start(o.sub), o.step.TTL, warned, time.Now())
}

// followTTL warns of a tenant's own end when that is due, and sets status.expiresAt of o.sub. It returns whether
// the end has come, and otherwise how soon to look again.
func (r *Reconciler) followTTL(ctx context.Context, o observed, outer outerEnd) (over bool, again time.Duration, err error) {
	sub, step := o.sub, o.step
	running := sub != nil && !expiry.Expired(sub)
	if running {
		sub.Status.ExpiresAt, sub.Status.ExpiresWith = nil, ""
	}
	if !running || step.TTL == 0 {
		delete(r.warnings, o.key)
		return false, 0, nil
	}
	// Without a tenant there is nothing to lose, and so nothing to warn of.
	if end := expiry.Start(sub).Add(step.TTL); step.Have == nil {
		delete(r.warnings, o.key)
		sub.Status.ExpiresAt = new(metav1.NewTime(end).Rfc3339Copy())
		if time.Now().Before(end) {
			return false, time.Until(end), nil
		}
		over, err = r.confirmNoTenant(ctx, step.Parent.Name+tenancy.SelfMadeSeparator+sub.Name)
		return over, 0, err
	}
	verdict := r.decide(o)
	sub.Status.ExpiresAt = new(metav1.NewTime(verdict.At).Rfc3339Copy())
	if verdict.Warning == nil {
		delete(r.warnings, o.key)
	}
	if verdict.Action == expiry.Warn {
		delete(r.warnings, o.key)
		if err := r.Events.WarnNow(ctx, base.About("Subtenant", sub), expiring(o, outer)); err != nil {
			sub.Status.ExpiresAt = nil
			return false, 0, fmt.Errorf("the tenant cannot expire until its warning has been recorded: %w", err)
		}
		r.warnings[o.key] = warning{*verdict.Warning, step.Have.UID, time.Now()}
		r.enqueueInner(step.Have.Name)
	}
	return verdict.Action == expiry.Expire, verdict.Again, nil
}

// confirmNoTenant asks the server, because the cache may not yet show a Tenant that a restore or an earlier leader
// has made. That Tenant would go with no warning. Once the cache has it, its Subtenant is reconciled again.
func (r *Reconciler) confirmNoTenant(ctx context.Context, name string) (bool, error) {
	live, err := r.Client.Tenants.Get(ctx, "", name)
	if err != nil {
		return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
	}
	if live.DeletionTimestamp != nil || live.Labels[v1alpha1.LabelSelfMade] != "true" {
		return true, nil
	}
	return false, r.State.AwaitTenant(ctx, live)
}

// deleteExpired deletes the Tenant of a Subtenant that says Expired, unless a renewal is on its way to us.
func (r *Reconciler) deleteExpired(ctx context.Context, sub *v1alpha1.Subtenant, t *v1alpha1.Tenant) error {
	live, exists, err := r.subtenants.Reread(ctx, cache.KeyOf(sub))
	if !exists || live.ResourceVersion != sub.ResourceVersion {
		return err
	}
	return client.IgnoreNotFound(r.Client.Tenants.Delete(ctx, "", t.Name, t.UID, t.ResourceVersion))
}
