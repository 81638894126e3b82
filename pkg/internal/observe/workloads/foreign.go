package workloads

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// A workload with restart-any may read any Secret or ConfigMap, and no selector can pick those out. So we watch the
// metadata of all of them, from the moment that the first is asked for, and keep only the versions of those that were.

// Sighting is what the watch last showed of an object. Each write or deletion brings a new one, so a caller that has
// read the object compares the pointers to learn whether it must read it again.
type Sighting struct{ Version string }

// unsighted is the version of an object that the watch has not shown yet. Every real version is newer.
const unsighted = "1"

type metadataStore = cache.Store[*metav1.PartialObjectMetadata, *Sighting]

func (c *ClusterCache) watchMetadata(ctx context.Context, kind kinds.ID) (store *metadataStore) {
	store = cache.New(cache.Config[*metav1.PartialObjectMetadata, *Sighting]{
		Client: kube.MetadataResource{Resource: c.apis[kind]}, Refetch: true, Lock: c.guard,
		Omit: func(obj *metav1.PartialObjectMetadata) bool {
			_, followed := store.Get(cache.KeyOf(obj))
			return !followed
		},
		Transform: func(obj *metav1.PartialObjectMetadata) (*Sighting, int) { return &Sighting{obj.ResourceVersion}, 0 },
		Version:   func(s *Sighting) string { return s.Version },
		Apply: func(key cache.Key, before, _ *Sighting) {
			if before != nil {
				c.guard.Emit(change{changeType: foreignWritten, cluster: c, namespace: key.Namespace})
			}
		},
	})
	c.connection.Watch(ctx, kind.Metadata(), store)
	return store
}

// FollowObject returns the latest sighting of a Secret or ConfigMap, and has FollowForeign report the next. It must be
// called before each read of the object, and again after each report.
func (c *ClusterCache) FollowObject(key object.Key) *Sighting {
	store, at := c.metadata[key.Kind](), cache.Key{Namespace: key.Namespace, Name: key.Name}
	if sighting, followed := store.Get(at); followed {
		return sighting
	}
	return store.Assume(at, &Sighting{unsighted})
}

// UnfollowObject ends what FollowObject has begun.
func (c *ClusterCache) UnfollowObject(key object.Key) {
	store, at := c.metadata[key.Kind](), cache.Key{Namespace: key.Namespace, Name: key.Name}
	if sighting, followed := store.Get(at); followed {
		store.Forget(at, sighting.Version)
	}
}

// HealthOfMetadata says whether writes to the followed objects of a kind can be seen.
func (c *ClusterCache) HealthOfMetadata(kind kinds.ID) health.WatchStatus {
	return c.connection.HealthOfMetadata(kind)
}

// ToFollow returns the objects that a namespace's workloads with restart-any read. It includes copies, so that an
// object keeps its history when it is taken over or retained.
func (c *ClusterCache) ToFollow(namespace string) sets.Set[object.Name] {
	names := sets.Set[object.Name]{}
	c.guard.RLock()
	defer c.guard.RUnlock()
	for _, w := range c.workloads[namespace] {
		for _, use := range c.usesOf(w) {
			if w.FollowsChangesOf(use) {
				names.Insert(use.Name)
			}
		}
	}
	return names
}

// SetForeign keeps what has been found out about the followed objects of a namespace.
func (c *ClusterCache) SetForeign(namespace string, known rotation.ForeignObjects) {
	c.guard.Write(func() {
		if len(known.Histories)+len(known.Problems) == 0 {
			delete(c.foreign, namespace)
		} else {
			c.foreign[namespace] = known
		}
	})
}
