// Package syncer carries plans out. For each cluster it works out what a change calls for, queues
// the objects that need a write, writes them, and records the progress. An object is planned again
// as it is written, so a write is never older than the world, and a burst of changes costs one write.
package syncer

import (
	"context"
	"maps"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/audit"
	"github.com/allotment-dev/allotment/pkg/internal/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/progress"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
)

// Syncer writes the copies of the hub and of all members. Each cluster has its own queue and writers.
type Syncer struct {
	state    *state.State
	progress *progress.Tracker
	audit    *audit.Log
	history  *history.Keeper
	writers  int
	hub      *clusterSyncer
	started  chan struct{}

	lock    sync.RWMutex
	members map[cluster.ID]*clusterSyncer
}

// New returns a syncer that makes at most this many writes at once in each cluster.
func New(observed *state.State, tracker *progress.Tracker, log *audit.Log, past *history.Keeper, writers int) *Syncer {
	s := &Syncer{state: observed, progress: tracker, audit: log, history: past, writers: writers, started: make(chan struct{}), members: map[cluster.ID]*clusterSyncer{}}
	s.hub = s.newClusterSyncer(cluster.Hub)
	return s
}

// Start writes until ctx ends. Only the leader may call it.
func (s *Syncer) Start(ctx context.Context) error {
	if !s.state.Refresh(ctx) {
		return nil
	}
	membersChanged := wake.NewSignal()
	s.state.Subscribe(ctx, func(c state.Change) {
		if c.Type == state.MemberChanged {
			membersChanged.Send()
		}
	})
	s.audit.Start(ctx)
	s.hub.start(ctx)
	s.followMembers(ctx)
	close(s.started)
	for membersChanged.Await(ctx) {
		s.followMembers(ctx)
	}
	s.hub.stop()
	for _, member := range s.members {
		member.stop()
	}
	return nil
}

// Started is closed once the world is fit to act on, and every namespace has been planned.
func (s *Syncer) Started() <-chan struct{} { return s.started }

// followMembers gives each MemberCluster a syncer, which counts what is owed there even while it is offline.
func (s *Syncer) followMembers(ctx context.Context) {
	var ids sets.Set[cluster.ID]
	s.state.Read(func(w *plan.World) { ids = sets.New(w.MemberIDs()...) })
	members := maps.Clone(s.members)
	for id, member := range members {
		if !ids.Has(id) {
			member.stop()
			s.progress.Remove(id)
			delete(members, id)
		}
	}
	added := ids.Difference(sets.KeySet(members))
	// Sync must find a member as soon as it has records, or their being empty would pass for nothing being owed.
	s.lock.Lock()
	for id := range added {
		members[id] = s.newClusterSyncer(id)
	}
	s.members = members
	s.lock.Unlock()
	for id := range added {
		members[id].start(logr.NewContext(ctx, logr.FromContextOrDiscard(ctx).WithValues("member", id.MemberName())))
	}
}

func (s *Syncer) cluster(id cluster.ID) *clusterSyncer {
	if id.IsHub() {
		return s.hub
	}
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.members[id]
}

// Sync plans a namespace in the hub and in the named members, and queues the writes that it needs.
// It returns once the namespace's progress says what is outstanding; it does not wait for the writes.
func (s *Syncer) Sync(namespace string, members []cluster.ID) {
	for _, id := range cluster.WithHub(members) {
		if c := s.cluster(id); c != nil {
			c.diffNamespace(namespace, cause{priority: urgent})
		}
	}
}

// MakeWay thins a rotation in the hub out for a moment. A new tenant needs several requests
// one after the other, and each is slow for as long as a rotation keeps the server busy.
func (s *Syncer) MakeWay() { s.hub.queue.makeWay() }

// Backlog counts the writes that wait their turn in the hub.
func (s *Syncer) Backlog() int { return s.hub.queue.backlog() }

// Busy says whether copies are being written in the hub, so that what can wait should.
func (s *Syncer) Busy() bool { return s.hub.queue.active() }
