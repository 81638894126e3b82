package rotation

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// clusterWorkloads has the labelled workloads of the hub or of one member.
type clusterWorkloads struct {
	*state.Cluster
	apis   map[kinds.ID]*kube.Resource[kinds.Object]
	stores map[kinds.ID]*cache.Store[kinds.Object, *rotation.Workload]
	slots  slots
	stop   context.CancelFunc
	// claimed is sent when a workload with a PersistentVolumeClaim is seen.
	claimed schedule.Signal

	// guard guards the rest, and reports the workloads that have changed. It is taken after the state's locks.
	guard     *cache.Guard[workloadChange]
	workloads map[string]map[object.Name]*rotation.Workload
	// users counts the workloads and volumes of each namespace that refer to a Secret or ConfigMap of a name.
	users map[object.Name]map[string]int
	// volumes has, by the namespace of their claim, the PersistentVolumes that name a Secret there.
	volumes map[string]map[string]*volume
	// unfinished has the workloads whose last restart has not finished.
	unfinished map[object.Key]*rotation.Workload
	memories   map[object.Key]memory
	// announced has, for each namespace, how the workloads stood when the listener was last told.
	announced map[string][]summary
}

// memory is what a new leader finds out again by itself.
type memory struct {
	rotation.Notes
	// reported is the newest stamp for which we have said that the workload is not restarted.
	reported world.Stamp
}

// workloadChange is a change to a workload, or to what we remember of it.
type workloadChange struct {
	namespace string
	// affects has the references that the workload had before and has now. It is empty if the workload stands as it did.
	affects []rotation.Use
	// written says that the object itself has been written or deleted.
	written bool
}

func newCluster(observed *state.Cluster, changed func(*clusterWorkloads, workloadChange)) *clusterWorkloads {
	c := &clusterWorkloads{
		Cluster: observed, apis: map[kinds.ID]*kube.Resource[kinds.Object]{}, stores: map[kinds.ID]*cache.Store[kinds.Object, *rotation.Workload]{},
		slots:     slots{rules: observed.Rules(), starting: sets.Set[string]{}},
		workloads: map[string]map[object.Name]*rotation.Workload{}, users: map[object.Name]map[string]int{},
		unfinished: map[object.Key]*rotation.Workload{}, memories: map[object.Key]memory{}, announced: map[string][]summary{},
		volumes: map[string]map[string]*volume{}, claimed: schedule.NewSignal(),
	}
	c.guard = cache.NewGuard(func(change workloadChange) { changed(c, change) })
	for _, kind := range kinds.Workloads {
		c.apis[kind] = c.Client.Workloads(kind)
		c.stores[kind] = c.newStore(kind)
	}
	return c
}

func (c *clusterWorkloads) newStore(kind kinds.ID) *cache.Store[kinds.Object, *rotation.Workload] {
	return cache.New(cache.Config[kinds.Object, *rotation.Workload]{
		Client: c.apis[kind], Selector: v1alpha1.LabelOnRotation, Limit: c.TeamLimit(),
		Transform: func(obj kinds.Object) (*rotation.Workload, int) {
			w := rotation.ReadWorkload(obj, time.Now())
			return w, w.Size()
		},
		Version: func(w *rotation.Workload) string { return w.Version },
		Lock:    c.guard,
		Apply: func(key cache.Key, _, after *rotation.Workload) {
			c.set(object.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}, after)
		},
	})
}

// set records a workload, or forgets it if w is nil.
func (c *clusterWorkloads) set(key object.Key, w *rotation.Workload) {
	old := c.workloads[key.Namespace][key.Local()]
	if old != nil {
		c.countUses(key.Namespace, old.Uses, -1)
	}
	delete(c.unfinished, key)
	if w == nil || old == nil || old.UID != w.UID {
		delete(c.memories, key)
	}
	if w != nil {
		if c.countUses(key.Namespace, w.Uses, 1); len(w.Claims) > 0 {
			c.claimed.Send()
		}
		if w.Remember(old, time.Now()); w.RestartedFor != 0 && !w.RolledOut {
			c.unfinished[key] = w
		}
	}
	index.PutOrDelete(c.workloads, key.Namespace, key.Local(), w)
	c.guard.Emit(workloadChange{namespace: key.Namespace, affects: c.affected(old, w), written: true})
}

// affected returns the references to which it matters that one version of a workload has followed another. Either may be nil.
func (c *clusterWorkloads) affected(before, now *rotation.Workload) []rotation.Use {
	if before != nil && now != nil && now.StandsAs(before) {
		return nil
	}
	return slices.Concat(c.usesOf(before), c.usesOf(now))
}

func (c *clusterWorkloads) countUses(namespace string, uses []rotation.Use, n int) {
	for _, use := range uses {
		if count := c.users[use.Name][namespace] + n; count > 0 {
			index.Put(c.users, use.Name, namespace, count)
		} else {
			index.Delete(c.users, use.Name, namespace)
		}
	}
}

func (c *clusterWorkloads) remember(key object.Key, change func(*memory)) {
	c.guard.Write(func() {
		w, m := c.workloads[key.Namespace][key.Local()], c.memories[key]
		change(&m)
		if w != nil && m != c.memories[key] {
			c.memories[key] = m
			c.guard.Emit(workloadChange{namespace: key.Namespace, affects: c.usesOf(w)})
		}
	})
}

// rolling returns the namespaces that have a restart under way.
func (c *clusterWorkloads) rolling() sets.Set[string] {
	namespaces, now := sets.Set[string]{}, time.Now()
	c.guard.Read(func() {
		for key, w := range c.unfinished {
			if w.HasSlot(now) {
				namespaces.Insert(key.Namespace)
			}
		}
	})
	return namespaces
}

func (c *clusterWorkloads) namespaces() (names []string) {
	c.guard.Read(func() { names = slices.Collect(maps.Keys(c.workloads)) })
	return names
}

// visibility says whether the workloads, and the copies that they may use, can be seen. The zero value means that they can.
func (c *clusterWorkloads) visibility() (v health.Status) {
	c.Read(func(w *world.World, _ *world.Contents) {
		v = c.LockedHealth().Of(func(watched health.Watched) bool {
			return watched.Cluster == c.ID() && (watched.Resource.HasKeys() || slices.Contains(kinds.Workloads, watched.Resource))
		})
	})
	for _, store := range c.stores {
		v.Loading = v.Loading || !store.IsListed()
	}
	return v
}
