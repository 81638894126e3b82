package vault

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

// cleanUp deletes the Secret and revokes the leases of a VaultSecret that the API server no longer has.
func (r *Reconciler) cleanUp(ctx context.Context, req reconcile.Request) error {
	name := req.Name
	r.lastSyncs.Delete(name)
	r.blocked.Delete(name)
	setLeaseGauges(name, vault.Term{})
	metrics.VaultTokenExpiring.DeleteLabelValues(name)
	defer r.sessions.release(ctx, name)

	var live *corev1.Secret
	var rec *record
	err := r.withAPISlot(ctx, func() (err error) {
		if live, err = r.secret(ctx, name); err != nil {
			return err
		}
		if live != nil && Owns(live) {
			// The garbage collector would delete it too, but it can be slow to learn of a new CRD.
			if err := r.deleteSecret(ctx, live); err != nil {
				return err
			}
			live = nil
		}
		rec, err = r.loadRecord(ctx, name)
		return err
	})
	switch {
	case err != nil && asFailure(err).Reason == v1alpha1.ReasonVaultSecretConflict:
		return nil // Somebody else's Secret has the record's name.
	case err != nil:
		return err
	case live != nil && ours(live):
		// The Secret was retained or orphaned on purpose, or restored ahead of its VaultSecret. Its credential is still in use.
		return nil
	}
	if leases := rec.leases(); len(leases) > 0 && !r.limiter.acquire(req, leases[0].Endpoint.Address) {
		return errBusy
	}
	return r.revokeAll(ctx, rec)
}

// revokeAll revokes a record's leases. One that fails stays in the record for the next try, until it expires.
func (r *Reconciler) revokeAll(ctx context.Context, rec *record) (failure error) {
	rec.replace(nil)
	rec.Retired = slices.DeleteFunc(rec.Retired, func(old *retired) bool {
		if old.Lease.Term.Over(time.Now()) {
			return true
		}
		err := within(ctx, defaultTimeout, old.Lease.Revoke)
		failure = cmp.Or(failure, err)
		return err == nil
	})
	return cmp.Or(r.saveRecord(ctx, rec), failure)
}
