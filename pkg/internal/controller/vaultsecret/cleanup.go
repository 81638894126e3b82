package vaultsecret

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
)

// keptLeases says since when, and for which holder, the leases of a deleted VaultSecret have been kept.
type keptLeases struct {
	since  time.Time
	holder string
}

// cleanUp deletes the Secret of a VaultSecret that the API server no longer has, and revokes each lease once nothing
// has its credential. It returns when to come back, which is the zero time if no lease is left to look after.
func (r *Reconciler) cleanUp(ctx context.Context, req reconcile.Request) (time.Time, error) {
	name := req.Name
	r.lastSyncs.Delete(name)
	r.lastStamps.Delete(name)
	r.blocked.Delete(name)
	r.ends.Delete(name)
	setLeaseGauges(name, vault.Term{})
	metrics.VaultTokenExpiring.DeleteLabelValues(name)
	defer r.sessions.release(ctx, name)

	var live *corev1.Secret
	err := r.withAPISlot(ctx, func() (err error) {
		live, err = r.secret(ctx, name)
		if live == nil || !vaultspec.Owns(live) {
			return err
		}
		// The garbage collector would delete it too, but it can be slow to learn of a new CRD.
		err = r.deleteSecret(ctx, live)
		live = nil
		return err
	})
	switch {
	case err != nil:
		return time.Time{}, err
	case live != nil && vaultspec.IsOurs(live):
		// The Secret was retained or orphaned on purpose, or restored ahead of its VaultSecret. Its credential is still in use.
		return r.withRecord(ctx, req, r.renewNeeded)
	default:
		return r.withRecord(ctx, req, r.revokeUnheld)
	}
}

// withRecord works on the record of a VaultSecret that cannot be read, and saves it. work returns when to come back.
func (r *Reconciler) withRecord(ctx context.Context, req reconcile.Request, work func(context.Context, *record) (time.Time, error)) (time.Time, error) {
	var rec *record
	err := r.withAPISlot(ctx, func() (err error) {
		rec, err = r.loadRecord(ctx, req.Name)
		return err
	})
	if err != nil && asFailure(err).Reason == v1alpha1.ReasonVaultSecretConflict {
		return time.Time{}, nil // Somebody else's Secret has the record's name.
	} else if err != nil {
		return time.Time{}, err
	}
	if leases := rec.leases(); len(leases) > 0 && !r.limiter.acquire(req, leases[0].Endpoint.Address) {
		return time.Time{}, errBusy
	}
	next, failure := work(ctx, rec)
	return next, cmp.Or(r.saveRecord(ctx, rec), failure)
}

// renewNeeded renews, with their own tokens, the leases that a Secret may have.
func (r *Reconciler) renewNeeded(ctx context.Context, rec *record) (next time.Time, failure error) {
	began := r.clock.Now()
	var moments []time.Time
	for _, lease := range rec.needed() {
		if !lease.Term.Over(began) {
			failure = cmp.Or(failure, r.keepLease(ctx, lease, vault.Token{}, defaultTimeout))
			moments = append(moments, lease.Term.Due(), lease.Token.Term.Due())
		}
	}
	return soonest(slices.DeleteFunc(moments, began.After)...), failure
}

// revokeUnheld revokes the leases that no Secret has any more, and keeps the others alive.
func (r *Reconciler) revokeUnheld(ctx context.Context, rec *record) (time.Time, error) {
	name, now := rec.owner(), r.clock.Now()
	live := slices.DeleteFunc(rec.needed(), func(lease *vault.Lease) bool { return lease.Term.Over(now) })
	held := r.inUse.holders(ctx, name, rec.traces(live))
	// A credential that is held stays the current one, so that a new VaultSecret of this name takes it up.
	if rec.Current != nil && held[rec.Current.Lease.ID] == "" {
		rec.replace(nil, now)
	}
	rec.Retired = slices.DeleteFunc(rec.Retired, func(old *retired) bool { return old.Lease.Term.Over(now) })
	for _, old := range rec.Retired {
		old.Released = held[old.Lease.ID] == ""
	}
	revokeErr := r.revokeReleased(ctx, rec, defaultTimeout)
	if len(held) == 0 {
		r.kept.Delete(name)
		return time.Time{}, revokeErr
	}
	since := r.announceKept(name, slices.Min(slices.Collect(maps.Values(held))))
	next, keepErr := r.renewNeeded(ctx, rec)
	return soonest(next, r.clock.Now().Add(pollPause(r.clock.Since(since)))), cmp.Or(revokeErr, keepErr)
}

// announceKept records an Event for each new holder, since no status is left to name it. It returns when the wait began.
func (r *Reconciler) announceKept(name, holder string) time.Time {
	before, known := r.kept.Load(name)
	if !known {
		before.since = r.clock.Now()
	}
	if before.holder != holder {
		r.kept.Store(name, keptLeases{since: before.since, holder: holder})
		r.events.Note(base.About(vaultspec.Kind, &metav1.ObjectMeta{Namespace: r.garden, Name: name}), "LeaseKept",
			"The VaultSecret has been deleted, but its lease stays valid while it may be in use: "+holder)
	}
	return before.since
}
