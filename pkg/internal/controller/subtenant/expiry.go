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
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// warning is kept only in memory, where its age is safe from a clock that jumps. A new leader warns again.
type warning struct {
	expiry.Warning
	uid   types.UID
	given time.Time
}

// followTTL warns of a tenant's end when that is due, and sets status.expiresAt of sub. It returns whether
// the end has come, and otherwise how soon to look again.
func (r *Reconciler) followTTL(ctx context.Context, key cache.Key, sub *v1alpha1.Subtenant, step plan.SubtenantStep) (over bool, again time.Duration, err error) {
	last, wasWarned := r.warnings[key]
	delete(r.warnings, key)
	if sub == nil || expiry.Expired(sub) {
		return false, 0, nil
	}
	if sub.Status.ExpiresAt = nil; step.TTL == 0 {
		return false, 0, nil
	}
	// Without a tenant there is nothing to lose, and so nothing to warn of.
	if end := expiry.Start(sub).Add(step.TTL); step.Have == nil {
		sub.Status.ExpiresAt = new(metav1.NewTime(end).Rfc3339Copy())
		if time.Now().Before(end) {
			return false, time.Until(end), nil
		}
		over, err = r.confirmNoTenant(ctx, step.Parent.Name+tenancy.SelfMadeSeparator+sub.Name)
		return over, 0, err
	}
	var warned *expiry.Warning
	if wasWarned && last.uid == step.Have.UID {
		last.Age, warned = time.Since(last.given), &last.Warning
	}
	verdict := expiry.Decide(expiry.Start(sub), step.TTL, warned, time.Now())
	sub.Status.ExpiresAt = new(metav1.NewTime(verdict.At).Rfc3339Copy())
	if verdict.Action == expiry.Warn {
		if err := r.Events.WarnNow(ctx, base.About("Subtenant", sub), expiring(sub, step.Have, verdict.At)); err != nil {
			sub.Status.ExpiresAt = nil
			return false, 0, fmt.Errorf("the tenant cannot expire until its warning has been recorded: %w", err)
		}
		last = warning{*verdict.Warning, step.Have.UID, time.Now()}
	}
	if verdict.Warning != nil {
		r.warnings[key] = last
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

func expiring(sub *v1alpha1.Subtenant, t *v1alpha1.Tenant, at time.Time) condition.Condition {
	return condition.New("Expiring", "Tenant %q and the self-made tenants below it are deleted at %s", t.Name, at.UTC().Format(time.RFC3339)).
		WithRemedy("to keep them, run `%s`", expiry.RenewCommand(sub))
}

// deleteExpired deletes the Tenant of a Subtenant that says Expired, unless a renewal is on its way to us.
func (r *Reconciler) deleteExpired(ctx context.Context, sub *v1alpha1.Subtenant, t *v1alpha1.Tenant) error {
	live, exists, err := r.subtenants.Reread(ctx, cache.KeyOf(sub))
	if !exists || live.ResourceVersion != sub.ResourceVersion {
		return err
	}
	return client.IgnoreNotFound(r.Client.Tenants.Delete(ctx, "", t.Name, t.UID, t.ResourceVersion))
}
