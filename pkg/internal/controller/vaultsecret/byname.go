package vaultsecret

import "sync"

// byName is a sync.Map with a value of one type for each VaultSecret in the garden.
type byName[V any] struct{ values sync.Map }

// Load returns the zero value for a name that has none.
func (m *byName[V]) Load(name string) (value V, found bool) {
	stored, found := m.values.Load(name)
	if found {
		value = stored.(V)
	}
	return value, found
}

func (m *byName[V]) Store(name string, value V) { m.values.Store(name, value) }

func (m *byName[V]) Delete(name string) { m.values.Delete(name) }
