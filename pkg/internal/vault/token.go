package vault

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
)

// Token is a Vault token and what is known of its life.
type Token struct {
	Value string `json:"value"`
	Term  Term   `json:"term"`
	// Blind means that it may not look itself up, so a 403 there says nothing of its health.
	Blind bool `json:"blind,omitempty"`
}

func (c *client) login(ctx context.Context, mount string, fields map[string]any) (Token, error) {
	asked := time.Now()
	reply, err := c.as("").Logical().WriteWithContext(ctx, "auth/"+mount+"/login", fields)
	switch {
	case refused(err):
		return Token{}, Failf(v1alpha1.ReasonVaultLoginFailed,
			"Vault refused the login at %q (%s); check spec.auth against the role in Vault", "auth/"+mount, summary(err))
	case err != nil:
		return Token{}, c.explain(err, "log in")
	case reply == nil || reply.Auth == nil || reply.Auth.ClientToken == "":
		return Token{}, Failf(v1alpha1.ReasonVaultLoginFailed, "the login at %q gave no token", "auth/"+mount)
	}
	metrics.VaultLogins.Inc()
	token := Token{Value: reply.Auth.ClientToken, Term: newTerm(asked, reply.Auth.LeaseDuration, reply.Auth.Renewable)}
	_, err = c.as(token.Value).Auth().Token().LookupSelfWithContext(ctx)
	token.Blind = refused(err)
	return token, nil
}

// inspect learns the life of a token that somebody else made.
func (c *client) inspect(ctx context.Context, value string) (Token, error) {
	asked := time.Now()
	reply, err := c.as(value).Auth().Token().LookupSelfWithContext(ctx)
	if refused(err) || err == nil && reply == nil {
		// It may lack the default policy and still be good for the read.
		return Token{Value: value, Blind: true}, nil
	}
	if err != nil {
		return Token{}, c.explain(err, "look the token up")
	}
	token := Token{Value: value}
	if left := integer(reply.Data["ttl"]); left > 0 {
		renewable, _ := reply.Data["renewable"].(bool)
		token.Term = newTerm(asked, int(left), renewable)
		token.Term.Seconds = int(max(left, integer(reply.Data["creation_ttl"])))
	}
	return token, nil
}

// renewToken returns the token as it now stands. A refusal makes it Final and is no error.
func (c *client) renewToken(ctx context.Context, token Token) (Token, error) {
	asked := time.Now()
	reply, err := c.as(token.Value).Auth().Token().RenewSelfWithContext(ctx, token.Term.Seconds)
	switch {
	case refused(err) || err == nil && (reply == nil || reply.Auth == nil):
		token.Term.Final = true
	case err != nil:
		return token, c.explain(err, "renew the token")
	default:
		metrics.VaultRenewals.WithLabelValues("token").Inc()
		token.Term = token.Term.extended(asked, reply.Auth.LeaseDuration, reply.Auth.Renewable)
	}
	return token, nil
}

// dead tells, after a 403, a token that is gone from one that lacks a right.
func (c *client) dead(ctx context.Context, token Token) bool {
	_, err := c.as(token.Value).Auth().Token().LookupSelfWithContext(ctx)
	status, words := answer(err)
	return status == http.StatusForbidden &&
		(!token.Blind || token.Term.Over(time.Now()) || strings.Contains(words, "invalid token"))
}

func integer(field any) int64 {
	number, _ := field.(json.Number)
	n, _ := number.Int64()
	return n
}
