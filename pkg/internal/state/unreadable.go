package state

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/index"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// rereadAfter is how long a team waits before a source that could not be read is tried again.
const rereadAfter = time.Second

// retryUnreadable has the teams of the failed reads pass again. The queue keeps one timer for each team, so
// the retries do not multiply with its sources or its changes.
func (b *barrier) retryUnreadable(batch *batch) {
	for key := range batch.failed {
		team := b.teamOf(key.Namespace)
		b.note(team, func(*waiting) {})
		b.queue.AddAfter(team, rereadAfter)
	}
}

// reportUnreadable keeps World.Unreadable in line with a batch that has been committed. The watch works in such
// an outage, so no monitor notices that the world has been left with an old version.
func (b *barrier) reportUnreadable(batch *batch) {
	s, anyFailedBefore := b.state, false
	s.guard.Read(func() { anyFailedBefore = len(b.unreadable) > 0 })
	if !anyFailedBefore && len(batch.failed) == 0 {
		return
	}
	s.guard.Write(func() {
		recovered, lost := b.forgetRecovered(batch), b.noteFailed(batch)
		if recovered || lost {
			s.guard.Emit(Change{Type: VisibilityChanged})
		}
	})
}

// forgetRecovered says whether the world has changed. A team's pass tries every source that the world lacks, so
// one that has not failed in it has been read, or has gone.
func (b *barrier) forgetRecovered(batch *batch) (changed bool) {
	w := b.state.world
	for team := range batch.teams {
		for key := range b.unreadable[team] {
			if batch.failed[key] == nil {
				changed = true
				index.Delete(b.unreadable, team, key)
				index.Delete(w.Unreadable, key.Namespace, key)
			}
		}
	}
	return changed
}

// noteFailed says whether the world has changed. The first cause that is reported stays, so that statuses are not rewritten.
func (b *barrier) noteFailed(batch *batch) (changed bool) {
	for key, err := range batch.failed {
		team := b.teamOf(key.Namespace)
		if b.unreadable[team][key].IsZero() {
			index.Put(b.unreadable, team, key, batch.teams[team].since)
			index.Put(b.state.world.Unreadable, key.Namespace, key, "")
		}
		if b.state.world.Unreadable[key.Namespace][key] == "" && time.Since(b.unreadable[team][key]) >= UnobservedAfter {
			index.Put(b.state.world.Unreadable, key.Namespace, key, text.Line(kube.Cause(err), 300))
			changed = true
		}
	}
	return changed
}
