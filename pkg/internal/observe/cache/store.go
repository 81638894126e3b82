// Package cache keeps a local copy of one resource. It does what an informer does, and four things more. It takes in
// the replies to our own writes, it can be made to catch up with the server on demand, it bounds its memory, and it
// says when its watch is unhealthy.
//
// Start with Config and Store in store.go, and then read Run in watch.go. catchup.go and reload.go make the lists, and
// limit.go bounds the memory.
package cache

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Key is an object's namespace and name.
type Key = types.NamespacedName

// Object is any Kubernetes object.
type Object interface {
	metav1.Object
	runtime.Object
}

// Client reads one resource. Its lists must be consistent, that is, as new as the moment of the call.
type Client[T Object] interface {
	GroupResource() schema.GroupResource
	Get(ctx context.Context, namespace, name string) (T, error)
	Each(ctx context.Context, namespace, selector string, visit func(T)) (version string, err error)
	EachMetadata(ctx context.Context, selector string, visit func(metav1.Object)) (version string, err error)
	ListMetadata(ctx context.Context, options metav1.ListOptions) (*metav1.PartialObjectMetadataList, error)
	// RecentVersion is a cheap guess at the server's resourceVersion. It may be too low, but never too high.
	RecentVersion(ctx context.Context) (string, error)
	Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error)
}

// Lock guards a store. Several stores may share one, so that a reader sees all of them at the same moment.
type Lock interface {
	Read(func())
	Write(func())
}

// Config says what a store keeps. Only Client, Transform and Version are required.
type Config[T Object, V any] struct {
	Client   Client[T]
	Selector string
	// Transform reduces an object to the value that the store keeps, and says how many bytes that value counts towards
	// Limit. It is called without the lock.
	Transform func(T) (value V, bytes int)
	// Version returns the resourceVersion of the object from which a value was made.
	Version func(V) string

	// Changed, if set, is called without the lock for each object that is added, changed or deleted.
	Changed func(Key)
	// Apply, if set, lets the store's owner keep indexes of the values. It is called within Lock.Write, so such an
	// owner should also set Lock. before is the zero value for a new object, and after is for a deleted object.
	Apply func(key Key, before, after V)
	Lock  Lock
	// Table is where the store keeps the values. An owner sets it in order to read the values within Lock without
	// keeping a second map, or to have a new store take over from an earlier store.
	Table Table[V]

	// Limit is nil for a resource that only administrators can write.
	Limit *Limit
	// Omit, if set, picks the objects that need no more work. Lists and the watch treat them as deleted, so any number
	// may exist. Put still stores them, so that an older version cannot come back before the watch has caught up.
	Omit func(T) bool
	// Urgent, if set, picks the values that must be dealt with even if their group is at its limit; see reserveShare.
	// It is called without the lock.
	Urgent func(Key, V) bool
	// Refetch is for custom resources, which can read differently after their CRD has changed
	// although their versions are the same. All objects are then read again after every interruption. It also suits a
	// store that omits most objects, whose comparison with a list would always fail.
	Refetch bool
}

// Store keeps the values of one resource current.
type Store[T Object, V any] struct {
	Config[T, V]
	health
	refill, relist schedule.Signal

	// The rest is guarded by Lock.

	// lastVersion is the resourceVersion up to which the store has every change.
	lastVersion string
	// highestVersion is the highest resourceVersion that the store has seen. A server that reports a lower version has
	// been restored from a backup.
	highestVersion string
	// restores counts the restores noticed so far, so that a list or event from before a restore is not applied after
	// it.
	restores   int
	tombstones tombstones
	// changed has the keys that are still to be passed to Changed.
	changed []Key
	usage
}

// New returns a store that is empty until it is Run.
func New[T Object, V any](config Config[T, V]) *Store[T, V] {
	if config.Lock == nil {
		config.Lock = NewGuard[Key](nil)
	}
	if config.Table == nil {
		config.Table = Table[V]{}
	}
	s := &Store[T, V]{Config: config, refill: schedule.NewSignal(), relist: schedule.NewSignal(), usage: newUsage()}
	s.init()
	return s
}

// Newer compares two resourceVersions of one resource. Every version is newer than the empty one.
func Newer(version, than string) bool {
	if than == "" {
		return version != ""
	}
	order, err := resourceversion.CompareResourceVersion(version, than)
	return err == nil && order > 0
}

// KeyOf returns an object's key.
func KeyOf(obj metav1.Object) Key { return Key{Namespace: obj.GetNamespace(), Name: obj.GetName()} }

// Put stores the reply to a write or a read without waiting for the watch. It does nothing if the store already has
// that version or a later state.
func (s *Store[T, V]) Put(obj T) {
	if s.Lacks(obj) {
		value, bytes := s.Transform(obj)
		s.PutValue(obj, value, bytes)
	}
}

// PutValue is Put for a caller that has transformed the object itself.
func (s *Store[T, V]) PutValue(obj metav1.Object, value V, bytes int) {
	cost := s.costOf(KeyOf(obj), value, bytes)
	s.write(func() {
		if s.lacks(obj) {
			s.raiseHighestVersion(obj.GetResourceVersion())
			s.setWithinLimit(KeyOf(obj), value, cost)
		}
	})
}

// Assume returns the value that the store has for a key, after storing this one if it has none. Any list or event
// replaces or removes such a value, if its version is older than the server's.
func (s *Store[T, V]) Assume(key Key, value V) (present V) {
	s.write(func() {
		if s.versionOf(key) == "" {
			s.insert(key, value)
		}
		present = s.Table[key.Namespace][key.Name]
	})
	return present
}

// Lacks says whether the store has yet to learn of this version of an object, or of a later state.
func (s *Store[T, V]) Lacks(obj metav1.Object) (lacks bool) {
	s.Lock.Read(func() { lacks = s.lacks(obj) })
	return lacks
}

func (s *Store[T, V]) lacks(obj metav1.Object) bool {
	key, version := KeyOf(obj), obj.GetResourceVersion()
	aheadOfStore := Newer(version, s.versionOf(key)) && Newer(version, s.lastVersion)
	return aheadOfStore && !s.tombstones.covers(key, version)
}

func (s *Store[T, V]) raiseHighestVersion(version string) {
	if Newer(version, s.highestVersion) {
		s.highestVersion = version
	}
}

// Forget drops this version of an object, because a write or a read has shown that the object is gone.
func (s *Store[T, V]) Forget(key Key, version string) {
	s.write(func() {
		if version != "" && s.versionOf(key) == version {
			s.deleteAndFreeRoom(key)
			if Newer(version, s.lastVersion) {
				s.tombstones.add(key, version)
			}
		}
	})
}

// Reread asks the server for one object, and corrects the store. It is for a store without a selector.
func (s *Store[T, V]) Reread(ctx context.Context, key Key) (obj T, exists bool, err error) {
	var known string
	s.Lock.Read(func() { known = s.versionOf(key) })
	obj, err = s.Client.Get(ctx, key.Namespace, key.Name)
	if apierrors.IsNotFound(err) {
		s.Forget(key, known)
		return obj, false, nil
	}
	if err == nil {
		s.Put(obj)
	}
	return obj, err == nil, err
}

// advance records that the store has every change up to a version.
func (s *Store[T, V]) advance(version string) {
	s.raiseHighestVersion(version)
	if Newer(version, s.lastVersion) {
		s.lastVersion = version
		s.tombstones.dropAllUpTo(version)
	}
}
