package barrier

import (
	"cmp"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// rereadAfter is how long a team waits before a source that could not be read is tried again.
const rereadAfter = time.Second

// readFailure is about a source whose new version cannot be fetched.
type readFailure struct {
	since time.Time
	// cause is set once the failure has lasted. It then stays, so that statuses are not rewritten.
	cause string
}

// reportUnreadable tells the world which sources it has an old version of, and has their teams pass again. The watch
// works in such an outage, so nothing else would notice it.
func (b *Barrier) reportUnreadable(batch *batch) {
	if failed, recovered := b.noteReads(batch); len(failed)+len(recovered) > 0 {
		b.world.SetUnreadable(failed, recovered)
	}
}

func (b *Barrier) noteReads(batch *batch) (failed map[object.Key]string, recovered []object.Key) {
	b.lock.Lock()
	defer b.lock.Unlock()
	// A team's pass tries every source that the world lacks, so a source that has not failed in it has been read, or has gone.
	for team := range batch.teams {
		for key := range b.unreadable[team] {
			if batch.failed[key] == nil {
				recovered = append(recovered, key)
				index.Delete(b.unreadable, team, key)
			}
		}
	}
	failed = map[object.Key]string{}
	for key, err := range batch.failed {
		team := b.teamOf(key)
		f := cmp.Or(b.unreadable[team][key], readFailure{since: batch.teams[team].since})
		if f.cause == "" && time.Since(f.since) >= health.UnobservedAfter {
			f.cause = text.Line(kube.Cause(err), 300)
		}
		index.Put(b.unreadable, team, key, f)
		failed[key] = f.cause

		// The queue keeps one timer for each team, so the retries do not multiply with its sources or its changes.
		b.workOf(team)
		b.queueOf(team).AddAfter(team, rereadAfter)
	}
	return failed, recovered
}

// UnreadableFor returns, for each kind that has a source which cannot be read, the longest time for which that has been so.
func (b *Barrier) UnreadableFor() map[kinds.ID]time.Duration {
	b.lock.Lock()
	defer b.lock.Unlock()
	longest := map[kinds.ID]time.Duration{}
	for _, failures := range b.unreadable {
		for key, f := range failures {
			longest[key.Kind] = max(longest[key.Kind], time.Since(f.since))
		}
	}
	return longest
}
