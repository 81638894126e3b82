// Package barrier lets changes to sources into the world. It keeps the promise that a tenant which loses a source never
// gets a value that the source was given afterwards.
//
// Watches on different resources are not ordered against each other, so the controller may hear of the new value
// before it hears of the revocation. The barrier therefore reads a source first, then makes sure that the world's
// Tenants, namespaces and members are at least as new, and only then admits the source. That sequence is a pass; start
// reading in pass.go.
//
// The garden and each team pass separately. The garden has a worker of its own, so it never waits for a team.
package barrier

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// teamWorkers is how many teams pass at once.
const teamWorkers = 4

// World is the cached world into which the barrier admits sources. The barrier never holds its own lock while it calls
// these methods.
type World interface {
	// Admit says which of the marked objects count as sources, and which of those exceed a limit.
	Admit(marked []source.Header) []world.Admitted
	// Known says what the world has of a source.
	Known(object.Key) Known
	// Dependencies calls DependenciesOf on the world.
	Dependencies(sources []*source.Source, emptied sets.Set[string]) (objects Dependencies, few bool)
	// Commit applies the outcome of a pass in one step.
	Commit(Outcome)
	// SetUnreadable records the sources that could not be read, each with its cause, and the sources that have
	// recovered.
	SetUnreadable(failed map[object.Key]string, recovered []object.Key)
}

// Known is what the world has of one source.
type Known struct {
	// Source is nil if the world has none under the key.
	Source *source.Source
	// ForSomeOnly says that this version has been confirmed for some recipients only.
	ForSomeOnly bool
	// Remembers says that the source has had annotations whose accidental loss must hold its copies.
	Remembers bool
}

// Reader is what the barrier asks of the hub's API server.
type Reader interface {
	// Source reads one source. src is nil if the object does not exist, or is no longer a source. In the second case,
	// the object is returned as unmarked.
	Source(ctx context.Context, key object.Key) (src *source.Source, unmarked metav1.Object, err error)
	// CatchUp brings the world's Tenants, namespaces and members up to date.
	CatchUp(ctx context.Context) error
	// Unchanged reads the objects, and says whether all of them still have the versions that the world has.
	Unchanged(ctx context.Context, objects Dependencies) (bool, error)
	// RereadNamespace brings one namespace up to date.
	RereadNamespace(ctx context.Context, name string) error
	// Complete says whether the barrier has been told of every labelled object of this kind in this namespace.
	Complete(key object.Key) bool
}

// Barrier is safe for concurrent use.
type Barrier struct {
	rules *settings.Rules
	world World
	hub   Reader
	// gardenQueue and teamQueue have the teams that need a pass. Apart from its queue, the garden is treated as one
	// more team.
	gardenQueue, teamQueue workqueue.TypedRateLimitingInterface[string]

	// lock guards the rest. It is never held across a request.
	lock sync.Mutex
	// candidates has the labelled objects as the watch last saw them, by team.
	candidates map[string]map[object.Key]*Candidate
	// admitted has the sources that are in the world, by team.
	admitted map[string]map[object.Key]admission
	// waiting has each team's work for its next pass.
	waiting map[string]*work
	// passing has the teams whose pass is under way. passEnded is signalled whenever a pass ends.
	passing   sets.Set[string]
	passEnded sync.Cond
	// unreadable has, by team, the sources whose last read has failed.
	unreadable map[string]map[object.Key]readFailure
	// pruneTimers time the prune delay of the sources that copies name, and that the world lacks.
	pruneTimers map[object.Key]*time.Timer
}

// admission is what the barrier remembers of the version of a source that is in the world.
type admission struct {
	sum    kinds.Sum
	seenAt time.Time
}

// New returns a barrier that admits nothing until Run or Flush is called.
func New(rules *settings.Rules, into World, hub Reader) *Barrier {
	newQueue := func() workqueue.TypedRateLimitingInterface[string] {
		return workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedWithMaxWaitRateLimiter(schedule.ItemBackoff[string](), 3*time.Second))
	}
	b := &Barrier{
		rules: rules, world: into, hub: hub, gardenQueue: newQueue(), teamQueue: newQueue(),
		candidates: map[string]map[object.Key]*Candidate{}, admitted: map[string]map[object.Key]admission{},
		waiting: map[string]*work{}, passing: sets.Set[string]{},
		unreadable: map[string]map[object.Key]readFailure{}, pruneTimers: map[object.Key]*time.Timer{},
	}
	b.passEnded.L = &b.lock
	return b
}

// Run makes a pass whenever a team has changes, until ctx ends.
func (b *Barrier) Run(ctx context.Context) {
	context.AfterFunc(ctx, b.ShutDown)
	var workers sync.WaitGroup
	workers.Go(func() { b.serve(ctx, b.gardenQueue) })
	for range teamWorkers {
		workers.Go(func() { b.serve(ctx, b.teamQueue) })
	}
	workers.Wait()
}

// ShutDown ends the barrier's queues. Run calls it by itself.
func (b *Barrier) ShutDown() {
	b.gardenQueue.ShutDown()
	b.teamQueue.ShutDown()
}

func (b *Barrier) serve(ctx context.Context, queue workqueue.TypedRateLimitingInterface[string]) {
	for team, over := queue.Get(); !over; team, over = queue.Get() {
		if err := b.pass(ctx, []string{team}, quick); err == nil {
			queue.Forget(team)
		} else if ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Changes to sources are held until Tenants and namespaces can be read")
		}
		queue.Done(team)
	}
}

// Flush returns once every change that the barrier was told of before the call has passed. The garden goes first and
// alone, so that its next change need not wait for the reads of the teams' sources.
func (b *Barrier) Flush(ctx context.Context) error {
	if err := b.pass(ctx, []string{b.rules.Garden}, thorough); err != nil {
		return err
	}
	return b.pass(ctx, b.busyTeams(), thorough)
}

// Observe records the present version of a labelled object, and asks for a pass. c is nil if the object is gone or has
// lost the role label.
func (b *Barrier) Observe(key object.Key, c *Candidate) {
	team := b.teamOf(key)
	b.lock.Lock()
	defer b.lock.Unlock()
	index.PutOrDelete(b.candidates, team, key, c)
	w := b.request(team)
	if team == b.rules.Garden {
		w.changed.Insert(key)
	}
}

// NamespaceChanged asks for a pass after a namespace in the hub has changed, because its labels decide whether it may
// have sources.
func (b *Barrier) NamespaceChanged(namespace string) {
	team := tenancy.TeamOfNamespace(b.rules, namespace)
	b.lock.Lock()
	defer b.lock.Unlock()
	if len(b.candidates[team]) > 0 {
		b.request(team)
	}
}

// Confirm asks for another pass of a source, because a recipient that it has not been confirmed for is waiting.
func (b *Barrier) Confirm(src object.Key, recipient audience.Recipient) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.request(b.teamOf(src)).unconfirmed.Insert(src, recipient)
}

// SeenAt returns when the present version of a source was first seen.
func (b *Barrier) SeenAt(src object.Key) time.Time {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.admitted[b.teamOf(src)][src].seenAt
}

func (b *Barrier) teamOf(key object.Key) string {
	return tenancy.TeamOfNamespace(b.rules, key.Namespace)
}
