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
	// withShortCuts suits single changes. The pass may confirm a source for its few recipients alone, and may leave
	// a version out because a newer one has come.
	withShortCuts
)

// Outcome is what a pass changes in the world.
type Outcome struct {
	// Changed has the new versions of sources.
	Changed []*source.Source
	// Reconfirmed has the sources that are in the world already, and have passed for more recipients.
	Reconfirmed []*source.Source
	// ConfirmedFor is who may get the sources of both lists. It is nil if everyone may.
	ConfirmedFor sets.Set[audience.Recipient]
	// Removed has the sources that the watch no longer shows.
	Removed []object.Key
	// Gone has the sources whose absence is confirmed, so that their copies may go. The value is the object, if that
	// is still there but is no source any more.
	Gone map[object.Key]metav1.Object
}

// batch is an outcome in the making.
type batch struct {
	Outcome
	teams map[string]*work
	// sums has the Candidate.sum of each new version.
	sums map[object.Key]kinds.Sum
	// unread has the new versions whose content must still be fetched, and failed those for which that did not work.
	unread []object.Key
	failed map[object.Key]error
	// absent has the sources that are gone, if a read shows it.
	absent []object.Key
	// unfinished has the teams with more absent sources than one pass reads.
	unfinished []string
}

// pass lets the teams' changes in. Sources are read first and entitlements after; that order is the promise.
func (b *Barrier) pass(ctx context.Context, teams []string, how mode) error {
	taken := b.begin(teams)
	defer b.end(teams)

	batch := b.collect(taken)
	b.readSources(ctx, batch)
	if err := b.confirm(ctx, batch, how); err != nil {
		b.putBack(taken)
		return err
	}
	if how == withShortCuts {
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

// skipOutdated leaves the versions that were replaced during the pass for the next one, so that a burst
// of changes is delivered once. It does so only briefly, or a source that never rests would never pass.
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

// commit changes the world.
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
