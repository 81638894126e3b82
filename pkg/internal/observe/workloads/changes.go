package workloads

import (
	"context"
	"slices"
	"unique"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

type changeType int

const (
	// namespaceWritten means that a workload or a volume of the namespace has come, changed or gone.
	namespaceWritten changeType = iota
	// referenceAffected means that the status of a workload that refers to a name in the namespace has changed.
	// The watches publish this and not the source, so that they never wait for the state's locks.
	referenceAffected
	// sourceAffected means that the status of a workload that uses a copy of the source has changed.
	sourceAffected
	// foreignWritten means that a followed Secret or ConfigMap of the namespace has been written or deleted.
	foreignWritten
)

type change struct {
	changeType
	cluster   *ClusterCache
	namespace string
	// name and pull describe the reference, for referenceAffected.
	name object.Name
	pull bool
	// source is set for sourceAffected, and nothing else is.
	source object.Key
}

func ofType(t changeType) func(change) bool {
	return func(c change) bool { return c.changeType == t }
}

// FollowNamespaces calls handle for each namespace in which a workload or a volume has come, changed or gone, until ctx
// ends. SetNotes does not count, so that a reconciler which has just noted a failure does not skip its back-off. A
// handler must not wait for anything.
func (c *Cache) FollowNamespaces(ctx context.Context, handle func(id cluster.ID, namespace string)) {
	c.changes.Follow(ctx, ofType(namespaceWritten), func(written change) { handle(written.cluster.ID(), written.namespace) })
}

// FollowForeign calls handle for each namespace in which a followed object has been written or deleted, until ctx ends.
// A handler must not wait for anything.
func (c *Cache) FollowForeign(ctx context.Context, handle func(id cluster.ID, namespace string)) {
	c.changes.Follow(ctx, ofType(foreignWritten), func(written change) { handle(written.cluster.ID(), written.namespace) })
}

// FollowSources calls handle for each source whose workloads may have changed their status, until ctx ends. A
// handler must not wait for anything.
func (c *Cache) FollowSources(ctx context.Context, handle func(src object.Key)) {
	c.changes.Follow(ctx, ofType(sourceAffected), func(affected change) { handle(affected.source) })
}

// followReferences publishes the source behind each reference that is affected. This cannot be left to Announce: a
// Delivery reads the workloads by itself, so it may have counted a workload that has changed back or gone by then.
func followReferences(ctx context.Context, changes *schedule.Feed[change]) {
	changes.Follow(ctx, ofType(referenceAffected), func(affected change) {
		use := rotation.Use{Name: affected.name}
		use.Pull = affected.pull
		if src, found := affected.cluster.connection.SourceBehind(affected.namespace, use); found {
			changes.Publish(change{changeType: sourceAffected, source: src})
		}
	})
}

// emitAffected must be called within a write.
func (c *ClusterCache) emitAffected(namespace string, uses []rotation.Use) {
	for _, use := range uses {
		c.guard.Emit(change{changeType: referenceAffected, cluster: c, namespace: namespace, name: use.Name, pull: use.Pull})
	}
}

// emitWritten must be called within a write.
func (c *ClusterCache) emitWritten(namespace string) {
	c.guard.Emit(change{changeType: namespaceWritten, cluster: c, namespace: namespace})
}

// sourceStatus is the status of one workload with regard to one source.
type sourceStatus struct {
	source unique.Handle[object.Key]
	state  rotation.WorkloadState
}

// Announce tells the followers of sources how a namespace's workloads differ from the last call. It covers what no
// watch of workloads shows: a copy has changed, a tenant has been paused, or a deadline has passed.
func (c *ClusterCache) Announce(namespace string, labelled []rotation.LabelledWorkload) {
	var statuses []sourceStatus
	now := c.clock.Now()
	for _, w := range labelled {
		for _, used := range w.Copies {
			src := used.Source()
			statuses = append(statuses, sourceStatus{unique.Make(src), w.Status(src, now).State})
		}
	}
	c.guard.Write(func() {
		before := c.announced[namespace]
		c.emitDiffering(statuses, before)
		c.emitDiffering(before, statuses)
		if len(statuses) > 0 {
			c.announced[namespace] = slices.Clip(statuses)
		} else {
			delete(c.announced, namespace)
		}
	})
}

// emitDiffering emits the source of each status that the other list does not have at the same index.
func (c *ClusterCache) emitDiffering(statuses, others []sourceStatus) {
	for i, status := range statuses {
		if i >= len(others) || others[i] != status {
			c.guard.Emit(change{changeType: sourceAffected, source: status.source.Value()})
		}
	}
}
