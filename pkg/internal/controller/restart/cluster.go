package restart

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/index"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/workload"
)

// cluster has the labelled workloads of the hub or of one member.
type cluster struct {
	*state.Cluster
	apis   map[kinds.ID]*kube.Resource[kinds.Object]
	stores map[kinds.ID]*cache.Store[kinds.Object, *workload.Workload]
	places places
	stop   context.CancelFunc

	// guard guards the rest, and reports the workloads that have changed. It is taken after the state's locks.
	guard     *cache.Guard[workloadChange]
	workloads map[string]map[object.Name]*workload.Workload
	// users counts the workloads of each namespace that refer to a Secret or ConfigMap of a name.
	users map[object.Name]map[string]int
	// unfinished has the workloads whose last restart has not finished.
	unfinished map[object.Key]*workload.Workload
	memories   map[object.Key]memory
	// announced has, for each namespace, how the workloads stood when the listener was last told.
	announced map[string][]summary
}

// memory is what a new leader finds out again by itself.
type memory struct {
	// cleared is the newest stamp for which the pods have shown that no restart is needed.
	cleared plan.Stamp
	// refusal is why the last try at a restart failed.
	refusal string
	// reported is the newest stamp for which we have said that the workload is not restarted.
	reported plan.Stamp
}

// workloadChange is a change to a workload, or to what we remember of it.
type workloadChange struct {
	namespace string
	// affects has the names that the workload used before and uses now. It is empty if the workload stands as it did.
	affects []object.Name
	// written says that the object itself has been written or deleted.
	written bool
}

func newCluster(observed *state.Cluster, changed func(*cluster, workloadChange)) *cluster {
	c := &cluster{
		Cluster: observed, apis: map[kinds.ID]*kube.Resource[kinds.Object]{}, stores: map[kinds.ID]*cache.Store[kinds.Object, *workload.Workload]{},
		places:    places{rules: observed.Rules(), starting: sets.Set[string]{}},
		workloads: map[string]map[object.Name]*workload.Workload{}, users: map[object.Name]map[string]int{},
		unfinished: map[object.Key]*workload.Workload{}, memories: map[object.Key]memory{}, announced: map[string][]summary{},
	}
	c.guard = cache.NewGuard(func(change workloadChange) { changed(c, change) })
	for _, kind := range kinds.Workloads {
		c.apis[kind] = c.Client.Workloads(kind)
		c.stores[kind] = c.newStore(kind)
	}
	return c
}

func (c *cluster) newStore(kind kinds.ID) *cache.Store[kinds.Object, *workload.Workload] {
	set := func(key cache.Key, w *workload.Workload) {
		c.set(object.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}, w)
	}
	return cache.New(cache.Config[kinds.Object, *workload.Workload]{
		Client: c.apis[kind], Selector: v1alpha1.LabelOnRotation, Limit: c.TeamLimit(),
		Transform: func(obj kinds.Object) (*workload.Workload, int) {
			w := workload.Read(obj, time.Now())
			return w, w.Size()
		},
		Storage: cache.Storage[*workload.Workload]{
			Lock: c.guard, Set: set, Delete: func(key cache.Key) { set(key, nil) },
			Index: cache.Nested(c.workloads, func(w *workload.Workload) string { return w.Version },
				func(key cache.Key) (string, object.Name) {
					return key.Namespace, object.Name{Kind: kind, Name: key.Name}
				},
				func(namespace string, name object.Name) (cache.Key, bool) {
					return cache.Key{Namespace: namespace, Name: name.Name}, name.Kind == kind
				}),
		},
	})
}

// set records a workload, or forgets it if w is nil.
func (c *cluster) set(key object.Key, w *workload.Workload) {
	old := c.workloads[key.Namespace][key.Local()]
	c.countUses(old, -1)
	c.countUses(w, 1)
	delete(c.unfinished, key)
	if w == nil || old == nil || old.UID != w.UID {
		delete(c.memories, key)
	}
	if w != nil {
		if w.Remember(old); w.RestartedFor != 0 && !w.RolledOut {
			c.unfinished[key] = w
		}
	}
	index.PutOrDelete(c.workloads, key.Namespace, key.Local(), w)
	c.guard.Emit(workloadChange{namespace: key.Namespace, affects: affected(old, w), written: true})
}

// affected returns the names to which it matters that one version of a workload has followed another. Either may be nil.
func affected(before, now *workload.Workload) []object.Name {
	switch {
	case before == nil && now == nil:
		return nil
	case before == nil:
		return now.Uses
	case now == nil:
		return before.Uses
	case now.StandsAs(before):
		return nil
	default:
		return slices.Concat(before.Uses, now.Uses)
	}
}

func (c *cluster) countUses(w *workload.Workload, n int) {
	if w == nil {
		return
	}
	for _, name := range w.Uses {
		if count := c.users[name][w.Namespace] + n; count > 0 {
			index.Put(c.users, name, w.Namespace, count)
		} else {
			index.Delete(c.users, name, w.Namespace)
		}
	}
}

func (c *cluster) remember(key object.Key, change func(*memory)) {
	c.guard.Write(func() {
		w, m := c.workloads[key.Namespace][key.Local()], c.memories[key]
		change(&m)
		if w != nil && m != c.memories[key] {
			c.memories[key] = m
			c.guard.Emit(workloadChange{namespace: key.Namespace, affects: w.Uses})
		}
	})
}

// rolling returns the namespaces that have a restart under way.
func (c *cluster) rolling() sets.Set[string] {
	namespaces, now := sets.Set[string]{}, time.Now()
	c.guard.Read(func() {
		for key, w := range c.unfinished {
			if w.Rolling(now) {
				namespaces.Insert(key.Namespace)
			}
		}
	})
	return namespaces
}

func (c *cluster) namespaces() (names []string) {
	c.guard.Read(func() { names = slices.Collect(maps.Keys(c.workloads)) })
	return names
}

// visibility says whether the workloads, and the copies that they may use, can be seen. The zero value means that they can.
func (c *cluster) visibility() (v plan.Visibility) {
	c.Read(func(w *plan.World, _ *plan.Cluster) {
		v = w.Visibility(func(watched plan.Watched) bool {
			return watched.Member == c.Member() && (watched.Resource.HasKeys() || slices.Contains(kinds.Workloads, watched.Resource))
		})
	})
	for _, store := range c.stores {
		v.Loading = v.Loading || !store.IsListed()
	}
	return v
}
