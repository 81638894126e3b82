package vault

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// By default, Vault locks an AppRole for all of its clients after five failed logins, and starts
// counting anew only once 15 minutes have passed without one.
const (
	holdBack = 16 * time.Minute
	// After maxRefusals, a user's request to try again is ignored. That leaves room for a login with a corrected ID.
	maxRefusals = 3
)

// lockoutGuard keeps the secret IDs that Vault has refused from being sent again soon. All sessions
// share one, because Vault counts failures by role. The zero value is ready for use.
type lockoutGuard struct {
	lock  sync.Mutex
	roles map[roleKey]*roleHistory
}

type roleKey struct{ address, namespace, mount, roleID string }

type roleHistory struct {
	// lock is held across a login, so that sessions with the same wrong ID do not all send it.
	lock *semaphore.Weighted
	// refusals counts the refused logins. It starts again once holdBack has passed without any.
	refusals    int
	lastRefusal time.Time
	// refused is keyed by the digest of the secret ID.
	refused map[[sha256.Size]byte]refusal
}

type refusal struct {
	failure error
	// requests are the values of Credentials.Request that have had their try.
	requests []string
}

func (g *lockoutGuard) historyOf(key roleKey) *roleHistory {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.roles == nil {
		g.roles = map[roleKey]*roleHistory{}
	}
	if g.roles[key] == nil {
		g.roles[key] = &roleHistory{lock: semaphore.NewWeighted(1), refused: map[[sha256.Size]byte]refusal{}}
	}
	return g.roles[key]
}

// logIn calls send, unless the secret ID is held back. It then returns the failure from before.
func (g *lockoutGuard) logIn(ctx context.Context, e Endpoint, creds Credentials, send func() error) error {
	role := g.historyOf(roleKey{e.Address, e.Namespace, creds.Mount, creds.RoleID})
	if err := role.lock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer role.lock.Release(1)

	if time.Since(role.lastRefusal) >= holdBack {
		role.refusals = 0
	}
	id := sha256.Sum256([]byte(creds.Secret))
	before, known := role.refused[id]
	requested := creds.Request != "" && !slices.Contains(before.requests, creds.Request) && role.refusals < maxRefusals
	if known && role.refusals > 0 && !requested {
		return before.failure
	}

	err := send()
	switch v := decide(appRoleLogin, err); {
	case err == nil:
		delete(role.refused, id)
	case v.finding == refusedID:
		role.refusals++
		role.lastRefusal = time.Now()
		if requested {
			before.requests = append(before.requests, creds.Request)
		}
		role.refused[id] = refusal{err, before.requests}
	}
	return err
}
