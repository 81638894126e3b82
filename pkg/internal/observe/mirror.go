package observe

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
)

// Mirror caches every object of a kind that planning does not need: Subtenants and Deliveries.
// The objects that it returns must not be changed.
type Mirror[T kinds.Object] struct {
	lock  sync.RWMutex
	items map[string]map[string]T
	feed  *feed[T]
}

// StartMirror loads a mirror, which stays current until ctx ends; it is nil if that comes first.
// changed must not block or use the mirror.
func StartMirror[T kinds.Object](ctx context.Context, resource *kube.Resource[T], changed func(namespace, name string)) *Mirror[T] {
	m := &Mirror[T]{items: map[string]map[string]T{}}
	m.feed = &feed[T]{resource: resource, lock: &m.lock, table: table[T]{
		read: func(obj T) func() {
			obj.SetManagedFields(nil)
			return func() {
				if m.items[obj.GetNamespace()] == nil {
					m.items[obj.GetNamespace()] = map[string]T{}
				}
				m.items[obj.GetNamespace()][obj.GetName()] = obj
				changed(obj.GetNamespace(), obj.GetName())
			}
		},
		remove: func(k key) {
			if delete(m.items[k.Namespace], k.Name); len(m.items[k.Namespace]) == 0 {
				delete(m.items, k.Namespace)
			}
			changed(k.Namespace, k.Name)
		},
		index: byNamespace(m.items, T.GetResourceVersion),
	}}
	if !Retry(ctx, "Cannot read the cluster", func() error { return m.feed.load(ctx) }) {
		return nil
	}
	go m.feed.run(ctx)
	return m
}

// Get returns one object, if it exists.
func (m *Mirror[T]) Get(namespace, name string) (T, bool) {
	m.lock.RLock()
	defer m.lock.RUnlock()
	obj, ok := m.items[namespace][name]
	return obj, ok
}

// Names returns the names of a namespace's objects, sorted.
func (m *Mirror[T]) Names(namespace string) []string {
	m.lock.RLock()
	defer m.lock.RUnlock()
	return slices.Sorted(maps.Keys(m.items[namespace]))
}

// Wrote takes in the reply to a write, ahead of the watch.
func (m *Mirror[T]) Wrote(obj T) { m.feed.offer(obj) }

// Deleted drops an object, ahead of the watch.
func (m *Mirror[T]) Deleted(obj T) {
	id := kube.IdentityOf(obj)
	m.feed.forget(id.NamespacedName, id.Version)
}

// Reread asks the server for an object, and corrects the mirror.
func (m *Mirror[T]) Reread(ctx context.Context, namespace, name string) (obj T, exists bool, err error) {
	k := key{Namespace: namespace, Name: name}
	m.lock.RLock()
	known := m.feed.version(k)
	m.lock.RUnlock()
	return m.feed.reread(ctx, k, known)
}
