// Package syncer carries plans out. For each cluster it works out what a change calls for, queues the objects that need
// a write, writes them, and records the progress. An object is planned again as it is written, so a write is never
// older than the world, and a burst of changes costs one write.
//
// Start with clusterSyncer.start in cluster.go, and follow a change through the files. diff.go plans what the change
// concerns, enqueue.go turns the plan into jobs, queue.go orders the jobs, and copy.go writes one copy.
package syncer

import (
	"context"
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/audit"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/observe/clusters"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// Syncer writes the copies of the hub and of all members. Each cluster has its own queue and writers.
type Syncer struct {
	state    *state.State
	progress *progress.Tracker
	audit    *audit.Log
	history  *history.Keeper
	writers  int
	started  chan struct{}

	hub *clusterSyncer
	// clusters also has the members that are offline, so that what is owed there is counted.
	clusters *clusters.Registry[*clusterSyncer]
}

// New returns a syncer that makes at most this many writes at once in each cluster.
func New(observed *state.State, tracker *progress.Tracker, log *audit.Log, past *history.Keeper, writers int) *Syncer {
	s := &Syncer{state: observed, progress: tracker, audit: log, history: past, writers: writers, started: make(chan struct{})}
	s.hub = s.newClusterSyncer(cluster.Hub)
	s.clusters = clusters.NewRegistry(observed, clusters.Config[*clusterSyncer]{
		WhileOffline: true,
		New: func(id cluster.ID, _ *state.Connection) *clusterSyncer {
			if id.IsHub() {
				return s.hub
			}
			return s.newClusterSyncer(id)
		},
		Start: func(ctx context.Context, c *clusterSyncer) { c.start(ctx) },
		Stop: func(c *clusterSyncer) {
			c.running.Wait()
			s.progress.Remove(c.id)
		},
	})
	return s
}

// Start writes until ctx ends. Only the leader may call it.
func (s *Syncer) Start(ctx context.Context) error {
	if !s.state.Refresh(ctx) {
		return nil
	}
	go s.progress.Run(ctx)
	s.audit.Start(ctx)
	s.clusters.Run(ctx, sync.OnceFunc(func() { close(s.started) }))
	return nil
}

// Started is closed once the world is up to date, and every namespace has been planned.
func (s *Syncer) Started() <-chan struct{} { return s.started }

// Sync plans a namespace in the hub and in the named members, and queues the writes that it needs.
// It returns once the namespace's progress says what is outstanding; it does not wait for the writes.
func (s *Syncer) Sync(namespace string, members []cluster.ID) {
	for _, id := range cluster.WithHub(members) {
		if c, found := s.clusters.Get(id); found {
			c.diffNamespace(namespace, cause{priority: urgent})
		}
	}
}

// MakeWay slows the hub's bulk writes down for a moment. A new tenant needs several requests one after the other, and
// each of them is slow while a rotation keeps the server busy.
func (s *Syncer) MakeWay() { s.hub.queue.throttleBulk() }

// Backlog counts the writes that wait their turn in the hub.
func (s *Syncer) Backlog() int { return s.hub.queue.backlog() }

// Busy says whether copies are being written in the hub. Work that is not urgent should wait while they are.
func (s *Syncer) Busy() bool { return s.hub.queue.active() }
