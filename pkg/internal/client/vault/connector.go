package vault

import "golang.org/x/sync/semaphore"

// Success is a kind of request that Vault has granted.
type Success int

// The successes that a Connector counts.
const (
	PathRead Success = iota
	LoggedIn
	TokenRenewed
	LeaseRenewed
	LeaseRevoked
)

// Connector is the way to any number of Vaults. It opens sessions, and looks after leases. A process should have only
// one, because it remembers which secret IDs have been refused.
type Connector struct {
	count   func(Success)
	lockout lockoutGuard
}

// NewConnector returns a connector that calls count for each success.
func NewConnector(count func(Success)) *Connector { return &Connector{count: count} }

// NewSession sends nothing yet.
func (v *Connector) NewSession(e Endpoint) (*Session, error) {
	c, err := newClient(e, v.count)
	if err != nil {
		return nil, err
	}
	return &Session{client: c, guard: &v.lockout, lock: semaphore.NewWeighted(1)}, nil
}

// withClient calls f with a client for a single use.
func (v *Connector) withClient(e Endpoint, f func(*client) error) error {
	c, err := newClient(e, v.count)
	if err != nil {
		return err
	}
	defer c.close()
	return f(c)
}
