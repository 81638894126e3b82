package vault

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/hashicorp/vault/api"
)

// Lease is all that it takes to keep a credential alive or to end it, even
// when the VaultSecret has changed or gone.
type Lease struct {
	Endpoint Endpoint `json:"endpoint"`
	ID       string   `json:"id"`
	Term     Term     `json:"term"`
	// Token is the one that the lease was issued to. Vault ends the lease when
	// it ends, so it has to be kept alive too.
	Token Token `json:"token"`
}

// Life is the term that will end the credential.
func (l *Lease) Life() Term { return l.Term.Sooner(l.Token.Term) }

// Keep renews a lease and its token, where they are due. shared is the session's token. If the lease was issued to
// that token, then the session renews it. A failure is no error once the term is Spent, since a replacement is then
// the remedy.
func (v *Connector) Keep(ctx context.Context, l *Lease, shared Token) error {
	now := time.Now()
	outdated := l.Token.Term.isDue(now) || l.Token.Term.Expires.IsZero()
	if outdated && shared.Value == l.Token.Value && !shared.Term.Expires.IsZero() {
		l.Token = shared
	}
	var tokenErr, leaseErr error
	if l.Token.Term.needsRenewal(now) {
		tokenErr = v.withClient(l.Endpoint, func(c *client) error {
			l.Token = c.renewToken(ctx, l.Token)
			if l.Token.Term.Spent(now) {
				return nil
			}
			return l.Token.UpkeepErr
		})
	}
	if l.Term.needsRenewal(now) {
		leaseErr = v.withClient(l.Endpoint, func(c *client) error { return l.renew(ctx, c) })
	}
	return cmp.Or(tokenErr, leaseErr)
}

func (l *Lease) renew(ctx context.Context, c *client) error {
	asked := time.Now()
	reply, kept, err := c.renew(l.Token.Value, l.Term,
		func(v *api.Client) (*api.Secret, error) { return v.Sys().RenewWithContext(ctx, l.ID, l.Term.Seconds) },
		func(v *api.Client) (*api.Secret, error) { return v.Sys().LookupWithContext(ctx, l.ID) })
	if kept != nil {
		l.Term = *kept
		return nil
	}
	if err == nil && reply == nil {
		err = errNoContent
	}
	if err == nil {
		c.count(LeaseRenewed)
		l.Term = l.Term.extended(asked, reply.LeaseDuration, reply.Renewable)
		return nil
	}
	now := time.Now()
	l.Term = l.Term.unrenewed(decide(leaseRenewal, err), now)
	if l.Term.Spent(now) {
		return nil
	}
	return c.explain(leaseRenewal, err, "renew the lease")
}

// Check ends a lease's term if somebody else has revoked the lease.
func (v *Connector) Check(ctx context.Context, l *Lease) error {
	return v.withClient(l.Endpoint, func(c *client) error {
		_, err := c.as(l.Token.Value).Sys().LookupWithContext(ctx, l.ID)
		switch {
		case l.gone(ctx, c, leaseLookup, err):
			l.Term = l.Term.ended(time.Now())
		case err != nil && decide(leaseLookup, err).finding != hidden:
			return c.explain(leaseLookup, err, "look the lease up")
		}
		return nil
	})
}

// Revoke ends a lease. A lease that is already gone counts as revoked.
func (v *Connector) Revoke(ctx context.Context, l *Lease) error {
	return v.withClient(l.Endpoint, func(c *client) error {
		switch err := c.as(l.Token.Value).Sys().RevokeWithContext(ctx, l.ID); {
		case err == nil:
			c.count(LeaseRevoked)
			return nil
		case l.gone(ctx, c, leaseRevocation, err):
			return nil
		default:
			return c.explain(leaseRevocation, err, "revoke the lease")
		}
	})
}

// gone says whether a call failed because the lease has ended, by itself or along with its token.
func (l *Lease) gone(ctx context.Context, c *client, failed call, err error) bool {
	return decide(failed, err).finding == gone || answerIn(err).status == http.StatusForbidden && c.isTokenGone(ctx, l.Token)
}
