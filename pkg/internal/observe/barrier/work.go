package barrier

import (
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// work is what one team has waiting for its next pass.
type work struct {
	// since is when the first of these changes was seen.
	since time.Time
	// changed has the garden's objects that no pass has compared with the world since they changed.
	changed sets.Set[object.Key]
	// unconfirmed has the admitted sources for which further recipients are waiting.
	unconfirmed index.Sets[object.Key, audience.Recipient]
	// absent has the sources whose prune delay is over.
	absent sets.Set[object.Key]
}

func (b *Barrier) queueOf(team string) workqueue.TypedRateLimitingInterface[string] {
	if team == b.rules.Garden {
		return b.gardenQueue
	}
	return b.teamQueue
}

// workOf returns what a team has waiting, for the caller to add to. The caller holds the lock.
func (b *Barrier) workOf(team string) *work {
	if b.waiting[team] == nil {
		b.waiting[team] = &work{
			since: time.Now(), changed: sets.Set[object.Key]{},
			unconfirmed: index.Sets[object.Key, audience.Recipient]{}, absent: sets.Set[object.Key]{},
		}
	}
	return b.waiting[team]
}

// request queues a team for a pass, and returns its work for the caller to add to. The caller holds the lock.
func (b *Barrier) request(team string) *work {
	b.queueOf(team).Add(team)
	return b.workOf(team)
}

// busyTeams returns the teams, without the garden, that have work waiting or a pass under way. They are sorted, so
// that two callers of begin cannot each hold a team that the other waits for.
func (b *Barrier) busyTeams() []string {
	b.lock.Lock()
	defer b.lock.Unlock()
	return sets.List(sets.KeySet(b.waiting).Union(b.passing).Delete(b.rules.Garden))
}

// begin takes the teams' work. It first waits for their present passes, since a team must not pass twice at once.
func (b *Barrier) begin(teams []string) map[string]*work {
	b.lock.Lock()
	defer b.lock.Unlock()
	taken := map[string]*work{}
	for _, team := range teams {
		for b.passing.Has(team) {
			b.passEnded.Wait()
		}
		b.passing.Insert(team)
		if w := b.waiting[team]; w != nil {
			taken[team] = w
			delete(b.waiting, team)
		}
	}
	return taken
}

func (b *Barrier) end(teams []string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.passing.Delete(teams...)
	b.passEnded.Broadcast()
}

// putBack returns the work of a pass that has failed, and has it tried again after a back-off.
func (b *Barrier) putBack(taken map[string]*work) {
	b.lock.Lock()
	defer b.lock.Unlock()
	for team, old := range taken {
		w := b.workOf(team)
		w.since = old.since
		maps.Copy(w.changed, old.changed)
		maps.Copy(w.absent, old.absent)
		for src, recipients := range old.unconfirmed {
			w.unconfirmed[src] = recipients.Union(w.unconfirmed[src])
		}
		b.queueOf(team).AddRateLimited(team)
	}
}
