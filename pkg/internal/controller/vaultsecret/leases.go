package vaultsecret

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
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
		if err := a.refuseStale(&reading); err != nil {
			return nil, err
		}
		a.record.replace(nil)
		return &reading, nil
	}
	if slices.ContainsFunc(a.record.leases(), func(known *vault.Lease) bool { return known.ID == reading.Lease.ID }) {
		return nil, vault.Failf(v1alpha1.ReasonVaultStaleAnswer,
			"%s answered with an earlier lease instead of a new one; turn off the cache in front of Vault, or point spec.address past it", conn.endpoint.Address)
	}

	before := *a.record
	a.record.replace(&credential{
		Lease: *reading.Lease, Origin: conn.origin, Engine: reading.Engine, Data: reading.Data, Refresh: refreshOf(a.vs),
	})
	ctx = context.WithoutCancel(ctx)
	if err := within(ctx, cleanupTimeout, func(ctx context.Context) error { return a.saveRecord(ctx, a.record) }); err != nil {
		*a.record = before
		if rejected(err) {
			a.giveBack(ctx, reading.Lease)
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
		if delivered {
			a.noteDelivered(ctx)
		}
	}
	for _, old := range a.record.Retired {
		old.Released = old.Released || !old.needed() && !time.Now().Before(a.revokeAt(old))
	}
	return cmp.Or(failure, a.revokeReleased(ctx, a.record, timeoutOf(a.vs)))
}

// noteDelivered starts the delay of each replaced lease that no copy has. The Delivery does not count the copies that
// have ceased to follow the source.
func (a *attempt) noteDelivered(ctx context.Context) {
	sought := slices.DeleteFunc(a.record.needed(), func(lease *vault.Lease) bool { return lease.Term.Over(time.Now()) })
	// What the Secret has now is no sign of a replaced lease. For a lease that has no other sign, the Delivery's word has to do.
	traces := a.record.traces(sought)
	if current := a.record.Current; current != nil {
		delete(traces, current.Lease.ID)
	}
	for id, own := range traces {
		if traces[id] = slices.DeleteFunc(own, a.publishes); len(traces[id]) == 0 {
			delete(traces, id)
		}
	}
	held := a.holders(ctx, a.vs.Name, traces)
	for _, old := range a.record.Retired {
		if holder := held[old.Lease.ID]; holder != "" {
			a.stillUsed = holder
		} else if old.needed() {
			old.Delivered = time.Now().UTC()
		}
	}
}

func (a *attempt) publishes(value []byte) bool { return traces{value}.in(a.live) }

func (a *attempt) revokeAt(old *retired) time.Time {
	switch spec := a.vs.Spec; {
	case spec.RevokeDelay != nil:
		return old.Delivered.Add(spec.RevokeDelay.Duration)
	case spec.RevokeWhenUnused:
		return old.Delivered
	default:
		// A pod sees the new credential only once its kubelet has refreshed the volume.
		return old.Delivered.Add(a.State.Rules().ReloadTime())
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

// pollPause spaces the looks at something that has been awaited for a while: often at first, then less and less.
func pollPause(waited time.Duration) time.Duration {
	return min(max(waited/4, firstRetry), schedule.MaxBackoff)
}

// schedule returns the next moment at which there is something to do. shared is the session's token.
func (a *attempt) schedule(shared vault.Token, upToDate bool) time.Time {
	now := time.Now()
	moments := []time.Time{shared.Term.Due(), shared.Term.Expires, now.Add(intervalOf(a.vs)), a.nextRead(), a.nextRevocation()}
	for _, lease := range a.record.leases() {
		moments = append(moments, lease.Term.Due(), lease.Term.Expires, lease.Token.Term.Due(), lease.Token.Term.Expires)
	}
	for _, old := range a.record.Retired {
		if old.needed() && upToDate {
			moments = append(moments, now.Add(pollPause(now.Sub(old.Since))), lastCall(old))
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
