package cache

import (
	"context"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// refillEvery spaces the lists of namespaces that were over the limit and may now fit.
	refillEvery = 3 * time.Second
	// Urgent objects may exceed the limit by 1/reserveShare of it, so that other objects cannot crowd them out.
	reserveShare = 4
	// recheckEvery is how often overflowed namespaces are listed for objects that have become urgent without changing.
	recheckEvery = 30 * time.Second
)

// Limit bounds what a store keeps for a group of namespaces. Objects that do not fit are left out
// as if they did not exist, and their namespace is Overflowed until all of its objects fit again.
type Limit struct {
	Bytes   int
	GroupOf func(namespace string) string
	// Changed is called, without the lock, when a namespace begins or ceases to be Overflowed.
	Changed func(namespace string)
}

// cost is what an object counts towards the limit.
type cost struct {
	bytes  int
	urgent bool
}

func (s *Store[T, V]) costOf(key Key, value V, bytes int) cost {
	return cost{bytes, bytes > 0 && s.Urgent != nil && s.Urgent(key, value)}
}

// fits says whether there is room for an object in a group whose other objects take this many bytes.
func (l *Limit) fits(others int, c cost) bool {
	most := l.Bytes
	if c.urgent {
		most += l.Bytes / reserveShare
	}
	return c.bytes == 0 || others+c.bytes <= most
}

func (s *Store[T, V]) omits(obj T) bool { return s.Omit != nil && s.Omit(obj) }

// usage is the store's bookkeeping for its Limit. The store's lock guards it.
type usage struct {
	// sizes has the bytes of each object that counts towards the limit, and used has their sum for each group.
	sizes map[Key]int
	used  map[string]int
	// overflowed has the namespaces with objects that were left out, by group.
	overflowed index.Sets[string, string]
	// mayFit has the overflowed namespaces that should be listed again, because their group may have room by now.
	mayFit sets.Set[string]
	// refilling is the namespace that is being listed again, if any.
	refilling string
	// overflowChanged has the namespaces that are still to be passed to Limit.Changed.
	overflowChanged []string
}

func newUsage() usage {
	return usage{sizes: map[Key]int{}, used: map[string]int{}, overflowed: index.Sets[string, string]{}, mayFit: sets.Set[string]{}}
}

// Overflowed says whether the store has left out objects of a namespace. If a group has the same name as the namespace,
// the answer covers all namespaces of that group.
func (s *Store[T, V]) Overflowed(namespace string) (overflowed bool) {
	s.Lock.Read(func() { overflowed = s.isOverflowed(namespace) || len(s.overflowed[namespace]) > 0 })
	return overflowed
}

func (s *Store[T, V]) isOverflowed(namespace string) bool {
	return len(s.overflowed) > 0 && s.overflowed[s.Limit.GroupOf(namespace)].Has(namespace)
}

func (s *Store[T, V]) setOverflowed(namespace string, overflowed bool) {
	if overflowed == s.isOverflowed(namespace) {
		return
	}
	s.overflowChanged = append(s.overflowChanged, namespace)
	if overflowed {
		s.overflowed.Insert(s.Limit.GroupOf(namespace), namespace)
	} else {
		s.overflowed.Delete(s.Limit.GroupOf(namespace), namespace)
	}
}

// setWithinLimit stores a value if it fits into its group, and otherwise marks its namespace as overflowed.
func (s *Store[T, V]) setWithinLimit(key Key, value V, c cost) {
	bytes := c.bytes
	if s.Limit == nil || bytes+s.sizes[key] == 0 {
		s.insert(key, value)
		return
	}
	group, before := s.Limit.GroupOf(key.Namespace), s.sizes[key]
	if !s.Limit.fits(s.used[group]-before, c) {
		// An older version must not stay in the store, because readers would take it for the present version.
		if s.versionOf(key) != "" {
			s.charge(key, 0)
			s.remove(key)
		}
		s.setOverflowed(key.Namespace, true)
		s.repeatRefill(key.Namespace)
		return
	}
	// A smaller object makes room. An object that seems new may have been left out until it shrank, and its namespace
	// may have no other object that is left out.
	if bytes < before || before == 0 {
		s.retryOverflowed(key.Namespace)
	}
	s.charge(key, bytes)
	s.insert(key, value)
}

func (s *Store[T, V]) deleteAndFreeRoom(key Key) {
	if s.sizes[key] > 0 {
		s.charge(key, 0)
		s.retryOverflowed(key.Namespace)
	}
	s.repeatRefill(key.Namespace)
	s.remove(key)
}

// repeatRefill is for a change that leaves no version of the object in the store. A list of the namespace that is under
// way cannot tell that it is older than such a change, so another list must follow.
func (s *Store[T, V]) repeatRefill(namespace string) {
	if namespace == s.refilling {
		s.retryOverflowed(namespace)
	}
}

// charge sets how many bytes an object counts towards its group's limit.
func (s *Store[T, V]) charge(key Key, bytes int) {
	group := s.Limit.GroupOf(key.Namespace)
	s.used[group] += bytes - s.sizes[key]
	s.sizes[key] = bytes
	if bytes == 0 {
		delete(s.sizes, key)
	}
	if s.used[group] == 0 {
		delete(s.used, group)
	}
}

// retryOverflowed has the overflowed namespaces of a namespace's group listed again.
func (s *Store[T, V]) retryOverflowed(namespace string) {
	if len(s.overflowed) == 0 {
		return
	}
	for overflowed := range s.overflowed[s.Limit.GroupOf(namespace)] {
		s.mayFit.Insert(overflowed)
		s.refill.Send()
	}
}

// retryAllOverflowed has every overflowed namespace listed again.
func (s *Store[T, V]) retryAllOverflowed() {
	for _, namespaces := range s.overflowed {
		maps.Copy(s.mayFit, namespaces)
		s.refill.Send()
	}
}

func (s *Store[T, V]) runRechecks(ctx context.Context) {
	for schedule.Sleep(ctx, recheckEvery) {
		s.write(s.retryAllOverflowed)
	}
}

// runRefills lists the namespaces in mayFit again, one at a time.
func (s *Store[T, V]) runRefills(ctx context.Context) {
	for s.refill.Await(ctx) && schedule.Sleep(ctx, refillEvery) {
		var due sets.Set[string]
		s.Lock.Read(func() { due = s.mayFit.Clone() })
		for namespace := range due {
			s.write(func() {
				s.mayFit.Delete(namespace)
				s.refilling = namespace
			})
			err := s.reload(ctx, reloadScope{namespace: namespace})
			s.write(func() {
				s.refilling = ""
				if err != nil {
					s.retryOverflowed(namespace)
				}
			})
		}
	}
}
