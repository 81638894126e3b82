// Package cache keeps a local copy of one resource. It does what an informer does, and four things more.
// It takes in the replies to our own writes, it can be made to catch up with the server on demand, it bounds its
// memory, and it says when its watch is unhealthy.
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
	// Transform reduces an object to what is kept of it, and says how many bytes that counts
	// towards Limit. It is called without the lock.
	Transform func(T) (value V, bytes int)
	// Version returns the resourceVersion of the object from which a value was made.
	Version func(V) string

	// Changed is told of each object that comes, changes or goes. It is called without the lock.
	Changed func(Key)
	// Apply is for an owner that keeps indexes of the values. It is called within Lock.Write, so the owner should bring
	// its own Lock. before is the zero value for a new object, and after for one that has gone.
	Apply func(key Key, before, after V)
	Lock  Lock
	// Table is where the store keeps the values. An owner brings its own to read them within Lock without keeping a
	// second map, or to have a store take over from an earlier one.
	Table Table[V]

	// Limit is nil for a resource that only administrators can write.
	Limit *Limit
	// Omit, if set, picks the objects that need no more work. Lists and the watch treat them as deleted, so any number
	// may exist. Put still takes them in, so that an older version cannot come back before the watch has caught up.
	Omit func(T) bool
	// Urgent, if set, picks the values that must be dealt with however full their group is; see reserveShare. It is
	// called without the lock.
	Urgent func(Key, V) bool
	// Refetch is for custom resources, which can read differently after their CRD has changed
	// although their versions are the same. All objects are then read again after every interruption.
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
	// highestVersion is the highest that was ever seen. A server that is behind it has been restored.
	highestVersion string
	// restores counts those occasions, so that what was read before one is not applied after it.
	restores  int
	forgotten forgotten
	// changed has the keys of which Changed is still to be told.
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
	order, err := resourceversion.CompareResourceVersion(version, than)
	return (err == nil && order > 0) || (than == "" && version != "")
}

// KeyOf returns an object's key.
func KeyOf(obj metav1.Object) Key { return Key{Namespace: obj.GetNamespace(), Name: obj.GetName()} }

// Put takes in the reply to a write or a read, ahead of the watch, unless the store is past it already.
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
		if s.isNews(obj) {
			s.saw(obj.GetResourceVersion())
			s.set(KeyOf(obj), value, cost)
		}
	})
}

// Lacks says whether the store has yet to learn of this version of an object, or of a later state.
func (s *Store[T, V]) Lacks(obj metav1.Object) (lacks bool) {
	s.Lock.Read(func() { lacks = s.isNews(obj) })
	return lacks
}

func (s *Store[T, V]) isNews(obj metav1.Object) bool {
	version := obj.GetResourceVersion()
	return Newer(version, s.versionOf(KeyOf(obj))) && Newer(version, s.lastVersion) && !s.forgotten.covers(KeyOf(obj), version)
}

func (s *Store[T, V]) saw(version string) {
	if Newer(version, s.highestVersion) {
		s.highestVersion = version
	}
}

// Forget drops this version of an object, which a write or a read has shown to be gone.
func (s *Store[T, V]) Forget(key Key, version string) {
	s.write(func() {
		if version != "" && s.versionOf(key) == version {
			s.delete(key)
			if Newer(version, s.lastVersion) {
				s.forgotten.add(key, version)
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
