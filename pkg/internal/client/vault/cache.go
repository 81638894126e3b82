package vault

import (
	"crypto/rand"
	"time"

	"github.com/hashicorp/vault/api"
)

// The cache of Vault Proxy and Vault Agent answers a request that it has seen before with the earlier token, lease or
// renewal. It compares the headers too, so a random one takes a request past it.
const requestHeader = "X-Allotment-Request"

// as returns a client whose every request is answered by Vault itself.
func (c *client) as(token string) *api.Client {
	return c.api.WithRequestCallbacks(func(r *api.Request) {
		r.ClientToken = token
		r.Headers.Set(requestHeader, rand.Text())
	})
}

// A request is one call of Vault's client.
type request func(*api.Client) (*api.Secret, error)

// renew returns Vault's answer to a renewal. If a cache has done the renewing, it returns the present term instead.
//
// A cache goes on repeating each renewal that it has passed on, so we must not take all of ours past it. But its
// answer is an old one, which hides that the maximum TTL is near. So only a look-up counts then.
func (c *client) renew(token string, term Term, renewal, lookUp request) (reply *api.Secret, kept *Term, err error) {
	var cached bool
	reply, err = renewal(c.api.
		WithRequestCallbacks(func(r *api.Request) { r.ClientToken = token }).
		WithResponseCallbacks(func(r *api.Response) { cached = r.Header.Get("X-Cache") == "HIT" }))
	if !cached {
		return reply, nil, err
	}
	asked := time.Now()
	if found, err := lookUp(c.as(token)); err == nil && found != nil {
		term.Expires, term.Stalled = asked.UTC().Add(time.Duration(integer(found.Data["ttl"]))*time.Second), false
		// Vault rounds the time that is left to whole seconds.
		if !term.isDue(asked.Add(time.Second)) {
			return nil, &term, nil
		}
	}
	reply, err = renewal(c.as(token))
	return reply, nil, err
}
