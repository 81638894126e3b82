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
)

// Counts sums a source's counts over the hub and the members. counted is false unless every cluster has counted exactly
// this version. The counts may already include a newer version, so a caller that needs them to be exact must check
// afterwards that src is still the latest.
func (t *Tracker) Counts(src *source.Source, members []cluster.ID) (total tally.Counts, counted bool) {
	for _, id := range cluster.WithHub(members) {
		c := t.cluster(id)
		if c == nil {
			return tally.Counts{}, false
		}
		c.guard.Read(func() {
			ofSource := c.sources[src.Key]
			counted = ofSource != nil && ofSource.counted == src
			if counted {
				total = total.Plus(ofSource.Counts)
			}
		})
		if !counted {
			return tally.Counts{}, false
		}
	}
	return total, true
}

// Remains sums the counts of a source that has gone. unread names the clusters that are offline, or that have not been
// planned since the source went. They may have more copies than the counts show.
func (t *Tracker) Remains(src object.Key, members []cluster.ID) (total tally.Counts, unread []cluster.ID) {
	for _, id := range cluster.WithHub(members) {
		read := false
		if c := t.cluster(id); c != nil {
			c.guard.Read(func() {
				ofSource := c.sources[src]
				knowsItIsGone := ofSource == nil || ofSource.counted == nil
				read = c.complete && knowsItIsGone
				if ofSource != nil {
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

// HasObjects says whether any cluster has, or is to get, an object that names a source.
func (t *Tracker) HasObjects(src object.Key) (has bool) {
	t.eachSourceCounts([]object.Key{src}, func(_ *ClusterProgress, ofSource *sourceCounts) { has = has || len(ofSource.perNamespace) > 0 })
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
	t.eachSourceCounts(sources, func(_ *ClusterProgress, ofSource *sourceCounts) { total = total.Plus(ofSource.Counts) })
	return total
}

// Targets returns a few of the places where a source's copies are not as they should be.
func (t *Tracker) Targets(src object.Key) (targets tally.ListedTargets) {
	t.EachBehind(src, targets.Add)
	return targets
}

// EachBehind visits a source's entries, but leaves out most entries that are Current. visit is called under a lock, so
// it must not call the tracker or the state.
func (t *Tracker) EachBehind(src object.Key, visit func(id cluster.ID, namespace string, e tally.Entry)) {
	t.eachSourceCounts([]object.Key{src}, func(c *ClusterProgress, ofSource *sourceCounts) {
		for at, entries := range ofSource.behind {
			for _, e := range *entries {
				if e.Source == src {
					visit(c.id, at.name, e)
				}
			}
		}
	})
}

func (t *Tracker) eachSourceCounts(sources []object.Key, visit func(*ClusterProgress, *sourceCounts)) {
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

// Report is the progress of one namespace.
type Report struct {
	// Pending counts what is still to be written and has not failed.
	Pending  int
	Problems []condition.Condition
}

// Namespace returns the progress of a namespace in the hub or in a member. In a cluster that the tracker does not know
// yet, the namespace counts as pending.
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
				entries := ptr.Deref(ns.objects[unique.Make(key.Local())], nil)
				pending = slices.ContainsFunc(entries, func(e tally.Entry) bool { return e.State == tally.Pending })
			}
		})
	}
	return pending
}
