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

// Cluster is the progress in the hub or in one member.
type Cluster struct {
	id         cluster.ID
	guard      *cache.Guard[Change]
	namespaces map[string]*namespace
	sources    map[object.Key]*sourceCounts
	// complete says that the cluster is online, and that all its namespaces have been counted.
	complete bool
}

// name is an object.Name in eight bytes. There is one for every copy.
type name = unique.Handle[object.Name]

type namespace struct {
	name    string
	objects map[name]*record
	// pending counts the entries that are Pending or Unknown.
	pending int
}

// record is the entries of one object. It is never changed, so objects may share one.
type record []tally.Entry

// sourceCounts is one source's part of the records.
type sourceCounts struct {
	tally.Counts
	// counted is the version of the source that the counts describe.
	counted *source.Source
	// in counts the source's entries in each namespace, and under those of each name.
	in    map[*namespace]int32
	under map[name]int32
	// behind has the objects that are not simply current, so that naming them takes no search.
	behind map[place]*record
	// All current copies share one record, and so do all that simply wait to be written. In a rotation that is every copy.
	current, pending *record
}

type place struct {
	*namespace
	object name
}

// Object is all that one object adds to the counts.
type Object struct {
	Key     object.Key
	Entries []tally.Entry
}

// Set replaces the entries of some objects in one step. It does not keep the slices.
func (c *Cluster) Set(objects []Object) {
	c.guard.Write(func() {
		for _, o := range objects {
			c.set(o.Key, o.Entries)
		}
	})
}

// Replace is Set for all objects of a namespace. It drops the entries of any other.
func (c *Cluster) Replace(namespace string, objects []Object) {
	c.guard.Write(func() {
		var stale sets.Set[name]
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
func (c *Cluster) Counted(key object.Key, src *source.Source) {
	c.guard.Write(func() { c.counted(key, src) })
}

func (c *Cluster) counted(key object.Key, src *source.Source) {
	c.tallyOf(key).counted = src
	c.tidy(key)
	c.guard.Emit(Change{Source: key})
}

// Uncount records that no source's counts can be trusted until it has been counted again.
func (c *Cluster) Uncount() {
	c.guard.Write(func() {
		c.complete = false
		for key, t := range c.sources {
			t.counted = nil
			c.tidy(key)
		}
	})
}

// Recounted ends a count of the whole cluster, which Uncount began. sources are the versions that it has covered.
func (c *Cluster) Recounted(sources map[object.Key]*source.Source, online bool) {
	c.guard.Write(func() {
		for key, src := range sources {
			c.counted(key, src)
		}
		c.complete = online
		c.guard.Emit(Change{Recounted: true})
	})
}

func (c *Cluster) set(key object.Key, entries []tally.Entry) {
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
		ns.objects, c.namespaces[key.Namespace] = map[name]*record{}, ns
	}
	at, wasPending := place{ns, local}, ns.pending > 0
	now := c.keep(entries)
	if ns.objects[local] = now; now == nil {
		delete(ns.objects, local)
	}
	if len(ns.objects) == 0 {
		delete(c.namespaces, ns.name)
	}
	c.recount(at, old, now)

	newProblems := !slices.Equal(problemsOf(old), problemsOf(entries))
	if newProblems || (wasPending && ns.pending == 0) {
		c.guard.Emit(Change{Namespace: ns.name, NewProblems: newProblems})
	}
}

func (c *Cluster) keep(entries []tally.Entry) *record {
	switch {
	case len(entries) == 0:
		return nil
	case len(entries) == 1 && entries[0] == tally.Entry{Source: entries[0].Source, State: tally.Current, Wanted: true}:
		return c.tallyOf(entries[0].Source).current
	case len(entries) == 1 && entries[0] == tally.Entry{Source: entries[0].Source, State: tally.Pending, Wanted: true}:
		return c.tallyOf(entries[0].Source).pending
	default:
		return new(record(slices.Clone(entries)))
	}
}

func (c *Cluster) tallyOf(src object.Key) *sourceCounts {
	if c.sources[src] == nil {
		c.sources[src] = &sourceCounts{
			in: map[*namespace]int32{}, under: map[name]int32{},
			current: &record{{Source: src, State: tally.Current, Wanted: true}}, pending: &record{{Source: src, State: tally.Pending, Wanted: true}},
		}
	}
	return c.sources[src]
}

// recount moves the counts from one record to the next, and tells of the sources whose status that may change.
func (c *Cluster) recount(at place, old record, now *record) {
	entries := ptr.Deref(now, nil)
	wasBusy := map[object.Key]bool{}
	for _, r := range [...]record{old, entries} {
		for _, e := range r {
			wasBusy[e.Source] = c.tallyOf(e.Source).Pending > 0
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
		// While writes are outstanding the counts move all the time, and whoever reports them looks by the clock.
		if src != (object.Key{}) && (!busy || c.sources[src].Pending == 0) {
			c.guard.Emit(Change{Source: src})
		}
		c.tidy(src)
	}
}

func (c *Cluster) count(at place, e tally.Entry, n int32) {
	t := c.sources[e.Source]
	t.Add(e, int(n))
	if t.in[at.namespace] += n; t.in[at.namespace] == 0 {
		delete(t.in, at.namespace)
	}
	if t.under[at.object] += n; t.under[at.object] == 0 {
		delete(t.under, at.object)
	}
	if e.State == tally.Pending || e.State == tally.Unknown {
		at.pending += int(n)
	}
}

// tidy gives back the memory that a rotation has taken, and all of it once the source has gone.
func (c *Cluster) tidy(src object.Key) {
	t := c.sources[src]
	if len(t.behind) == 0 {
		t.behind = nil
	}
	if len(t.in) == 0 && t.counted == nil {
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
func (c *Cluster) Namespaces() (names []string) {
	c.guard.Read(func() { names = slices.Collect(maps.Keys(c.namespaces)) })
	return names
}

// Places returns where a source has entries: each is in one of the namespaces, under one of the names.
func (c *Cluster) Places(src object.Key) (namespaces sets.Set[string], names sets.Set[object.Name]) {
	namespaces, names = sets.Set[string]{}, sets.Set[object.Name]{}
	c.guard.Read(func() {
		if t := c.sources[src]; t != nil {
			for ns := range t.in {
				namespaces.Insert(ns.name)
			}
			for local := range t.under {
				names.Insert(local.Value())
			}
		}
	})
	return namespaces, names
}
