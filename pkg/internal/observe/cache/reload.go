package cache

import (
	"context"
	"maps"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"
)

// reloadScope says what to read again.
type reloadScope struct {
	// namespace is empty for all namespaces.
	namespace string
	// everything says that even objects whose version is unchanged are taken from the list.
	everything bool
}

// listedObject is one object of a list.
type listedObject[V any] struct {
	version string
	// fresh is false, and value is not set, if the store had this version when the list began.
	fresh bool
	value V
	cost
}

// listResult is a whole list, together with what the store had when the list began.
type listResult[V any] struct {
	version string
	items   map[Key]listedObject[V]
	// overflowed has the namespaces with objects that were left out of items, because they could not fit.
	overflowed sets.Set[string]
	// before has the version of each object that the store had.
	before map[Key]string
}

// reload lists the objects and applies the list in one step, so that no reader sees half of it.
func (s *Store[T, V]) reload(ctx context.Context, r reloadScope) error {
	list := listResult[V]{items: map[Key]listedObject[V]{}, overflowed: sets.Set[string]{}, before: map[Key]string{}}
	var highest string
	var restores int
	s.Lock.Read(func() {
		highest, restores = s.highestVersion, s.restores
		for key, version := range s.versions {
			if r.covers(key.Namespace) {
				list.before[key] = version
			}
		}
	})
	if err := s.readList(ctx, r, &list); err != nil {
		return err
	}
	restored := Newer(highest, list.version)
	// After a restore no version can be trusted, so every object must be read again.
	readEverything := r.namespace == "" && r.everything
	if restored && !readEverything {
		return s.reload(ctx, reloadScope{everything: true})
	}
	again := false
	s.write(func() {
		switch {
		case restores != s.restores:
			again = true
		case restored:
			s.restores++
			s.lastVersion, s.highestVersion = "", ""
			s.tombstones = tombstones{}
			clear(list.before)
			maps.Insert(list.before, s.versions)
			s.applyList(r, list)
		case r.namespace != "" || !Newer(s.lastVersion, list.version):
			s.applyList(r, list)
		default:
			// The watch or another list has overtaken this list. Applying it would bring deleted objects back.
			again = r.everything
		}
	})
	if again {
		return s.reload(ctx, r)
	}
	if restored {
		logr.FromContextOrDiscard(ctx).Info("The server has gone back in time, as after a restore of etcd; all was loaded again",
			"resource", s.Client.GroupResource().String())
	}
	return nil
}

func (r reloadScope) covers(namespace string) bool {
	return r.namespace == "" || r.namespace == namespace
}

// readList transforms each object as its page arrives, so that only one page of whole objects is in memory.
func (s *Store[T, V]) readList(ctx context.Context, r reloadScope, list *listResult[V]) (err error) {
	taken := map[string]int{}
	list.version, err = s.Client.Each(ctx, r.namespace, s.Selector, func(obj T) {
		s.noteItem()
		if s.omits(obj) {
			return
		}
		key := KeyOf(obj)
		item := listedObject[V]{version: obj.GetResourceVersion()}
		item.fresh = r.everything || list.before[key] != item.version
		if item.fresh {
			value, bytes := s.Transform(obj)
			item.value, item.cost = value, s.costOf(key, value, bytes)
		}
		if s.Limit != nil && item.bytes > 0 {
			group := s.Limit.GroupOf(key.Namespace)
			if !s.Limit.fits(taken[group], item.cost) {
				list.overflowed.Insert(key.Namespace)
				return
			}
			taken[group] += item.bytes
		}
		list.items[key] = item
	})
	return err
}

// applyList makes the store match a list. It spares the entries that changed during the list and are newer than it.
func (s *Store[T, V]) applyList(r reloadScope, list listResult[V]) {
	outdated := func(key Key, have string) bool { return have == list.before[key] || !Newer(have, list.version) }
	// If an object was deleted while its namespace was being listed, the list still has it. The namespace then stays
	// overflowed until it has been listed once more.
	interrupted := s.mayFit.Has(r.namespace)
	for _, namespaces := range s.overflowed {
		for namespace := range namespaces {
			if r.covers(namespace) && !interrupted {
				s.setOverflowed(namespace, false)
			}
		}
	}
	var gone []Key
	for key, have := range s.versions {
		_, inList := list.items[key]
		missing := r.covers(key.Namespace) && !inList
		if missing && outdated(key, have) {
			gone = append(gone, key)
		}
	}
	due := s.mayFit.Clone()
	for _, key := range gone {
		s.deleteAndFreeRoom(key)
	}
	for key, item := range list.items {
		if s.tombstones.covers(key, item.version) {
			continue
		}
		have := s.versionOf(key)
		hasNewValue := item.fresh && (r.everything || have != item.version)
		if hasNewValue && outdated(key, have) {
			s.setWithinLimit(key, item.value, item.cost)
		}
	}
	// The deletions and writes above may have asked for refills. This list has already taken them into account.
	s.mayFit = due
	for namespace := range list.overflowed {
		s.setOverflowed(namespace, true)
	}
	if r.namespace == "" {
		s.advance(list.version)
	}
}
