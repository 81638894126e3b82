package vault

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/vault/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Token is a Vault token and what is known of its life.
type Token struct {
	Value string `json:"value"`
	Term  Term   `json:"term"`
	// Blind means that the token may not look itself up, so a 403 there says nothing of its health.
	Blind bool `json:"blind,omitempty"`
	// UpkeepErr says why the last look-up or renewal failed, if it is to be tried again. The token may still be good.
	UpkeepErr error `json:"-"`
}

func (c *client) login(ctx context.Context, guard *lockoutGuard, creds Credentials, fields map[string]any) (Token, error) {
	var reply *api.Secret
	asked, path := time.Now(), "auth/"+creds.Mount
	send := func() (err error) {
		reply, err = c.as("").Logical().WriteWithContext(ctx, path+"/login", fields)
		return err
	}
	var err error
	method := kubernetesLogin
	if creds.RoleID != "" {
		method = appRoleLogin
		err = guard.logIn(ctx, c.Endpoint, creds, send)
	} else {
		err = send()
	}
	switch {
	case err != nil:
		return Token{}, c.explain(method, err, fmt.Sprintf("log in at %q", path))
	case reply == nil || reply.Auth == nil || reply.Auth.ClientToken == "":
		return Token{}, Failf(v1alpha1.ReasonVaultLoginFailed, "the login at %q gave no token", path)
	}
	c.count(LoggedIn)
	token := Token{Value: reply.Auth.ClientToken, Term: newTerm(asked, reply.Auth.LeaseDuration, reply.Auth.Renewable)}
	_, err = c.as(token.Value).Auth().Token().LookupSelfWithContext(ctx)
	token.Blind = decide(tokenLookup, err).finding == hidden
	return token, nil
}

// inspect learns the life of a token that somebody else made.
func (c *client) inspect(ctx context.Context, value string) Token {
	asked := time.Now()
	reply, err := c.as(value).Auth().Token().LookupSelfWithContext(ctx)
	if err == nil && reply == nil {
		err = errNoContent
	}
	token := Token{Value: value}
	switch {
	case decide(tokenLookup, err).finding == hidden:
		// It may lack the default policy and still be good for the read.
		token.Blind = true
	case err != nil:
		token.UpkeepErr = c.explain(tokenLookup, err, "look the token up")
	case integer(reply.Data["ttl"]) > 0 || reply.Data["expire_time"] != nil:
		// A token in its last second has a ttl of 0, as has a token that never ends.
		left := max(integer(reply.Data["ttl"]), 1)
		renewable, _ := reply.Data["renewable"].(bool)
		token.Term = newTerm(asked, int(left), renewable)
		token.Term.Seconds = int(max(left, integer(reply.Data["creation_ttl"])))
	}
	return token
}

// renewToken returns the token as it is after a renewal, whether or not that succeeded.
func (c *client) renewToken(ctx context.Context, token Token) Token {
	asked := time.Now()
	reply, kept, err := c.renew(token.Value, token.Term,
		func(v *api.Client) (*api.Secret, error) {
			return v.Auth().Token().RenewSelfWithContext(ctx, token.Term.Seconds)
		},
		func(v *api.Client) (*api.Secret, error) { return v.Auth().Token().LookupSelfWithContext(ctx) })
	token.UpkeepErr = nil
	if kept != nil {
		token.Term = *kept
		return token
	}
	if err == nil && (reply == nil || reply.Auth == nil) {
		err = errNoContent
	}
	if err != nil {
		token.Term = token.Term.unrenewed(decide(tokenRenewal, err), time.Now())
		if !token.Term.Final {
			token.UpkeepErr = c.explain(tokenRenewal, err, "renew the token")
		}
		return token
	}
	c.count(TokenRenewed)
	// A periodic token gets its role's present period, whatever it asks for. Only Vault's warning
	// tells a grant that the maximum TTL has cut short from a period that has been lowered.
	capped := slices.ContainsFunc(reply.Warnings, func(warning string) bool { return strings.Contains(warning, "TTL value is capped") })
	if !capped && reply.Auth.LeaseDuration > 0 {
		token.Term.Seconds = reply.Auth.LeaseDuration
	}
	token.Term = token.Term.extended(asked, reply.Auth.LeaseDuration, reply.Auth.Renewable)
	return token
}

// isTokenGone tells, after a 403, a token that is gone from a token that lacks a right.
func (c *client) isTokenGone(ctx context.Context, token Token) bool {
	_, err := c.as(token.Value).Auth().Token().LookupSelfWithContext(ctx)
	return decide(tokenLookup, err).finding == hidden &&
		(!token.Blind || token.Term.Over(time.Now()) || strings.Contains(answerIn(err).words, "invalid token"))
}

func integer(field any) int64 {
	number, _ := field.(json.Number)
	n, _ := number.Int64()
	return n
}
