package vaultsecret

import (
	"context"
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
)

// sessionKey is equal for the VaultSecrets that can share a login.
type sessionKey struct {
	endpoint vault.Endpoint
	identity string
}

// sessions keeps each login for as long as a VaultSecret uses it.
type sessions struct {
	mu    sync.Mutex
	open  map[sessionKey]*vault.Session
	users map[string]sessionKey
	guard vault.LockoutGuard
}

// use returns the session for a key, and releases the one that the VaultSecret had before, if that is another.
func (s *sessions) use(ctx context.Context, name string, key sessionKey) (*vault.Session, error) {
	s.mu.Lock()
	before, known := s.users[name]
	s.mu.Unlock()
	if known && before != key {
		s.release(ctx, name)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == nil {
		s.open, s.users = map[sessionKey]*vault.Session{}, map[string]sessionKey{}
	}
	if s.open[key] == nil {
		session, err := vault.NewSession(key.endpoint, &s.guard)
		if err != nil {
			return nil, err
		}
		s.open[key] = session
	}
	s.users[name] = key
	return s.open[key], nil
}

func (s *sessions) release(ctx context.Context, name string) {
	if session := s.takeIfLast(name); session != nil {
		ctx, cancel := context.WithTimeout(ctx, cleanupTimeout)
		defer cancel()
		session.Close(ctx)
	}
}

func (s *sessions) takeIfLast(name string) *vault.Session {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := s.users[name]
	delete(s.users, name)
	for _, other := range s.users {
		if other == key {
			return nil
		}
	}
	session := s.open[key]
	delete(s.open, key)
	return session
}

func (s *sessions) closeAll(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var closing sync.WaitGroup
	for _, session := range s.open {
		closing.Go(func() { session.Close(ctx) })
	}
	closing.Wait()
	s.open, s.users = nil, nil
}
