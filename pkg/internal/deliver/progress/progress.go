// Package progress counts how far the copies have got, by source and by namespace. The syncer records, and the
// controllers read. Reading has no side effect: it plans and queues nothing.
//
// Start with Tracker in progress.go. queries.go has what the controllers ask, and cluster.go has what the syncer
// records.
package progress

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Notification says that a status may have to change. It names either a source or a namespace.
type Notification struct {
	Source object.Key
	// Namespace is set when a namespace's last pending write is done, or when it has NewProblems.
	Namespace   string
	NewProblems bool
	// Recounted says that a whole cluster has been counted anew. The change then names nothing.
	Recounted bool
}

// Tracker is the progress in all clusters.
type Tracker struct {
	changes *schedule.Feed[Notification]

	lock     sync.RWMutex
	clusters map[cluster.ID]*ClusterProgress
}

// NewTracker returns a tracker without clusters.
func NewTracker() *Tracker {
	return &Tracker{changes: schedule.NewFeed[Notification](), clusters: map[cluster.ID]*ClusterProgress{}}
}

// Run tells the handlers of changes until ctx ends.
func (t *Tracker) Run(ctx context.Context) { t.changes.Run(ctx) }

// FollowSources calls handle for the changes that name a source, and for those that say Recounted, until ctx ends. A
// handler may ask the state what to enqueue, but must not wait for anything, since all take turns on one goroutine.
func (t *Tracker) FollowSources(ctx context.Context, handle func(Notification)) {
	t.changes.Follow(ctx, func(c Notification) bool { return c.Namespace == "" }, handle)
}

// FollowNamespaces is FollowSources for the changes that name a namespace.
func (t *Tracker) FollowNamespaces(ctx context.Context, handle func(Notification)) {
	t.changes.Follow(ctx, func(c Notification) bool { return c.Namespace != "" }, handle)
}

// Add starts the records of the hub or a member afresh.
func (t *Tracker) Add(id cluster.ID) *ClusterProgress {
	c := &ClusterProgress{id: id, guard: cache.NewGuard(t.changes.Publish), namespaces: map[string]*namespace{}, sources: map[object.Key]*sourceCounts{}}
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

func (t *Tracker) cluster(id cluster.ID) *ClusterProgress {
	t.lock.RLock()
	defer t.lock.RUnlock()
	return t.clusters[id]
}

func (t *Tracker) allClusters() []*ClusterProgress {
	t.lock.RLock()
	defer t.lock.RUnlock()
	return slices.Collect(maps.Values(t.clusters))
}
