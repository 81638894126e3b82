package vault

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/internal/backoff"
	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

func within(ctx context.Context, timeout time.Duration, f func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return f(ctx)
}

// renewLeases renews the leases that are due and, with check, asks whether Vault still has those that copies get.
// It uses the addresses and tokens in the record, so a mistake in the spec ends no lease.
func (a *attempt) renewLeases(ctx context.Context, conn connection, check bool) (failure error) {
	// The lease of the shut waves stays on record when it ends, since that is the reason to open them.
	stable := a.record.stable()
	a.record.Retired = slices.DeleteFunc(a.record.Retired, func(old *retired) bool { return old != stable && old.Lease.Term.Over(time.Now()) })
	for _, lease := range a.record.leases() {
		if lease.Endpoint.Address == conn.endpoint.Address && lease.Endpoint.Namespace == conn.endpoint.Namespace && conn.session != nil {
			lease.Endpoint = conn.endpoint // The CA may have been rotated.
		}
		if stable == nil || lease != &stable.Lease || !lease.Term.Over(time.Now()) {
			failure = cmp.Or(failure, within(ctx, timeoutOf(a.vs), func(ctx context.Context) error { return lease.Keep(ctx, conn.token) }))
		}
	}
	if check && failure == nil && stable != nil && !stable.Lease.Term.Over(time.Now()) {
		failure = within(ctx, timeoutOf(a.vs), stable.Lease.Check)
	}
	if current := a.record.Current; check && failure == nil && current != nil {
		return within(ctx, timeoutOf(a.vs), current.Lease.Check)
	}
	return failure
}

func (a *attempt) needsReplacing(current *credential, conn connection) bool {
	now, lease := time.Now(), current.Lease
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
	var reading vault.Reading
	err := within(ctx, timeoutOf(a.vs), func(ctx context.Context) (err error) {
		reading, err = conn.session.Read(ctx, conn.creds, conn.origin.Path)
		return err
	})
	if err != nil {
		return nil, err
	}
	if reading.Lease == nil {
		if _, err := dataFor(a.vs, reading.Data); err != nil {
			return nil, err
		}
		a.record.replace(nil)
		return &reading, nil
	}

	before := *a.record
	a.record.replace(&credential{
		Lease: *reading.Lease, Origin: conn.origin, Engine: reading.Engine, Data: reading.Data, Refresh: refreshOf(a.vs),
	})
	ctx = context.WithoutCancel(ctx)
	if err := within(ctx, cleanupTimeout, func(ctx context.Context) error { return a.saveRecord(ctx, a.record) }); err != nil {
		*a.record = before
		if rejected(err) {
			_ = within(ctx, cleanupTimeout, reading.Lease.Revoke) // Nobody has the credential. If this fails, it expires.
		}
		return nil, err
	}
	logr.FromContextOrDiscard(ctx).Info("Issued a credential", "expires", reading.Lease.Life().Expires)
	return &reading, nil
}

// revokeRetired revokes the replaced leases that nobody needs any more. The Secret must be up to date.
func (a *attempt) revokeRetired(ctx context.Context) (failure error) {
	if slices.ContainsFunc(a.record.Retired, (*retired).needed) {
		var delivered bool
		delivered, failure = a.delivered(ctx)
		for _, old := range a.record.Retired {
			if delivered && old.needed() {
				old.Delivered = time.Now().UTC()
			}
		}
	}
	a.record.Retired = slices.DeleteFunc(a.record.Retired, func(old *retired) bool {
		if old.needed() || time.Now().Before(a.revokeAt(old)) {
			return false
		}
		err := within(ctx, timeoutOf(a.vs), old.Lease.Revoke)
		failure = cmp.Or(failure, err)
		return err == nil
	})
	return failure
}

func (a *attempt) revokeAt(old *retired) time.Time {
	return old.Delivered.Add(durationOr(a.vs.Spec.RevokeDelay, 0))
}

// schedule returns the next moment at which there is something to do. shared is the session's token.
func (a *attempt) schedule(shared vault.Token, upToDate bool) time.Time {
	now := time.Now()
	moments := []time.Time{shared.Term.Due(), shared.Term.Expires, now.Add(intervalOf(a.vs)), a.nextRead()}
	for _, lease := range a.record.leases() {
		moments = append(moments, lease.Term.Due(), lease.Term.Expires, lease.Token.Term.Due(), lease.Token.Term.Expires)
	}
	for _, old := range a.record.Retired {
		if !old.needed() {
			moments = append(moments, a.revokeAt(old))
		} else if upToDate {
			// The Delivery is polled while a lease waits for it: often at first, then less and less.
			moments = append(moments, now.Add(min(max(now.Sub(old.Since)/4, firstRetry), backoff.Max)), lastCall(old))
		}
	}
	// What fell due before this attempt has been tried, and a failure has its own retry.
	moments = slices.DeleteFunc(moments, func(t time.Time) bool { return t.Before(a.began) })
	return soonest(moments...)
}

// soonest returns the earliest time that is not zero, if there is one.
func soonest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}
