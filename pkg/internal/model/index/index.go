// Package index keeps maps of maps, and drops an inner map once it is empty. Without that, every
// namespace and tenant that ever existed would leave an entry behind.
package index

import "k8s.io/apimachinery/pkg/util/sets"

// Put sets all[outer][inner].
func Put[M ~map[K2]V, K1, K2 comparable, V any](all map[K1]M, outer K1, inner K2, value V) {
	if all[outer] == nil {
		all[outer] = M{}
	}
	all[outer][inner] = value
}

// Delete removes all[outer][inner].
func Delete[M ~map[K2]V, K1, K2 comparable, V any](all map[K1]M, outer K1, inner K2) {
	delete(all[outer], inner)
	if len(all[outer]) == 0 {
		delete(all, outer)
	}
}

// PutOrDelete is Put, or Delete for a nil value.
func PutOrDelete[K1, K2 comparable, V any](all map[K1]map[K2]*V, outer K1, inner K2, value *V) {
	if value == nil {
		Delete(all, outer, inner)
	} else {
		Put(all, outer, inner, value)
	}
}

// Sets maps each key to a set of items.
type Sets[K, V comparable] map[K]sets.Set[V]

// Insert adds an item to a key's set.
func (s Sets[K, V]) Insert(key K, item V) { Put(s, key, item, sets.Empty{}) }

// Delete removes an item from a key's set.
func (s Sets[K, V]) Delete(key K, item V) { Delete(s, key, item) }
