package cache

import (
	"maps"
	"slices"
	"unique"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/index"
)

// Table has the values of one resource, by namespace and then by name.
type Table[V any] = map[string]map[string]V

// Get returns the value of one object, if the object exists. The caller must not change it.
func (s *Store[T, V]) Get(key Key) (value V, exists bool) {
	s.Lock.Read(func() { value, exists = s.Table[key.Namespace][key.Name] })
	return value, exists
}

// Keys returns the keys of a namespace's objects, or of all objects for metav1.NamespaceAll. They are sorted by name
// within each namespace.
func (s *Store[T, V]) Keys(namespace string) (keys []Key) {
	s.Lock.Read(func() {
		namespaces := []string{namespace}
		if namespace == metav1.NamespaceAll {
			namespaces = slices.Collect(maps.Keys(s.Table))
		}
		for _, namespace := range namespaces {
			for _, name := range slices.Sorted(maps.Keys(s.Table[namespace])) {
				keys = append(keys, Key{Namespace: namespace, Name: name})
			}
		}
	})
	return keys
}

// Clear deletes every value. It is for a store that has been stopped because its resource is no longer served.
func (s *Store[T, V]) Clear() {
	s.write(func() {
		for key := range s.versions {
			s.remove(key)
		}
	})
}

// write calls change with the lock held, and then tells the listeners what it has changed.
func (s *Store[T, V]) write(change func()) {
	var changed []Key
	var toggled []string
	s.Lock.Write(func() {
		change()
		changed, s.changed = s.changed, nil
		toggled, s.overflowChanged = s.overflowChanged, nil
	})
	for _, key := range changed {
		s.Changed(key)
	}
	for _, namespace := range toggled {
		s.Limit.Changed(namespace)
	}
}

// The rest of this file must be called with the lock held.

// versionOf is empty for an object that the store does not have.
func (s *Store[T, V]) versionOf(key Key) string {
	if value, exists := s.Table[key.Namespace][key.Name]; exists {
		return s.Version(value)
	}
	return ""
}

func (s *Store[T, V]) versions(yield func(Key, string) bool) {
	for namespace, values := range s.Table {
		for name, value := range values {
			if !yield(Key{Namespace: namespace, Name: name}, s.Version(value)) {
				return
			}
		}
	}
}

func (s *Store[T, V]) insert(key Key, value V) {
	// Thousands of namespaces have an object of the same name, so they share one string for it.
	key.Name = unique.Make(key.Name).Value()
	before := s.Table[key.Namespace][key.Name]
	index.Put(s.Table, key.Namespace, key.Name, value)
	s.report(key, before, value)
}

func (s *Store[T, V]) remove(key Key) {
	var none V
	before := s.Table[key.Namespace][key.Name]
	index.Delete(s.Table, key.Namespace, key.Name)
	s.report(key, before, none)
}

func (s *Store[T, V]) report(key Key, before, after V) {
	if s.Apply != nil {
		s.Apply(key, before, after)
	}
	if s.Changed != nil {
		s.changed = append(s.changed, key)
	}
}
