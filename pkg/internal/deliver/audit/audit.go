// Package audit writes the record of who has which source: a log line for each grant and each revocation, for the start
// and the end of each rotation, and an inventory. It works from the cache, so it sends no request for a copy, and also
// sees the copies that others delete. No line holds a value, or a digest of a value.
//
// Start with Log.Start in audit.go. holders.go, rotations.go and inventory.go each write one sort of line, and
// removals.go records the Events about removed copies.
package audit

import (
	"context"
	"sync"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// The values of a line's field "record". docs/reference/audit.md describes the lines, and users' queries depend on them.
const (
	granted         = "Granted"
	revoked         = "Revoked"
	inventory       = "Inventory"
	present         = "Present"
	rotationStarted = "RotationStarted"
	rotationEnded   = "RotationEnded"
	epochChanged    = "EpochChanged"
)

// Log writes the record. Only the leader starts it.
type Log struct {
	log      logr.Logger
	state    *state.State
	progress *progress.Tracker
	removals *removals

	// orderLock keeps a grant or revocation from being logged in the middle of an inventory that was read before it.
	orderLock sync.Mutex
	// inventoried has the caches that an inventory has listed, so that a new cache can be told apart. orderLock guards
	// it.
	inventoried map[health.Watched]*state.Copies

	// lock guards rotations.
	lock      sync.Mutex
	rotations map[object.Key]*rotation
}

// New returns a log. announce records a Normal Event. The logger must not sample.
func New(log logr.Logger, observed *state.State, tracker *progress.Tracker, announce func(about *corev1.ObjectReference, reason, message string)) *Log {
	l := &Log{
		log: log, state: observed, progress: tracker,
		inventoried: map[health.Watched]*state.Copies{}, rotations: map[object.Key]*rotation{},
	}
	l.removals = newRemovals(
		func(src object.Key) bool { return tracker.Total([]object.Key{src}).Pending > 0 },
		func(src object.Key, reason, message string) { announce(observed.Reference(src), reason, message) })
	return l
}

// Start takes the first inventory, and then records until ctx ends. It must return before the first write.
func (l *Log) Start(ctx context.Context) {
	listed := schedule.NewSignal()
	l.state.RecordHolders(ctx, l.holderChanged)
	l.state.Follow(ctx, func(state.Change) { listed.Send() }, state.CopiesListed, state.EverythingChanged)
	l.progress.FollowSources(ctx, func(c progress.Notification) {
		if c.Source.Name != "" {
			l.sourceProgressed(c.Source)
		}
	})
	l.takeInventory(false)
	go l.keepInventory(ctx, listed)
}

// Writing must be called before a step is carried out, because the step may start a rotation.
func (l *Log) Writing(step copies.Step) {
	overwritesACopy := step.Action.Stores() && step.Share != nil && step.Have != nil
	if !overwritesACopy {
		return
	}
	sameSource := step.Have.Source(step.Key.Kind) == step.Source
	if sameSource && step.Have.Sum != step.Want.Sum {
		l.noteContentWrite(step.Share.Source)
	}
}

// EpochChanged records that one tenant gets other generated values. No source changes with that, so no rotation shows it.
func (l *Log) EpochChanged(tenant, from, to string) {
	l.log.Info("New generated values for "+tenant, "record", epochChanged, "kind", "tenants", "tenant", tenant, "from", from, "epoch", to)
}
