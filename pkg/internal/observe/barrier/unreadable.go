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

// readFailure describes a source whose new version cannot be fetched.
type readFailure struct {
	since time.Time
	// cause is set once the failure has lasted for health.UnobservedAfter. It then stays the same, so that statuses are
	// not rewritten.
	cause string
}

// reportUnreadable tells the world which sources are outdated because they could not be read, and has their teams pass
// again. The watch keeps working in such an outage, so nothing else would notice it.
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
			f.cause = text.OneLine(kube.Cause(err), 300)
		}
		index.Put(b.unreadable, team, key, f)
		failed[key] = f.cause

		// The queue keeps one timer for each team, so the retries do not multiply with its sources or its changes.
		b.workOf(team) // A pass skips a team that has no work.
		b.queueOf(team).AddAfter(team, rereadAfter)
	}
	return failed, recovered
}

// UnreadableFor returns, for each kind that has unreadable sources, how long the oldest failure has lasted.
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
