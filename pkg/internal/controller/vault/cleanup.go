package vault

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

// cleanUp deletes the Secret and revokes the leases of a VaultSecret that the API server no longer has. It returns
// when to come back, which is the zero time unless protected copies still hold a lease.
func (r *Reconciler) cleanUp(ctx context.Context, req reconcile.Request) (time.Time, error) {
	name := req.Name
	r.lastSyncs.Delete(name)
	r.blocked.Delete(name)
	setLeaseGauges(name, vault.Term{})
	metrics.VaultTokenExpiring.DeleteLabelValues(name)
	defer r.sessions.release(ctx, name)

	var live *corev1.Secret
	var rec *record
	var held bool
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
		if rec, err = r.loadRecord(ctx, name); err == nil && len(rec.leases()) > 0 {
			held, err = r.hasHeldCopies(ctx, name)
		}
		return err
	})
	switch {
	case err != nil && asFailure(err).Reason == v1alpha1.ReasonVaultSecretConflict:
		return time.Time{}, nil // Somebody else's Secret has the record's name.
	case err != nil:
		return time.Time{}, err
	case live != nil && ours(live):
		// The Secret was retained or orphaned on purpose, or restored ahead of its VaultSecret. Its credential is still in use.
		return time.Time{}, nil
	}
	if leases := rec.leases(); len(leases) > 0 && !r.limiter.acquire(req, leases[0].Endpoint.Address) {
		return time.Time{}, errBusy
	}
	if held {
		return time.Now().Add(heldPoll), r.keepAll(ctx, rec)
	}
	return time.Time{}, r.revokeAll(ctx, rec)
}

// heldPoll is how often the leases of held copies are looked after.
const heldPoll = 5 * time.Second

// hasHeldCopies goes by the Delivery of a protected source, which has no owner and stays until its last copy has gone.
func (r *Reconciler) hasHeldCopies(ctx context.Context, name string) (bool, error) {
	delivery, err := r.Client.Deliveries.Get(ctx, r.garden, source.DeliveryName("Secret", name))
	return err == nil && len(delivery.OwnerReferences) == 0, kubeFailure("reading the Delivery", client.IgnoreNotFound(err))
}

// keepAll renews a record's leases where that is due, with their own tokens.
func (r *Reconciler) keepAll(ctx context.Context, rec *record) (failure error) {
	for _, lease := range rec.leases() {
		if !lease.Term.Over(time.Now()) {
			failure = cmp.Or(failure, within(ctx, defaultTimeout, func(ctx context.Context) error { return lease.Keep(ctx, vault.Token{}) }))
		}
	}
	return cmp.Or(r.saveRecord(ctx, rec), failure)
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
