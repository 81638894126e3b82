package vault

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

// cleanUp follows a VaultSecret that a live read has shown to be gone.
func (r *reconciler) cleanUp(ctx context.Context, name string) error {
	r.memos.Delete(name)
	showLease(name, vault.Term{})
	defer r.sessions.release(ctx, name)

	var live *corev1.Secret
	var rec *record
	err := r.lanes.run(ctx, kubeLane, func() (err error) {
		if live, err = r.secret(ctx, name); err != nil {
			return err
		}
		if live != nil && owned(live) {
			// The garbage collector would, but it learns of a new kind late.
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
		return nil // Not a record of ours.
	case err != nil:
		return err
	case live != nil && ours(live):
		// Orphaned on purpose, or restored ahead of its VaultSecret: the credential is still in use.
		return nil
	}
	return r.revokeAll(ctx, rec)
}

// revokeAll keeps on record, for the next try, each lease that is neither revoked nor over.
func (r *reconciler) revokeAll(ctx context.Context, rec *record) (failure error) {
	rec.replace(nil)
	rec.Retired = slices.DeleteFunc(rec.Retired, func(old *retired) bool {
		if old.Lease.Term.Over(time.Now()) {
			return true
		}
		err := r.lanes.run(ctx, old.Lease.Endpoint.Address, func() error { return within(ctx, defaultTimeout, old.Lease.Revoke) })
		failure = cmp.Or(failure, err)
		return err == nil
	})
	return cmp.Or(r.saveRecord(ctx, rec), failure)
}
