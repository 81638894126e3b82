// Package progress counts how far the copies have got, by source and by namespace. The syncer
// records, and the controllers read. Reading has no side effect: it plans and queues nothing.
package progress

import (
	"context"
	"maps"
	"slices"
	"sync"
	"unique"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Change says that a status may have to change. It names either a source or a namespace.
type Change struct {
	Source object.Key
	// Namespace is set when a namespace's last pending write is done, or when it has NewProblems.
	Namespace   string
	NewProblems bool
	// Recounted says that a whole cluster has been counted anew. The change then names nothing.
	Recounted bool
}

// Tracker is the progress in all clusters.
type Tracker struct {
	changes *schedule.Feed[Change]

	lock     sync.RWMutex
	clusters map[cluster.ID]*Cluster
}

// NewTracker returns a tracker without clusters.
func NewTracker() *Tracker {
	return &Tracker{changes: schedule.NewFeed[Change](), clusters: map[cluster.ID]*Cluster{}}
}

// Run tells the handlers of changes until ctx ends.
func (t *Tracker) Run(ctx context.Context) { t.changes.Run(ctx) }

// FollowSources calls handle for the changes that name a source, and for those that say Recounted, until ctx ends. A
// handler may ask the state what to enqueue, but must not wait for anything, since all take turns on one goroutine.
func (t *Tracker) FollowSources(ctx context.Context, handle func(Change)) {
	t.changes.Follow(ctx, func(c Change) bool { return c.Namespace == "" }, handle)
}

// FollowNamespaces is FollowSources for the changes that name a namespace.
func (t *Tracker) FollowNamespaces(ctx context.Context, handle func(Change)) {
	t.changes.Follow(ctx, func(c Change) bool { return c.Namespace != "" }, handle)
}

// Add starts the records of the hub or a member afresh.
func (t *Tracker) Add(id cluster.ID) *Cluster {
	c := &Cluster{id: id, guard: cache.NewGuard(t.changes.Publish), namespaces: map[string]*namespace{}, sources: map[object.Key]*sourceCounts{}}
	t.lock.Lock()
	defer t.lock.Unlock()
	t.clusters[id] = c
	return c
}

// Remove forgets a member.
func (t *Tracker) Remove(id cluster.ID) {
	t.lock.Lock()
	defer t.lock.Unlock()
	delete(t.clusters, id)
}

func (t *Tracker) cluster(id cluster.ID) *Cluster {
	t.lock.RLock()
	defer t.lock.RUnlock()
	return t.clusters[id]
}

// Counts sums a source's counts over the hub and the members. It is false unless every one of them has
// counted this very version. The counts are of that version alone if it is still the latest afterwards.
func (t *Tracker) Counts(src *source.Source, members []cluster.ID) (total tally.Counts, counted bool) {
	for _, id := range cluster.WithHub(members) {
		c := t.cluster(id)
		if c == nil {
			return tally.Counts{}, false
		}
		c.guard.Read(func() {
			ofSource := c.sources[src.Key]
			if counted = ofSource != nil && ofSource.counted == src; counted {
				total = total.Plus(ofSource.Counts)
			}
		})
		if !counted {
			return tally.Counts{}, false
		}
	}
	return total, true
}

// Remains sums the counts of a source that has gone. unread names the clusters that are offline,
// or that have yet to plan for its going; they may have more copies than the counts show.
func (t *Tracker) Remains(src object.Key, members []cluster.ID) (total tally.Counts, unread []cluster.ID) {
	for _, id := range cluster.WithHub(members) {
		read := false
		if c := t.cluster(id); c != nil {
			c.guard.Read(func() {
				ofSource := c.sources[src]
				if read = c.complete && (ofSource == nil || ofSource.counted == nil); ofSource != nil {
					total = total.Plus(ofSource.Counts)
				}
			})
		}
		if !read {
			unread = append(unread, id)
		}
	}
	return total, unread
}

// HasObjects says whether any cluster has an object that names a source, or is to get one.
func (t *Tracker) HasObjects(src object.Key) (has bool) {
	t.eachTally([]object.Key{src}, func(_ *Cluster, ofSource *sourceCounts) { has = has || len(ofSource.in) > 0 })
	return has
}

// Sources returns the sources that have counts in any cluster, whether they still exist or not.
func (t *Tracker) Sources() []object.Key {
	sources := sets.Set[object.Key]{}
	for _, c := range t.allClusters() {
		c.guard.Read(func() { sources.Insert(slices.Collect(maps.Keys(c.sources))...) })
	}
	return sources.Delete(object.Key{}).UnsortedList()
}

// Total sums the counts of the sources over all clusters, whichever version they describe.
func (t *Tracker) Total(sources []object.Key) (total tally.Counts) {
	t.eachTally(sources, func(_ *Cluster, ofSource *sourceCounts) { total = total.Plus(ofSource.Counts) })
	return total
}

// Targets returns a few of the places where a source's copies are not as they should be.
func (t *Tracker) Targets(src object.Key) (targets tally.Targets) {
	t.EachBehind(src, targets.Add)
	return targets
}

// EachBehind visits a source's entries, leaving out most of those that are Current. visit runs under a lock.
func (t *Tracker) EachBehind(src object.Key, visit func(id cluster.ID, namespace string, e tally.Entry)) {
	t.eachTally([]object.Key{src}, func(c *Cluster, ofSource *sourceCounts) {
		for at, entries := range ofSource.behind {
			for _, e := range *entries {
				if e.Source == src {
					visit(c.id, at.name, e)
				}
			}
		}
	})
}

func (t *Tracker) allClusters() []*Cluster {
	t.lock.RLock()
	defer t.lock.RUnlock()
	return slices.Collect(maps.Values(t.clusters))
}

func (t *Tracker) eachTally(sources []object.Key, visit func(*Cluster, *sourceCounts)) {
	for _, c := range t.allClusters() {
		c.guard.Read(func() {
			for _, src := range sources {
				if ofSource := c.sources[src]; ofSource != nil {
					visit(c, ofSource)
				}
			}
		})
	}
}

// Report is how one namespace stands.
type Report struct {
	// Pending counts what is still to be written and has not failed.
	Pending  int
	Problems []condition.Condition
}

// Namespace returns how a namespace stands in the hub or in a member.
func (t *Tracker) Namespace(id cluster.ID, name string) (report Report) {
	c := t.cluster(id)
	if c == nil {
		return Report{Pending: 1}
	}
	c.guard.Read(func() {
		if ns := c.namespaces[name]; ns != nil {
			report.Pending = ns.pending
			for _, entries := range ns.objects {
				report.Problems = append(report.Problems, problemsOf(*entries)...)
			}
		}
	})
	return report
}

// IsPending says whether an object in the hub or in a member is still to be written, and has not failed.
func (t *Tracker) IsPending(id cluster.ID, key object.Key) (pending bool) {
	if c := t.cluster(id); c != nil {
		c.guard.Read(func() {
			if ns := c.namespaces[key.Namespace]; ns != nil {
				pending = slices.ContainsFunc(ptr.Deref(ns.objects[unique.Make(key.Local())], nil), func(e tally.Entry) bool { return e.State == tally.Pending })
			}
		})
	}
	return pending
}
