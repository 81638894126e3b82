package state

import (
	"maps"
	"sync"
	"time"
	"unique"

	utilcache "k8s.io/apimachinery/pkg/util/cache"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Copies is a cluster's copies of one kind, and the way to write them.
type Copies struct {
	Kind kinds.Kind
	API  *kube.Resource[kinds.Object]

	cluster *Cluster
	store   *cache.Store[kinds.Object, *plan.Object]
	// sources is set in the hub, for a kind that is shared.
	sources  *cache.Store[kinds.Object, *pendingSource]
	monitor  *monitor
	stop     func()
	metadata interner
	writing  writes
	// removed has the copies that have gone so recently that a kubelet may still serve them.
	removed *utilcache.Expiring
}

// Copies returns the cluster's copies of a kind, or nil if it does not serve that kind.
func (c *Cluster) Copies(id kinds.ID) (copies *Copies) {
	c.guard.Read(func() { copies = c.copies[id] })
	return copies
}

func (c *Cluster) allCopies() (all map[kinds.ID]*Copies) {
	c.guard.Read(func() { all = maps.Clone(c.copies) })
	return all
}

func (c *Cluster) newCopies(kind kinds.Kind) *Copies {
	copies := &Copies{Kind: kind, API: c.Client.For(kind), cluster: c, removed: utilcache.NewExpiring()}
	set := func(key cache.Key, o *plan.Object) {
		// Copies of one source have one name, so one string serves them all.
		at := object.Key{Kind: kind.ID, Namespace: key.Namespace, Name: unique.Make(key.Name).Value()}
		before, after := c.asCopy(c.cached.Objects[at.Namespace][at.Local()]), c.asCopy(o)
		if sourceOf(before) != sourceOf(after) && copies.Listed() {
			c.guard.Emit(Change{Type: HolderChanged, Cluster: c.cached.ID, Key: at, Before: before, After: after, Step: copies.writing.of(at)})
		}
		copies.compare(at, before, o)
		c.cached.SetObject(at, o)
		c.guard.Emit(Change{Type: ObjectChanged, Cluster: c.cached.ID, Key: at})
	}
	copies.store = cache.New(cache.Config[kinds.Object, *plan.Object]{
		Client: copies.API, Selector: v1alpha1.LabelCopy, Limit: c.TeamLimit(), Urgent: copies.mustGo, Refetch: kind.ID.Custom(),
		Transform: func(obj kinds.Object) (*plan.Object, int) {
			return copies.toKeep(object.KeyOf(kind.ID, obj), plan.ReadObject(kind, obj))
		},
		Storage: cache.Storage[*plan.Object]{
			Lock: c.guard, Set: set, Delete: func(key cache.Key) { set(key, nil) },
			Index: cache.Nested(c.cached.Objects, func(o *plan.Object) string { return o.Version },
				func(key cache.Key) (string, object.Name) { return key.Namespace, keyIn(kind.ID, key).Local() },
				func(namespace string, name object.Name) (cache.Key, bool) {
					return cacheKey(name.In(namespace)), name.Kind == kind.ID
				}),
		},
	})
	return copies
}

// compare notes what a copy's stamp must show, and what only its earlier version can tell. now is nil if it has gone.
func (c *Copies) compare(key object.Key, before, now *plan.Object) {
	const shortest = 30 * time.Second
	switch {
	case before == nil || !key.Kind.HasKeys():
	case now == nil:
		c.removed.Set(key, nil, max(shortest, c.cluster.Rules().Margin()))
	default:
		now.Follows(before)
	}
}

// JustRemoved says whether a copy had this name so recently that a kubelet may still serve it.
func (c *Copies) JustRemoved(key object.Key) bool {
	_, was := c.removed.Get(key)
	return was
}

// asCopy returns nil for what is foreign or has been emptied, and for a RoleBinding of spec.access.
func (c *Cluster) asCopy(o *plan.Object) *plan.Object {
	if !o.IsCopy(c.cached.HubID) || sourceOf(o) == "" || o.IsEmptied() {
		return nil
	}
	return o
}

func sourceOf(o *plan.Object) string {
	if o == nil {
		return ""
	}
	return o.Annotations[v1alpha1.AnnotationSource]
}

// Listed says whether the copies have been read once.
func (c *Copies) Listed() bool { return c.store.IsListed() }

// toKeep returns what the cache keeps of an object, and what that counts towards its team's limit.
// A copy that should exist counts nothing, so that it is never left out and can always be revoked.
func (c *Copies) toKeep(key object.Key, whole *plan.Object) (*plan.Object, int) {
	o, expected := whole.Trimmed(c.cluster.state.Rules().RoleLabel), false
	c.cluster.Read(func(w *plan.World, cluster *plan.Cluster) { expected = w.Expects(cluster, key, o) })
	if !expected {
		return o, entryBytes + len(key.Name) + o.Size()
	}
	o.Metadata = c.metadata.intern(key.Name, o.Metadata)
	return o, 0
}

// mustGo says whether an object that is not expected is a copy whose value has been revoked, or is about to be. It
// would stay readable, and count in no Delivery, if objects that are held or foreign could keep it out of the cache.
func (c *Copies) mustGo(key cache.Key, o *plan.Object) (must bool) {
	c.cluster.Read(func(w *plan.World, cluster *plan.Cluster) {
		if o.IsCopy(cluster.HubID) {
			step := w.Decide(w.Target(cluster, key.Namespace), keyIn(c.Kind.ID, key).Local(), o)
			must = step.Action.Writes() || step.Why == plan.SourceVanishing
		}
	})
	return must
}

// Put takes in the reply to a write or read, and returns the object in full. had is what the cache had under that key.
func (c *Copies) Put(obj kinds.Object, had *plan.Object) *plan.Object {
	key, whole := object.KeyOf(c.Kind.ID, obj), plan.ReadObject(c.Kind, obj)
	if _, watched := whole.Labels[v1alpha1.LabelCopy]; watched {
		whole.Follows(had)
		kept, bytes := c.toKeep(key, whole)
		c.store.PutValue(obj, kept, bytes)
	} else {
		c.Forget(key, had)
	}
	return whole
}

// Forget drops an object that is gone or has lost its label, ahead of the watch.
func (c *Copies) Forget(key object.Key, had *plan.Object) {
	if had == nil {
		return
	}
	c.store.Forget(cacheKey(key), had.Version)
	c.cluster.guard.Write(func() {
		if cached := c.cluster.cached; cached.Unlabelled[key.Namespace][key.Local()] == had {
			cached.SetUnlabelled(key, nil)
		}
	})
}

// interner lets the copies of a source share their labels and annotations, which would otherwise
// be most of the controller's memory.
type interner struct {
	lock sync.Mutex
	// byName has the metadata that was last seen on a copy of each name.
	byName map[string]*object.Metadata
	since  time.Time
}

func (i *interner) intern(name string, meta *object.Metadata) *object.Metadata {
	i.lock.Lock()
	defer i.lock.Unlock()
	if last := i.byName[name]; last != nil && last.Equal(*meta) {
		return last
	}
	// Names come and go. Starting afresh now and then bounds the map, and only costs some sharing.
	const longest, most = time.Minute, 2000
	if time.Since(i.since) > longest || len(i.byName) > most {
		i.byName, i.since = map[string]*object.Metadata{}, time.Now()
	}
	i.byName[name] = meta
	return meta
}
