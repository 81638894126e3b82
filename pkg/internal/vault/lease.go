package vault

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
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

// Keep renews the lease and its token, where they are due. If the token is the
// shared one, its renewal there serves here.
func (l *Lease) Keep(ctx context.Context, shared Token) error {
	now := time.Now()
	if l.Token.Term.needsRenewal(now) && shared.Value == l.Token.Value {
		l.Token = shared
	}
	if l.Token.Term.needsRenewal(now) {
		err := l.with(func(c *client) (err error) {
			l.Token, err = c.renewToken(ctx, l.Token)
			return err
		})
		if err != nil {
			return err
		}
	}
	if !l.Term.needsRenewal(now) {
		return nil
	}
	return l.with(func(c *client) error { return l.renew(ctx, c) })
}

func (l *Lease) renew(ctx context.Context, c *client) error {
	asked := time.Now()
	reply, err := c.as(l.Token.Value).Sys().RenewWithContext(ctx, l.ID, l.Term.Seconds)
	switch {
	case refused(err) || err == nil && reply == nil:
		l.Term.Final = true
	case err != nil:
		return c.explain(err, "renew the lease")
	default:
		metrics.VaultRenewals.WithLabelValues("lease").Inc()
		l.Term = l.Term.extended(asked, reply.LeaseDuration, reply.Renewable)
	}
	return nil
}

// Check ends the term if the lease was revoked behind our back.
func (l *Lease) Check(ctx context.Context) error {
	return l.with(func(c *client) error {
		_, err := c.as(l.Token.Value).Sys().LookupWithContext(ctx, l.ID)
		switch {
		case l.gone(ctx, c, err):
			l.Term = l.Term.ended(time.Now())
		case err != nil && !refused(err):
			return c.explain(err, "look the lease up")
		}
		return nil
	})
}

// Revoke ends the lease. One that is already gone counts as revoked.
func (l *Lease) Revoke(ctx context.Context) error {
	return l.with(func(c *client) error {
		err := c.as(l.Token.Value).Sys().RevokeWithContext(ctx, l.ID)
		switch status, _ := answer(err); {
		case err == nil:
			metrics.VaultRevocations.Inc()
			return nil
		case l.gone(ctx, c, err):
			return nil
		case status == http.StatusForbidden:
			return Failf(v1alpha1.ReasonVaultForbidden, `Vault refused to revoke the lease (403); allow "update" on sys/leases/revoke`)
		default:
			return c.explain(err, "revoke the lease")
		}
	})
}

func (l *Lease) gone(ctx context.Context, c *client, err error) bool {
	status, words := answer(err)
	return status == http.StatusBadRequest && strings.Contains(words, "invalid lease") ||
		status == http.StatusForbidden && c.dead(ctx, l.Token)
}

func (l *Lease) with(f func(*client) error) error {
	c, err := newClient(l.Endpoint)
	if err != nil {
		return err
	}
	defer c.close()
	return f(c)
}
