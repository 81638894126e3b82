// Package audit writes the record of who has which source: a log line for each grant and each revocation, for the
// start and the end of each rotation, and an inventory. It works from the cache, so it sends no request for a
// copy, and also sees the copies that others delete. No line holds a value, or a digest of one.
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

// The values of a line's field "record". docs/audit.md describes the lines, and users' queries depend on them.
const (
	granted         = "Granted"
	revoked         = "Revoked"
	inventory       = "Inventory"
	present         = "Present"
	rotationStarted = "RotationStarted"
	rotationEnded   = "RotationEnded"
)

// Log writes the record. Only the leader starts it.
type Log struct {
	log      logr.Logger
	state    *state.State
	progress *progress.Tracker
	removals *removals

	// order keeps the line of a change from being written in the middle of an inventory that is older than it.
	order sync.Mutex
	// inventoried has the copies of each kind in each cluster, once an inventory has listed them.
	inventoried map[health.Watched]*state.Copies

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
	l.progress.FollowSources(ctx, func(c progress.Change) {
		if c.Source.Name != "" {
			l.sourceProgressed(c.Source)
		}
	})
	l.takeInventory(false)
	go l.keepInventory(ctx, listed)
}

// Writing is told of a step before it is carried out, since that may begin a rotation.
func (l *Log) Writing(step copies.Step) {
	if step.Action.Stores() && step.Share != nil && step.Have != nil && step.Have.Source(step.Key.Kind) == step.Source && step.Have.Sum != step.Want.Sum {
		l.rotating(step.Share.Source)
	}
}
