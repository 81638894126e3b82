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

// revokeReleased takes the released leases off a record, and revokes each unless another record wants it. A lease
// whose revocation fails stays for the next try. The caller saves the record afterwards.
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
		err := r.revokeLease(ctx, &old.Lease, timeout)
		failure = cmp.Or(failure, err)
		return err == nil
	})
	return failure
}

// revokeUnrecorded revokes a lease that could not be put on record, and so has reached no Secret. If that fails, the lease expires.
func (r *Reconciler) revokeUnrecorded(ctx context.Context, lease *vault.Lease) {
	ctx, cancel := context.WithTimeout(ctx, cleanupTimeout)
	defer cancel()
	if wanted, err := r.wantedLeases(ctx); err == nil && !wanted.Has(lease.ID) {
		_ = r.vault.Revoke(ctx, lease)
	}
}

// wantedLeases returns the IDs of the leases that any record of the garden has, and has not released. A cache in front
// of Vault can give one lease to several readers, so another VaultSecret may still need a lease that this one has released.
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

func (r *Reconciler) revokeLease(ctx context.Context, lease *vault.Lease, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return r.vault.Revoke(ctx, lease)
}

// revokeRetired revokes the replaced leases that nobody needs any more. The Secret must be up to date.
func (a *attempt) revokeRetired(ctx context.Context) (failure error) {
	if slices.ContainsFunc(a.record.Retired, (*retired).needed) {
		var delivered bool
		delivered, failure = a.delivered(ctx)
		if delivered {
			a.noteDelivered(ctx)
		}
	}
	for _, old := range a.record.Retired {
		delayIsOver := !old.needed() && !a.clock.Now().Before(a.revokeAt(old))
		old.Released = old.Released || delayIsOver
	}
	return cmp.Or(failure, a.revokeReleased(ctx, a.record, timeoutOf(a.vs)))
}

// noteDelivered starts the delay of each replaced lease that no copy has. The Delivery does not count the copies that
// have ceased to follow the source.
func (a *attempt) noteDelivered(ctx context.Context) {
	sought := slices.DeleteFunc(a.record.needed(), func(lease *vault.Lease) bool { return lease.Term.Over(a.clock.Now()) })
	// A value that the Secret still has does not identify a replaced credential. If a credential has no other value,
	// it cannot be searched for, and the Delivery alone decides.
	traces := a.record.traces(sought)
	if current := a.record.Current; current != nil {
		delete(traces, current.Lease.ID)
	}
	for id, own := range traces {
		traces[id] = slices.DeleteFunc(own, a.secretHas)
		if len(traces[id]) == 0 {
			delete(traces, id)
		}
	}
	held := a.inUse.holders(ctx, a.vs.Name, traces)
	for _, old := range a.record.Retired {
		if holder := held[old.Lease.ID]; holder != "" {
			a.stillUsed = holder
		} else if old.needed() {
			old.Delivered = a.clock.Now().UTC()
		}
	}
}

func (a *attempt) secretHas(value []byte) bool { return traces{value}.in(a.live) }

func (a *attempt) revokeAt(old *retired) time.Time {
	switch spec := a.vs.Spec; {
	case spec.RevokeDelay != nil:
		return old.Delivered.Add(spec.RevokeDelay.Duration)
	case spec.RevokeWhenUnused:
		return old.Delivered
	default:
		// A pod sees the new credential only once its kubelet has refreshed the volume.
		return old.Delivered.Add(a.rules.ReloadTime())
	}
}

// nextRevocation returns when the first delay ends, or the zero time if no replaced lease waits for one.
func (a *attempt) nextRevocation() (first time.Time) {
	for _, old := range a.record.Retired {
		if !old.needed() && !old.Released {
			first = soonest(first, a.revokeAt(old))
		}
	}
	return first
}
