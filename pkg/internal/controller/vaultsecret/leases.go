package vaultsecret

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
)

func (r *Reconciler) keepLease(ctx context.Context, lease *vault.Lease, shared vault.Token, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return r.vault.Keep(ctx, lease, shared)
}

func (r *Reconciler) checkLease(ctx context.Context, lease *vault.Lease, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return r.vault.Check(ctx, lease)
}

// renewLeases renews the leases that are due and, with check, asks whether Vault still has the leases that copies get.
// It uses the addresses and tokens in the record, so a mistake in the spec ends no lease.
func (a *attempt) renewLeases(ctx context.Context, conn connection, check bool) (failure error) {
	// The lease of the shut waves stays on record when it ends, since that is the reason to open them.
	stable := a.record.stable()
	a.record.Retired = slices.DeleteFunc(a.record.Retired, func(old *retired) bool { return old != stable && old.Lease.Term.Over(a.clock.Now()) })
	for _, lease := range a.record.leases() {
		sameVault := lease.Endpoint.Address == conn.endpoint.Address && lease.Endpoint.Namespace == conn.endpoint.Namespace
		if sameVault && conn.session != nil {
			lease.Endpoint = conn.endpoint // The CA may have been rotated.
		}
		stableHasEnded := stable != nil && lease == &stable.Lease && lease.Term.Over(a.clock.Now())
		if !stableHasEnded {
			failure = cmp.Or(failure, a.keepLease(ctx, lease, conn.token, timeoutOf(a.vs)))
		}
	}
	if check && failure == nil && stable != nil && !stable.Lease.Term.Over(a.clock.Now()) {
		failure = a.checkLease(ctx, &stable.Lease, timeoutOf(a.vs))
	}
	if current := a.record.Current; check && failure == nil && current != nil {
		return a.checkLease(ctx, &current.Lease, timeoutOf(a.vs))
	}
	return failure
}

func (a *attempt) needsReplacing(current *credential, conn connection) bool {
	now, lease := a.clock.Now(), current.Lease
	if refresh := refreshOf(a.vs); refresh != "" && refresh != current.Refresh {
		return true
	}
	if current.Origin != conn.origin || lease.Term.Spent(now) || lease.Term.Over(now) {
		return true
	}
	// Vault revokes a lease along with its token. So once we use another token, the credential is replaced
	// if the old token is about to expire, or if it was the user's, who is likely to revoke it next.
	return lease.Token.Value != conn.token.Value && (conn.creds.Login == nil || lease.Token.Term.Spent(now))
}

// fetch reads the path. It saves a new lease in the record before the Secret gets the credential,
// so that a crash never leaves a credential in use that nobody renews.
func (a *attempt) fetch(ctx context.Context, conn connection) (*vault.Reading, error) {
	readCtx, cancelRead := context.WithTimeout(ctx, timeoutOf(a.vs))
	defer cancelRead()
	reading, err := conn.session.Read(readCtx, conn.creds, conn.origin.Path)
	if err != nil {
		return nil, err
	}
	if reading.Lease == nil {
		if _, err := dataFor(a.vs, reading.Data); err != nil {
			return nil, err
		}
		if err := a.refuseStale(&reading); err != nil {
			return nil, err
		}
		a.record.replace(nil, a.clock.Now())
		return &reading, nil
	}
	if slices.ContainsFunc(a.record.leases(), func(known *vault.Lease) bool { return known.ID == reading.Lease.ID }) {
		return nil, vault.Failf(v1alpha1.ReasonVaultStaleAnswer,
			"%s answered with an earlier lease instead of a new one; turn off the cache in front of Vault, or point spec.address past it", conn.endpoint.Address)
	}

	before := *a.record
	a.record.replace(&credential{
		Lease: *reading.Lease, Origin: conn.origin, Engine: reading.Engine, Data: reading.Data, Refresh: refreshOf(a.vs),
	}, a.clock.Now())
	// The lease exists now, so it is put on record or revoked even if the controller is stopping.
	ctx = context.WithoutCancel(ctx)
	saveCtx, cancelSave := context.WithTimeout(ctx, cleanupTimeout)
	defer cancelSave()
	if err := a.saveRecord(saveCtx, a.record); err != nil {
		*a.record = before
		if rejected(err) {
			a.revokeUnrecorded(ctx, reading.Lease)
		}
		return nil, err
	}
	logr.FromContextOrDiscard(ctx).Info("Issued a credential", "expires", reading.Lease.Life().Expires)
	return &reading, nil
}
