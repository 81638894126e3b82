package vaultsecret

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
)

// revokeReleased takes the released leases off a record, and revokes those that no record wants. One whose revocation
// fails stays for the next try. The caller saves the record afterwards.
func (r *Reconciler) revokeReleased(ctx context.Context, rec *record, timeout time.Duration) (failure error) {
	if !slices.ContainsFunc(rec.Retired, func(old *retired) bool { return old.Released }) {
		return nil
	}
	// The release is stored first. Otherwise two VaultSecrets that let go of one lease could each leave it to the other.
	if err := r.saveRecord(ctx, rec); err != nil {
		return err
	}
	wanted, err := r.wantedLeases(ctx)
	if err != nil {
		return err
	}
	rec.Retired = slices.DeleteFunc(slices.Clone(rec.Retired), func(old *retired) bool {
		if !old.Released || wanted.Has(old.Lease.ID) {
			return old.Released
		}
		err := within(ctx, timeout, old.Lease.Revoke)
		failure = cmp.Or(failure, err)
		return err == nil
	})
	return failure
}

// giveBack revokes a lease that could not be put on record, and so has reached no Secret. If that fails, the lease expires.
func (r *Reconciler) giveBack(ctx context.Context, lease *vault.Lease) {
	ctx, cancel := context.WithTimeout(ctx, cleanupTimeout)
	defer cancel()
	if wanted, err := r.wantedLeases(ctx); err == nil && !wanted.Has(lease.ID) {
		_ = lease.Revoke(ctx)
	}
}

// wantedLeases returns the IDs of the leases that any record of the garden has, and has not released. A cache in front
// of Vault can give one lease to several readers, so that one VaultSecret has done with it says nothing of the others.
func (r *Reconciler) wantedLeases(ctx context.Context) (sets.Set[string], error) {
	wanted := sets.Set[string]{}
	records := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("type", string(vaultspec.LeaseRecordType)).String()}
	_, err := r.secrets.EachMatching(ctx, r.garden, records, func(stored *corev1.Secret) {
		// A clone of a record, or a damaged one, is no VaultSecret's.
		if rec, err := parseRecord(stored.Name, stored); err == nil {
			for _, lease := range rec.wanted() {
				wanted.Insert(lease.ID)
			}
		}
	})
	return wanted, kubeFailure("listing the lease records", err)
}
