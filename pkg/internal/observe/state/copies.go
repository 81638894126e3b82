package state

import (
	"maps"
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// Copies is the cache of one cluster's copies of one kind, together with the client that writes them.
type Copies struct {
	Kind kinds.Kind
	API  *kube.Resource[kinds.Object]

	cluster *Connection
	store   *cache.Store[kinds.Object, *world.Object]
	// sources watches the objects with the role label. It is set only in the hub, for a kind that is shared.
	sources  *cache.Store[kinds.Object, *labelled]
	monitor  *monitor
	stop     func()
	metadata interner
	writing  writesInFlight
	// removed has the copies that have gone so recently that a kubelet may still serve them.
	removed *utilcache.Expiring
}

// Copies returns the cluster's copies of a kind, or nil if it does not serve that kind.
func (c *Connection) Copies(id kinds.ID) (found *Copies) {
	c.guard.Read(func() { found = c.byKind[id] })
	return found
}

func (c *Connection) allCopies() (all map[kinds.ID]*Copies) {
	c.guard.Read(func() { all = maps.Clone(c.byKind) })
	return all
}

func (c *Connection) newCopies(kind kinds.Kind) *Copies {
	ofKind := &Copies{Kind: kind, API: c.Client.For(kind), cluster: c, removed: utilcache.NewExpiring()}
	// The copies are most of the controller's memory, so the planner reads the store's own table.
	var table cache.Table[*world.Object]
	c.guard.Write(func() { table = c.contents.TableOf(kind.ID) })
	ofKind.store = cache.New(cache.Config[kinds.Object, *world.Object]{
		Client: ofKind.API, Selector: v1alpha1.LabelCopy, Limit: c.TeamLimit(), Urgent: ofKind.mustBeRevoked, Refetch: kind.ID.Custom(),
		Transform: func(obj kinds.Object) (*world.Object, int) {
			return ofKind.toKeep(object.KeyOf(kind.ID, obj), world.ReadObject(kind, obj))
		},
		Version: func(o *world.Object) string { return o.Version },
		Lock:    c.guard, Apply: ofKind.apply, Table: table,
	})
	return ofKind
}

func (c *Copies) apply(at cache.Key, before, after *world.Object) {
	in, key := c.cluster, keyIn(c.Kind.ID, at)
	was, is := in.asCopy(before), in.asCopy(after)
	if sourceOf(was) != sourceOf(is) && c.Listed() {
		holder := &HolderChange{Cluster: in.ID(), Key: key, Before: was, After: is, Step: c.writing.of(key)}
		in.guard.Emit(Change{Type: HolderChanged, Cluster: in.ID(), Key: key, holder: holder})
	}
	c.noteSuccessor(key, was, after)
	in.contents.Reindex(key)
	in.guard.Emit(Change{Type: ObjectChanged, Cluster: in.ID(), Key: key})
}

// noteSuccessor records what only the previous version of a copy can tell, for the stamps that say when its content
// changed. now is nil if the copy has gone.
func (c *Copies) noteSuccessor(key object.Key, before, now *world.Object) {
	const shortest = 30 * time.Second
	switch {
	case before == nil || !key.Kind.HasKeys():
	case now == nil:
		c.removed.Set(key, nil, max(shortest, c.cluster.Rules().Margin()))
	default:
		now.NoticeEditSince(before)
	}
}

// JustRemoved says whether a copy had this name so recently that a kubelet may still serve it.
func (c *Copies) JustRemoved(key object.Key) bool {
	_, was := c.removed.Get(key)
	return was
}

// asCopy returns o if it is a copy of a source. It returns nil for a foreign object, for a copy that has been emptied,
// and for a RoleBinding of spec.access.
func (c *Connection) asCopy(o *world.Object) *world.Object {
	copiesASource := o.IsCopy(c.contents.HubID) && sourceOf(o) != ""
	if !copiesASource || o.IsEmptied() {
		return nil
	}
	return o
}

func sourceOf(o *world.Object) string {
	if o == nil {
		return ""
	}
	return o.Annotations[v1alpha1.AnnotationSource]
}

// Listed says whether the copies have been read once.
func (c *Copies) Listed() bool { return c.store.IsListed() }

// toKeep returns what the cache keeps of an object, and what that counts towards its team's limit.
// A copy that should exist counts nothing, so that it is never left out and can always be revoked.
func (c *Copies) toKeep(key object.Key, whole *world.Object) (*world.Object, int) {
	o := whole.Trimmed(c.cluster.Rules().RoleLabel)
	if !c.isExpected(key, o) {
		return o, entryBytes + len(key.Name) + o.Size()
	}
	o.Metadata = c.metadata.intern(key.Name, o.Metadata)
	return o, 0
}

func (c *Copies) isExpected(key object.Key, o *world.Object) bool {
	v := c.cluster.view()
	defer v.close()
	return copies.IsExpected(v.World, v.contents, key, o)
}

// mustBeRevoked says whether an unexpected object is a copy that has been revoked, or is about to be. Such a copy gets
// extra room in the cache. If held or foreign objects could crowd it out, it would stay readable, and no Delivery would
// count it.
func (c *Copies) mustBeRevoked(key cache.Key, o *world.Object) bool {
	if !o.IsCopy(c.cluster.HubID()) {
		return false
	}
	v := c.cluster.view()
	defer v.close()
	step := v.Decide(v.target(key.Namespace), keyIn(c.Kind.ID, key).Local(), o)
	return step.Action.Writes() || step.Why == copies.SourceVanishing
}

// Put caches the reply to a write or read, and returns the object untrimmed. had is what the cache had under that key.
func (c *Copies) Put(obj kinds.Object, had *world.Object) *world.Object {
	key, whole := object.KeyOf(c.Kind.ID, obj), world.ReadObject(c.Kind, obj)
	if _, watched := whole.Labels[v1alpha1.LabelCopy]; watched {
		whole.NoticeEditSince(had)
		kept, bytes := c.toKeep(key, whole)
		c.store.PutValue(obj, kept, bytes)
	} else {
		c.Forget(key, had)
	}
	return whole
}

// Forget drops an object that is gone or has lost its label, without waiting for the watch.
func (c *Copies) Forget(key object.Key, had *world.Object) {
	if had == nil {
		return
	}
	c.store.Forget(cacheKey(key), had.Version)
	c.cluster.guard.Write(func() {
		if contents := c.cluster.contents; contents.Unlabelled[key.Namespace][key.Local()] == had {
			contents.SetUnlabelled(key, nil)
		}
	})
}
