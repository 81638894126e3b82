package workloads

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// connection is what the state knows of one cluster. *state.Connection implements it.
type connection interface {
	ID() cluster.ID
	Rules() *settings.Rules
	TeamLimit() *cache.Limit
	Watch(ctx context.Context, resource kinds.ID, store state.Store)
	HealthOfWorkloads() health.WatchStatus
	HealthOfMetadata(kinds.ID) health.WatchStatus
	WithCopies(namespace string, workloads []state.ObservedWorkload) []rotation.LabelledWorkload
	WorkloadsUsing(src *source.Source, namespace string, workloads []state.ObservedWorkload, onTrial bool, now time.Time) []state.SourceWorkload
	SourceBehind(namespace string, use rotation.Use) (object.Key, bool)
}

type store = cache.Store[kinds.Object, *rotation.Workload]

// ClusterCache has the labelled workloads of the hub, or of a member for as long as one connection to it lasts.
type ClusterCache struct {
	connection connection
	client     *kube.Client
	clock      clock.PassiveClock
	apis       map[kinds.ID]*kube.Resource[kinds.Object]
	stores     map[kinds.ID]*store
	// rollouts is nil while they are not watched.
	rollouts atomic.Pointer[store]
	// metadata has, for Secrets and for ConfigMaps, a function that starts the watch when it is first called.
	metadata map[kinds.ID]func() *metadataStore
	// claimSeen is sent when a workload with a PersistentVolumeClaim is seen.
	claimSeen schedule.Signal

	// guard guards the rest, and publishes the changes.
	guard     *cache.Guard[change]
	workloads map[string]map[object.Name]*rotation.Workload
	// references counts, for the name of a Secret or ConfigMap, the workloads and volumes of each namespace that refer to it.
	references map[object.Name]map[string]int
	// volumes has, by the namespace of their claim, the PersistentVolumes that name a Secret there.
	volumes map[string]map[string]*volume
	// unfinished has the workloads whose last restart has not finished.
	unfinished map[object.Key]*rotation.Workload
	notes      map[object.Key]rotation.RestartNotes
	// announced has, for each namespace, the status that its workloads had at the last Announce.
	announced map[string][]sourceStatus
	foreign   map[string]rotation.ForeignObjects
}

func newClusterCache(conn connection, client *kube.Client, clock clock.PassiveClock, publish func(change)) *ClusterCache {
	c := &ClusterCache{
		connection: conn, client: client, clock: clock, claimSeen: schedule.NewSignal(), guard: cache.NewGuard(publish),
		apis:       map[kinds.ID]*kube.Resource[kinds.Object]{kinds.Rollouts: client.Workloads(kinds.Rollouts)},
		stores:     map[kinds.ID]*store{},
		metadata:   map[kinds.ID]func() *metadataStore{},
		foreign:    map[string]rotation.ForeignObjects{},
		workloads:  map[string]map[object.Name]*rotation.Workload{},
		references: map[object.Name]map[string]int{},
		volumes:    map[string]map[string]*volume{},
		unfinished: map[object.Key]*rotation.Workload{},
		notes:      map[object.Key]rotation.RestartNotes{},
		announced:  map[string][]sourceStatus{},
	}
	for _, kind := range kinds.Workloads {
		c.apis[kind] = client.Workloads(kind)
		c.stores[kind] = c.newStore(kind, func(obj kinds.Object) *rotation.Workload { return rotation.ReadWorkload(obj, clock.Now()) })
	}
	for _, kind := range kinds.Keyed {
		c.apis[kind] = client.For(kinds.WithKeys(kind))
	}
	return c
}

func (c *ClusterCache) newStore(kind kinds.ID, read func(kinds.Object) *rotation.Workload) *store {
	return cache.New(cache.Config[kinds.Object, *rotation.Workload]{
		Client: c.apis[kind], Selector: v1alpha1.LabelOnRotation, Limit: c.connection.TeamLimit(),
		Transform: func(obj kinds.Object) (*rotation.Workload, int) {
			w := read(obj)
			return w, w.Size()
		},
		Version: func(w *rotation.Workload) string { return w.Version },
		Lock:    c.guard,
		Apply: func(key cache.Key, before, after *rotation.Workload) {
			c.apply(object.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}, before, after)
		},
	})
}

func (c *ClusterCache) start(ctx context.Context) {
	for _, kind := range kinds.Keyed {
		c.metadata[kind] = sync.OnceValue(func() *metadataStore { return c.watchMetadata(ctx, kind) })
	}
	// The other workloads are watched only once it is known whether there are Rollouts. Until then Health says Loading, so
	// no wave opens while a Rollout in it is unseen.
	go c.followRollouts(ctx, sync.OnceFunc(func() {
		for kind, store := range c.stores {
			c.connection.Watch(ctx, kind, store)
		}
	}))
	go func() {
		if c.claimSeen.Await(ctx) {
			c.newVolumeStore().Run(ctx)
		}
	}()
}

// apply updates the indexes. before is nil for a new workload, and after for a workload that has gone.
func (c *ClusterCache) apply(key object.Key, before, after *rotation.Workload) {
	sameObject := before != nil && after != nil && before.UID == after.UID
	if !sameObject {
		delete(c.notes, key)
	}
	if before != nil {
		c.countReferences(key.Namespace, before.Uses, -1)
		delete(c.unfinished, key)
	}
	if after != nil {
		after.Remember(before, c.clock.Now())
		c.countReferences(key.Namespace, after.Uses, 1)
		if after.RestartedFor != 0 && !after.RolledOut {
			c.unfinished[key] = after
		}
		if len(after.Claims) > 0 {
			c.claimSeen.Send()
		}
	}
	index.PutOrDelete(c.workloads, key.Namespace, key.Local(), after)
	// Most writes to a workload only change counts in its status, and matter to no source.
	if !sameObject || !after.SameProgressAs(before) {
		c.emitAffected(key.Namespace, slices.Concat(c.usesOf(before), c.usesOf(after)))
	}
	c.emitWritten(key.Namespace)
}

func (c *ClusterCache) countReferences(namespace string, uses []rotation.Use, n int) {
	for _, use := range uses {
		if count := c.references[use.Name][namespace] + n; count > 0 {
			index.Put(c.references, use.Name, namespace, count)
		} else {
			index.Delete(c.references, use.Name, namespace)
		}
	}
}

// ID says which cluster this is.
func (c *ClusterCache) ID() cluster.ID { return c.connection.ID() }

// Client reaches the cluster.
func (c *ClusterCache) Client() *kube.Client { return c.client }

// API returns the client for one kind of workload, or for Secrets or ConfigMaps.
func (c *ClusterCache) API(kind kinds.ID) *kube.Resource[kinds.Object] { return c.apis[kind] }

// Put takes in the reply to a write, ahead of the watch.
func (c *ClusterCache) Put(kind kinds.ID, workload kinds.Object) {
	if store := cmp.Or(c.stores[kind], c.rollouts.Load()); store != nil {
		store.Put(workload)
	}
}

// SetNotes keeps what a look at a workload's pods, or a try at a restart, has shown. It does nothing if the workload
// has been deleted or made anew since it was read.
func (c *ClusterCache) SetNotes(w *rotation.Workload, notes rotation.RestartNotes) {
	c.guard.Write(func() {
		present := c.workloads[w.Namespace][w.Local()]
		if present != nil && present.UID == w.UID && notes != c.notes[w.Key] {
			c.notes[w.Key] = notes
			c.emitAffected(w.Namespace, c.usesOf(present))
		}
	})
}

// Health says whether the workloads, and the copies that they may use, can be seen.
func (c *ClusterCache) Health() health.WatchStatus {
	status := c.connection.HealthOfWorkloads()
	for _, store := range c.stores {
		status.Loading = status.Loading || !store.IsListed()
	}
	return status
}

// Namespaces returns the namespaces that have a labelled workload, in no fixed order.
func (c *ClusterCache) Namespaces() []string {
	c.guard.RLock()
	defer c.guard.RUnlock()
	return slices.Collect(maps.Keys(c.workloads))
}

// HasWorkloads says whether a namespace has a labelled workload.
func (c *ClusterCache) HasWorkloads(namespace string) bool {
	c.guard.RLock()
	defer c.guard.RUnlock()
	return len(c.workloads[namespace]) > 0
}

// IsReferredTo says whether a labelled workload or a volume refers to a Secret or ConfigMap.
func (c *ClusterCache) IsReferredTo(key object.Key) bool {
	c.guard.RLock()
	defer c.guard.RUnlock()
	return c.references[key.Local()][key.Namespace] > 0
}

// RollingNamespaces returns the namespaces in which a restart is under way, and holds a restart slot.
func (c *ClusterCache) RollingNamespaces() sets.Set[string] {
	namespaces, now := sets.Set[string]{}, c.clock.Now()
	c.guard.RLock()
	defer c.guard.RUnlock()
	for key, w := range c.unfinished {
		if w.HasSlot(now) {
			namespaces.Insert(key.Namespace)
		}
	}
	return namespaces
}
