package cache

import (
	"context"
	"maps"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"
)

// reload says what to read again.
type reload struct {
	// namespace is empty for all.
	namespace string
	// everything says that even objects whose version is unchanged are taken from the list.
	everything bool
}

// listed is one object of a list.
type listed[V any] struct {
	version string
	// fresh is false, and value is not set, if the store had this version when the list began.
	fresh bool
	value V
	cost
}

// snapshot is a whole list, and what the store had when it began.
type snapshot[V any] struct {
	version string
	items   map[Key]listed[V]
	// cut has the namespaces with objects that were left out of items, because they could not fit.
	cut    sets.Set[string]
	before map[Key]string
}

// reload lists the objects and applies the list in one step, so that no reader sees half of it.
func (s *Store[T, V]) reload(ctx context.Context, r reload) error {
	list := snapshot[V]{items: map[Key]listed[V]{}, cut: sets.Set[string]{}, before: map[Key]string{}}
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
	if err := s.read(ctx, r, &list); err != nil {
		return err
	}
	restored := Newer(highest, list.version)
	if restored && (r.namespace != "" || !r.everything) {
		return s.reload(ctx, reload{everything: true})
	}
	again := false
	s.write(func() {
		switch {
		case restores != s.restores:
			again = true
		case restored:
			s.restores, s.lastVersion, s.highestVersion, s.forgotten = s.restores+1, "", "", forgotten{}
			clear(list.before)
			maps.Insert(list.before, s.versions)
			s.apply(r, list)
		case r.namespace != "" || !Newer(s.lastVersion, list.version):
			s.apply(r, list)
		default:
			// The watch or another list has overtaken this one, which would bring deleted objects back.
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

func (r reload) covers(namespace string) bool { return r.namespace == "" || r.namespace == namespace }

// read transforms each object as its page arrives, so that whole objects are never in memory together.
func (s *Store[T, V]) read(ctx context.Context, r reload, list *snapshot[V]) (err error) {
	taken := map[string]int{}
	list.version, err = s.Client.Each(ctx, r.namespace, s.Selector, func(obj T) {
		if s.omits(obj) {
			return
		}
		key := KeyOf(obj)
		item := listed[V]{version: obj.GetResourceVersion()}
		if item.fresh = r.everything || list.before[key] != item.version; item.fresh {
			value, bytes := s.Transform(obj)
			item.value, item.cost = value, s.costOf(key, value, bytes)
		}
		if s.Limit != nil && item.bytes > 0 {
			group := s.Limit.GroupOf(key.Namespace)
			if !s.Limit.fits(taken[group], item.cost) {
				list.cut.Insert(key.Namespace)
				return
			}
			taken[group] += item.bytes
		}
		list.items[key] = item
	})
	return err
}

// apply keeps only those entries of the store that changed during the list and are newer than it.
func (s *Store[T, V]) apply(r reload, list snapshot[V]) {
	outdated := func(key Key, have string) bool { return have == list.before[key] || !Newer(have, list.version) }
	// An object that went during a namespace's list is still in that list. It takes another round.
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
		if _, exists := list.items[key]; !exists && r.covers(key.Namespace) && outdated(key, have) {
			gone = append(gone, key)
		}
	}
	due := s.mayFit.Clone()
	for _, key := range gone {
		s.delete(key)
	}
	for key, item := range list.items {
		if s.forgotten.covers(key, item.version) {
			continue
		}
		if have := s.versionOf(key); item.fresh && (r.everything || have != item.version) && outdated(key, have) {
			s.set(key, item.value, item.cost)
		}
	}
	// What this list has changed is no reason to list again.
	s.mayFit = due
	for namespace := range list.cut {
		s.setOverflowed(namespace, true)
	}
	if r.namespace == "" {
		s.advance(list.version)
	}
}
