package state

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/internal/backoff"
	"github.com/allotment-dev/allotment/pkg/internal/index"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// barrierWorkers is how many teams' changes pass at once.
const barrierWorkers = 4

// barrier lets changes to sources into the world. It keeps the promise that a tenant which loses a
// source never gets a value that the source was given afterwards.
//
// Watches on different resources are not ordered against each other, so we may hear of the new value
// before we hear of the revocation. The barrier therefore reads a source first, then makes sure that
// the world's Tenants, namespaces and members are at least as new, and only then admits the source.
//
// The garden and each team pass separately, and take turns.
type barrier struct {
	state *State
	hub   reader
	// queue has the teams with changes that wait. The garden counts as one.
	queue workqueue.TypedRateLimitingInterface[string]
	// flushing is shared by the workers, and held alone by flush, so that no team passes twice at once.
	flushing sync.RWMutex
	prune    *pruneTimers

	// pending has the labelled objects, by team. The hub's lock guards it.
	pending map[string]map[object.Key]*pendingSource
	// admitted has the sources in the world, by team. The world's lock guards it.
	admitted map[string]map[object.Key]admission
	// unreadable has, by team, since when each source has failed to be read. The world's lock guards it.
	unreadable map[string]map[object.Key]time.Time
	// goneAt has when each source of World.Gone was last seen to be absent. The world's lock guards it.
	goneAt map[object.Key]time.Time

	lock    sync.Mutex
	waiting map[string]*waiting
	// changed has the garden's objects that no pass has compared with the world since they changed.
	changed sets.Set[object.Key]
}

// admission is how a source came into the world.
type admission struct {
	sum    kinds.Sum
	seenAt time.Time
}

// waiting is what one team has for the next pass.
type waiting struct {
	// since is when the first of its changes was seen.
	since time.Time
	// unconfirmed has the admitted sources that recipients are waiting for.
	unconfirmed index.Sets[object.Key, plan.Recipient]
	// absent has the sources whose prune delay is over.
	absent sets.Set[object.Key]
}

func newBarrier(s *State, hub reader) *barrier {
	b := &barrier{
		state: s, hub: hub, waiting: map[string]*waiting{}, changed: sets.Set[object.Key]{},
		pending: map[string]map[object.Key]*pendingSource{}, admitted: map[string]map[object.Key]admission{},
		unreadable: map[string]map[object.Key]time.Time{}, goneAt: map[object.Key]time.Time{},
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedWithMaxWaitRateLimiter(backoff.PerItem[string](), 3*time.Second)),
	}
	b.prune = newPruneTimers(func(key object.Key) { b.request(b.teamOf(key.Namespace), func(w *waiting) { w.absent.Insert(key) }) })
	return b
}

// note adds to what a team has waiting.
func (b *barrier) note(team string, add func(*waiting)) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.waiting[team] == nil {
		b.waiting[team] = &waiting{time.Now(), index.Sets[object.Key, plan.Recipient]{}, sets.Set[object.Key]{}}
	}
	add(b.waiting[team])
}

// request is note, and has the team pass.
func (b *barrier) request(team string, add func(*waiting)) {
	b.note(team, add)
	b.queue.Add(team)
}

func (b *barrier) touch(team string) { b.request(team, func(*waiting) {}) }

// take returns what the teams have waiting, or what all have if none is named.
func (b *barrier) take(teams ...string) map[string]*waiting {
	b.lock.Lock()
	defer b.lock.Unlock()
	if len(teams) == 0 {
		teams = slices.Collect(maps.Keys(b.waiting))
	}
	taken := map[string]*waiting{}
	for _, team := range teams {
		if w := b.waiting[team]; w != nil {
			taken[team] = w
			delete(b.waiting, team)
		}
	}
	return taken
}

// putBack is for what has not passed.
func (b *barrier) putBack(team string, taken *waiting) {
	b.note(team, func(w *waiting) {
		w.since = taken.since
		maps.Copy(w.absent, taken.absent)
		maps.Copy(w.unconfirmed, taken.unconfirmed)
	})
}

func (b *barrier) noteChanged(keys ...object.Key) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.changed.Insert(keys...)
}

func (b *barrier) takeChanged() (changed sets.Set[object.Key]) {
	b.lock.Lock()
	defer b.lock.Unlock()
	changed, b.changed = b.changed, sets.Set[object.Key]{}
	return changed
}

// namespaceChanged matters because a namespace's labels say whether it may have sources.
func (b *barrier) namespaceChanged(c Change) {
	if c.Type != TargetChanged || !c.Cluster.IsHub() {
		return
	}
	team, labelled := b.teamOf(c.Key.Namespace), false
	b.state.Hub.guard.Read(func() { labelled = len(b.pending[team]) > 0 })
	if labelled {
		b.touch(team)
	}
}

func (b *barrier) run(ctx context.Context) {
	context.AfterFunc(ctx, b.queue.ShutDown)
	var workers sync.WaitGroup
	for range barrierWorkers {
		workers.Go(func() {
			for team, over := b.queue.Get(); !over; team, over = b.queue.Get() {
				b.work(ctx, team)
			}
		})
	}
	workers.Wait()
}

func (b *barrier) work(ctx context.Context, team string) {
	defer b.queue.Done(team)
	b.flushing.RLock()
	defer b.flushing.RUnlock()
	if err := b.pass(ctx, b.take(team), true); err == nil {
		b.queue.Forget(team)
	} else if ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Changes to sources are held until Tenants and namespaces can be read")
	}
}

// flush lets in all that waits, in one pass.
func (b *barrier) flush(ctx context.Context) error {
	b.flushing.Lock()
	defer b.flushing.Unlock()
	return b.pass(ctx, b.take(), false)
}

// pass lets the teams' changes in. Sources are read first and entitlements after; that order is the promise.
// A routine pass may take the short cuts that suit a single change.
func (b *barrier) pass(ctx context.Context, teams map[string]*waiting, routine bool) error {
	batch := b.collect(teams)
	b.readSources(ctx, batch)
	if err := b.confirm(ctx, batch, routine); err != nil {
		b.noteChanged(batch.changed.UnsortedList()...)
		for team, taken := range teams {
			b.putBack(team, taken)
			b.queue.AddRateLimited(team)
		}
		return err
	}
	b.commit(batch, routine)
	b.retryUnreadable(batch)
	b.reportUnreadable(batch)
	for _, team := range batch.unfinished {
		b.queue.Add(team)
	}
	return nil
}

// Confirm asks that a source pass the barrier for a recipient for which it has not yet.
func (s *State) Confirm(src object.Key, recipient plan.Recipient) {
	s.barrier.request(s.barrier.teamOf(src.Namespace), func(w *waiting) { w.unconfirmed.Insert(src, recipient) })
}

// ConfirmGone asks that a source enter World.Gone, if a read after the prune delay shows it to be
// absent. It may be called many times.
func (s *State) ConfirmGone(src object.Key) {
	s.barrier.prune.start(src, s.Rules().PruneDelay.Duration)
}

// KeepConfirming is ConfirmGone for a source that has been confirmed, and whose object is still there. Nothing watches
// that object, so it is read again before the answer lapses.
func (s *State) KeepConfirming(src object.Key) { s.barrier.prune.start(src, goneFor/3) }

// SeenAt returns when the present version of a source was first seen.
func (s *State) SeenAt(src object.Key) (at time.Time) {
	s.guard.Read(func() { at = s.barrier.admitted[s.barrier.teamOf(src.Namespace)][src].seenAt })
	return at
}
