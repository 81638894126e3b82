package barrier

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// mode says how a pass is made.
type mode int

const (
	// thorough admits every change, for every recipient.
	thorough mode = iota
	// quick is for the changes that the watch brings one by one. The pass may confirm a source for its few recipients
	// alone, and may skip a version because a newer version has arrived.
	quick
)

// Outcome is what a pass changes in the world.
type Outcome struct {
	// Changed has the new versions of sources.
	Changed []*source.Source
	// Reconfirmed has the sources that are in the world already, and are now confirmed for more recipients.
	Reconfirmed []*source.Source
	// ConfirmedFor has the recipients that may get the sources in Changed and Reconfirmed. It is nil if all may.
	ConfirmedFor sets.Set[audience.Recipient]
	// Removed has the sources that the watch no longer shows.
	Removed []object.Key
	// Gone has the sources whose absence is confirmed, so that their copies may go. The value is the object, if that
	// is still there but is no source any more.
	Gone map[object.Key]metav1.Object
}

// batch is the working state of one pass.
type batch struct {
	Outcome
	teams map[string]*work
	// sums has the Candidate.sum of each new version.
	sums map[object.Key]kinds.Sum
	// unread has the new versions whose content must still be fetched. failed has the error of each fetch that failed.
	unread []object.Key
	failed map[object.Key]error
	// absent has the sources whose prune delay is over. A read must still confirm that they are gone.
	absent []object.Key
	// unfinished has the teams with more absent sources than one pass reads.
	unfinished []string
}

// pass admits the teams' changes to the world. It must read the sources first and the entitlements after them. That
// order is what keeps a new value from a tenant that has lost the source.
func (b *Barrier) pass(ctx context.Context, teams []string, how mode) error {
	taken := b.begin(teams)
	defer b.end(teams)

	batch := b.collect(taken)
	b.readSources(ctx, batch)
	if err := b.confirm(ctx, batch, how); err != nil {
		b.putBack(taken)
		return err
	}
	if how == quick {
		b.skipOutdated(batch)
	}
	b.commit(batch)

	b.reportUnreadable(batch)
	for _, team := range batch.unfinished {
		b.queueOf(team).Add(team)
	}
	return nil
}

// readSources fetches content and confirms absences. A source that cannot be read stays as it is, and holds up no other.
func (b *Barrier) readSources(ctx context.Context, batch *batch) {
	var errs []error
	for _, key := range batch.unread {
		src, _, err := b.hub.Source(ctx, key)
		if src != nil {
			batch.Changed = append(batch.Changed, src)
		}
		if err != nil {
			batch.failed[key] = err
			errs = append(errs, err)
		}
	}
	for _, key := range batch.absent {
		errs = append(errs, b.readAbsent(ctx, key, batch))
	}
	if err := errors.Join(errs...); err != nil && ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Error(err, "A source is held until it can be read")
	}
}

// skipOutdated drops the versions that were replaced during the pass, so that a burst of changes is delivered once, by
// the next pass. It does so only briefly, or a source that changes all the time would never be admitted.
func (b *Barrier) skipOutdated(batch *batch) {
	const longest = 500 * time.Millisecond
	b.lock.Lock()
	defer b.lock.Unlock()
	batch.Changed = slices.DeleteFunc(batch.Changed, func(src *source.Source) bool {
		team := b.teamOf(src.Key)
		latest, since := b.candidates[team][src.Key], batch.teams[team].since
		_, inWorld := b.admitted[team][src.Key]
		replaced := inWorld && latest != nil && cache.Newer(latest.Version, src.Version)
		if !replaced || time.Since(since) >= longest {
			return false
		}
		b.request(team).since = since
		return true
	})
}

// commit applies a batch to the barrier's own records and to the world.
func (b *Barrier) commit(batch *batch) {
	if len(batch.Changed)+len(batch.Reconfirmed)+len(batch.Removed)+len(batch.Gone) == 0 {
		return
	}
	b.lock.Lock()
	for _, key := range batch.Removed {
		index.Delete(b.admitted, b.teamOf(key), key)
	}
	for _, src := range batch.Changed {
		team := b.teamOf(src.Key)
		index.Put(b.admitted, team, src.Key, admission{batch.sums[src.Key], batch.teams[team].since})
	}
	b.lock.Unlock()

	// KeepConfirming may be called as soon as the world has a source as gone, so its old timer must have stopped by then.
	for key := range batch.Gone {
		b.stopPruneTimer(key)
	}
	b.world.Commit(batch.Outcome)
	for _, src := range batch.Changed {
		b.stopPruneTimer(src.Key)
	}
}

// RecordRecipients notes who may get each source of the outcome. Its argument is copies.Live.ConfirmedFor.
func (o Outcome) RecordRecipients(confirmedFor map[object.Key]sets.Set[audience.Recipient]) {
	for _, key := range o.Removed {
		delete(confirmedFor, key)
	}
	for _, src := range slices.Concat(o.Changed, o.Reconfirmed) {
		if o.ConfirmedFor == nil {
			delete(confirmedFor, src.Key)
		} else {
			confirmedFor[src.Key] = o.ConfirmedFor
		}
	}
}
