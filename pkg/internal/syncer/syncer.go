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
	members map[string]*clusterSyncer
}

// New returns a syncer that makes at most this many writes at once in each cluster.
func New(observed *state.State, tracker *progress.Tracker, log *audit.Log, past *history.Keeper, writers int) *Syncer {
	s := &Syncer{state: observed, progress: tracker, audit: log, history: past, writers: writers, started: make(chan struct{}), members: map[string]*clusterSyncer{}}
	s.hub = s.newClusterSyncer("")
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
	var names sets.Set[string]
	s.state.Read(func(w *plan.World) { names = sets.KeySet(w.Members) })
	members := maps.Clone(s.members)
	for name, member := range members {
		if !names.Has(name) {
			member.stop()
			s.progress.Remove(name)
			delete(members, name)
		}
	}
	added := names.Difference(sets.KeySet(members))
	// Sync must find a member as soon as it has records, or their being empty would pass for nothing being owed.
	s.lock.Lock()
	for name := range added {
		members[name] = s.newClusterSyncer(name)
	}
	s.members = members
	s.lock.Unlock()
	for name := range added {
		members[name].start(logr.NewContext(ctx, logr.FromContextOrDiscard(ctx).WithValues("member", name)))
	}
}

func (s *Syncer) cluster(member string) *clusterSyncer {
	if member == "" {
		return s.hub
	}
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.members[member]
}

// Sync plans a namespace in the hub and in the named members, and queues the writes that it needs.
// It returns once the namespace's progress says what is outstanding; it does not wait for the writes.
func (s *Syncer) Sync(namespace string, members []string) {
	for _, member := range append([]string{""}, members...) {
		if c := s.cluster(member); c != nil {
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
