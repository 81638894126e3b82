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
	vault *vault.Connector

	lock sync.Mutex
	open map[sessionKey]*vault.Session
	// keys has, by a VaultSecret's name, the key of its session.
	keys map[string]sessionKey
}

// use returns the session for a key, and releases any other session that the VaultSecret had before.
func (s *sessions) use(ctx context.Context, name string, key sessionKey) (*vault.Session, error) {
	s.lock.Lock()
	before, known := s.keys[name]
	s.lock.Unlock()
	if known && before != key {
		s.release(ctx, name)
	}

	s.lock.Lock()
	defer s.lock.Unlock()
	if s.open == nil {
		s.open, s.keys = map[sessionKey]*vault.Session{}, map[string]sessionKey{}
	}
	if s.open[key] == nil {
		session, err := s.vault.NewSession(key.endpoint)
		if err != nil {
			return nil, err
		}
		s.open[key] = session
	}
	s.keys[name] = key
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
	s.lock.Lock()
	defer s.lock.Unlock()
	key := s.keys[name]
	delete(s.keys, name)
	for _, other := range s.keys {
		if other == key {
			return nil
		}
	}
	session := s.open[key]
	delete(s.open, key)
	return session
}

func (s *sessions) closeAll(ctx context.Context) {
	s.lock.Lock()
	defer s.lock.Unlock()
	var closing sync.WaitGroup
	for _, session := range s.open {
		closing.Go(func() { session.Close(ctx) })
	}
	closing.Wait()
	s.open, s.keys = nil, nil
}
