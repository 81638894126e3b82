package progress

import (
	"maps"
	"slices"
	"unique"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// ClusterProgress is the progress in the hub or in one member.
type ClusterProgress struct {
	id         cluster.ID
	guard      *cache.Guard[Notification]
	namespaces map[string]*namespace
	sources    map[object.Key]*sourceCounts
	// complete says that the cluster is online, and that all its namespaces have been counted.
	complete bool
}

// objectName is an interned object.Name, which takes only eight bytes. The tracker keeps one for every copy.
type objectName = unique.Handle[object.Name]

// namespace has the records of one namespace's objects.
type namespace struct {
	name    string
	objects map[objectName]*record
	// pending counts the entries that are Pending or Unknown.
	pending int
}

// record is the entries of one object. It is never changed, so objects may share one.
type record []tally.Entry

// sourceCounts adds up the entries of one source in one cluster.
type sourceCounts struct {
	tally.Counts
	// counted is the version of the source that the counts describe.
	counted *source.Source
	// perNamespace and perName count the source's entries by the object's namespace and by its name.
	perNamespace map[*namespace]int32
	perName      map[objectName]int32
	// behind has the objects that are not simply current, so that a status can name them without a search.
	behind map[place]*record
	// All current copies share one record, and all copies that simply wait to be written share another. That saves
	// memory during a rotation, when every copy is in one of those two states.
	current, pending *record
}

// place identifies one object in a cluster.
type place struct {
	*namespace
	object objectName
}

// Object is all that one object adds to the counts.
type Object struct {
	Key     object.Key
	Entries []tally.Entry
}

// Set replaces the entries of some objects in one step. It does not keep the slices.
func (c *ClusterProgress) Set(objects []Object) {
	c.guard.Write(func() {
		for _, o := range objects {
			c.set(o.Key, o.Entries)
		}
	})
}

// Replace is like Set, but also drops the entries of all other objects in the namespace.
func (c *ClusterProgress) Replace(namespace string, objects []Object) {
	c.guard.Write(func() {
		var stale sets.Set[objectName]
		if ns := c.namespaces[namespace]; ns != nil {
			stale = sets.KeySet(ns.objects)
		}
		for _, o := range objects {
			c.set(o.Key, o.Entries)
			stale.Delete(unique.Make(o.Key.Local()))
		}
		for local := range stale {
			c.set(local.Value().In(namespace), nil)
		}
	})
}

// Counted records that every object of this version of a source has its entries. src is nil if the source has gone.
func (c *ClusterProgress) Counted(key object.Key, src *source.Source) {
	c.guard.Write(func() { c.counted(key, src) })
}

func (c *ClusterProgress) counted(key object.Key, src *source.Source) {
	c.countsOf(key).counted = src
	c.releaseMemory(key)
	c.guard.Emit(Notification{Source: key})
}

// Uncount records that no source's counts can be trusted until it has been counted again.
func (c *ClusterProgress) Uncount() {
	c.guard.Write(func() {
		c.complete = false
		for key, t := range c.sources {
			t.counted = nil
			c.releaseMemory(key)
		}
	})
}

// Recounted ends the count of the whole cluster that Uncount began. sources has the versions that were counted.
func (c *ClusterProgress) Recounted(sources map[object.Key]*source.Source, online bool) {
	c.guard.Write(func() {
		for key, src := range sources {
			c.counted(key, src)
		}
		c.complete = online
		c.guard.Emit(Notification{Recounted: true})
	})
}

func (c *ClusterProgress) set(key object.Key, entries []tally.Entry) {
	local := unique.Make(key.Local())
	ns := c.namespaces[key.Namespace]
	if ns == nil {
		ns = &namespace{name: key.Namespace}
	}
	old := ptr.Deref(ns.objects[local], nil)
	if slices.Equal(old, entries) {
		return
	}
	if ns.objects == nil {
		ns.objects = map[objectName]*record{}
		c.namespaces[key.Namespace] = ns
	}
	wasPending := ns.pending > 0
	now := c.recordFor(entries)
	if now == nil {
		delete(ns.objects, local)
	} else {
		ns.objects[local] = now
	}
	if len(ns.objects) == 0 {
		delete(c.namespaces, ns.name)
	}
	c.recount(place{ns, local}, old, now)

	newProblems := !slices.Equal(problemsOf(old), problemsOf(entries))
	justFinished := wasPending && ns.pending == 0
	if newProblems || justFinished {
		c.guard.Emit(Notification{Namespace: ns.name, NewProblems: newProblems})
	}
}

// recordFor returns a record with these entries. It uses a shared record where it can.
func (c *ClusterProgress) recordFor(entries []tally.Entry) *record {
	switch {
	case len(entries) == 0:
		return nil
	case len(entries) == 1 && entries[0] == tally.Entry{Source: entries[0].Source, State: tally.Current, Wanted: true}:
		return c.countsOf(entries[0].Source).current
	case len(entries) == 1 && entries[0] == tally.Entry{Source: entries[0].Source, State: tally.Pending, Wanted: true}:
		return c.countsOf(entries[0].Source).pending
	default:
		return new(record(slices.Clone(entries)))
	}
}

func (c *ClusterProgress) countsOf(src object.Key) *sourceCounts {
	if c.sources[src] == nil {
		c.sources[src] = &sourceCounts{
			perNamespace: map[*namespace]int32{}, perName: map[objectName]int32{},
			current: &record{{Source: src, State: tally.Current, Wanted: true}}, pending: &record{{Source: src, State: tally.Pending, Wanted: true}},
		}
	}
	return c.sources[src]
}

// recount replaces an object's old record by its new record in the counts, and reports the sources whose status may
// change as a result.
func (c *ClusterProgress) recount(at place, old record, now *record) {
	entries := ptr.Deref(now, nil)
	wasBusy := map[object.Key]bool{}
	for _, r := range [...]record{old, entries} {
		for _, e := range r {
			wasBusy[e.Source] = c.countsOf(e.Source).Pending > 0
		}
	}
	for _, e := range old {
		c.count(at, e, -1)
		delete(c.sources[e.Source].behind, at)
	}
	for _, e := range entries {
		c.count(at, e, 1)
		if t := c.sources[e.Source]; now != t.current {
			if t.behind == nil {
				t.behind = map[place]*record{}
			}
			t.behind[at] = now
		}
	}
	for src, busy := range wasBusy {
		// While writes are outstanding the counts change all the time. The Delivery's reconciler polls them then, so it
		// needs no notice.
		stillBusy := busy && c.sources[src].Pending != 0
		if src != (object.Key{}) && !stillBusy {
			c.guard.Emit(Notification{Source: src})
		}
		c.releaseMemory(src)
	}
}

func (c *ClusterProgress) count(at place, e tally.Entry, n int32) {
	t := c.sources[e.Source]
	t.Add(e, int(n))
	t.perNamespace[at.namespace] += n
	if t.perNamespace[at.namespace] == 0 {
		delete(t.perNamespace, at.namespace)
	}
	t.perName[at.object] += n
	if t.perName[at.object] == 0 {
		delete(t.perName, at.object)
	}
	if e.State == tally.Pending || e.State == tally.Unknown {
		at.pending += int(n)
	}
}

// releaseMemory frees the map that a rotation has grown, because a Go map never shrinks. It drops the counts altogether
// once the source and its entries have gone.
func (c *ClusterProgress) releaseMemory(src object.Key) {
	t := c.sources[src]
	if len(t.behind) == 0 {
		t.behind = nil
	}
	if len(t.perNamespace) == 0 && t.counted == nil {
		delete(c.sources, src)
	}
}

func problemsOf(entries []tally.Entry) (problems []condition.Condition) {
	for _, e := range entries {
		if e.State == tally.Failed || e.State == tally.Conflicted {
			problems = append(problems, e.Problem)
		}
	}
	return problems
}

// Namespaces returns all namespaces that have entries.
func (c *ClusterProgress) Namespaces() (names []string) {
	c.guard.Read(func() { names = slices.Collect(maps.Keys(c.namespaces)) })
	return names
}

// Places returns the namespaces and the names of the objects that have entries for a source.
func (c *ClusterProgress) Places(src object.Key) (namespaces sets.Set[string], names sets.Set[object.Name]) {
	namespaces, names = sets.Set[string]{}, sets.Set[object.Name]{}
	c.guard.Read(func() {
		if t := c.sources[src]; t != nil {
			for ns := range t.perNamespace {
				namespaces.Insert(ns.name)
			}
			for local := range t.perName {
				names.Insert(local.Value())
			}
		}
	})
	return namespaces, names
}
