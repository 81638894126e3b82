package state

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/backoff"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/index"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/source"
)

// goneFor is how long a confirmed absence is remembered. After that it is confirmed again if need be.
const goneFor = time.Minute

// batch is what is to enter the world in one step.
type batch struct {
	teams map[string]*waiting
	// changed is what the batch has taken of barrier.changed.
	changed sets.Set[object.Key]
	// set has the new versions, and sums their pendingSource.sum.
	set  []*source.Source
	sums map[object.Key]kinds.Sum
	// unread has the sources whose content must be fetched first.
	unread []object.Key
	// failed has those of them that could not be fetched.
	failed map[object.Key]error
	// absent has the sources that are gone, if a read shows it.
	absent []object.Key
	// unfinished has the teams with more of those, which must pass again.
	unfinished []string
	// again has the sources that are in the world, and must pass for more recipients.
	again   []*source.Source
	removed []object.Key
	gone    []object.Key
	// unmarked has those of them that are still there as ordinary objects.
	unmarked map[object.Key]metav1.Object
	// confirmedFor is who may get the sources of set and again. It is nil if everyone may.
	confirmedFor sets.Set[plan.Recipient]
}

// collect compares the teams' pending sources with the world.
func (b *barrier) collect(teams map[string]*waiting) *batch {
	batch := &batch{teams: teams, sums: map[object.Key]kinds.Sum{}, failed: map[object.Key]error{}, unmarked: map[object.Key]metav1.Object{}}
	var unmarked []object.Key
	b.state.Hub.Read(func(w *plan.World, _ *plan.Cluster) {
		for team, waiting := range teams {
			keys := b.mayDiffer(w, team, batch)
			present := b.collectTeam(w, team, keys, batch)
			for key := range keys {
				if _, admitted := b.admitted[team][key]; !admitted || present.Has(key) {
					continue
				}
				batch.removed = append(batch.removed, key)
				// Whether one of the others has gone by a slip takes a read.
				if p := b.pending[team][key]; p == nil && !w.Remembers(key) {
					unmarked = append(unmarked, key)
				}
			}
			for key := range waiting.unconfirmed {
				if _, replaced := batch.sums[key]; present.Has(key) && !replaced && w.ConfirmedFor[key] != nil {
					batch.again = append(batch.again, w.Sources[key])
				}
			}
			b.collectAbsent(w, team, batch)
		}
	})
	// Without a prune delay the watch's word is enough, unless the object was only left out of the cache.
	if b.state.Rules().PruneDelay.Duration == 0 {
		batch.gone = slices.DeleteFunc(unmarked, func(key object.Key) bool { return !b.hub.Complete(key) })
	}
	return batch
}

// mayDiffer returns the keys that a team's pass must look at. Whether a source counts can depend on all the
// others, because of the limits. That is not so in a garden that is within its own, which may be much larger.
func (b *barrier) mayDiffer(w *plan.World, team string, batch *batch) sets.Set[object.Key] {
	if team == w.Garden {
		batch.changed = b.takeChanged()
		if max(len(b.pending[team]), len(b.admitted[team])) <= source.MaxInGarden {
			return batch.changed.Union(sets.KeySet(batch.teams[team].unconfirmed))
		}
	}
	return sets.KeySet(b.pending[team]).Union(sets.KeySet(b.admitted[team]))
}

// collectTeam adds the new versions among some of a team's keys to the batch, and returns those that are sources.
func (b *barrier) collectTeam(w *plan.World, team string, keys sets.Set[object.Key], batch *batch) sets.Set[object.Key] {
	marked := make([]source.Header, 0, len(keys))
	for key := range keys {
		if p := b.pending[team][key]; p != nil && p.marked {
			marked = append(marked, p.Header)
		}
	}
	present := make(sets.Set[object.Key], len(marked))
	for _, a := range w.Admit(marked) {
		present.Insert(a.Key)
		p, old := b.pending[team][a.Key], w.Sources[a.Key]
		if old != nil && old.UID == p.UID && old.Version == p.Version && old.Exceeds == a.Exceeds && b.admitted[team][a.Key].sum == p.sum {
			continue
		}
		batch.sums[a.Key] = p.sum
		switch {
		case a.Exceeds != 0:
			batch.set = append(batch.set, p.Refused(a.Exceeds))
		case p.parsed != nil:
			batch.set = append(batch.set, p.parsed)
		default:
			batch.unread = append(batch.unread, a.Key)
		}
	}
	return present
}

// collectAbsent adds a few of the sources whose prune delay is over, and leaves the others for the next
// pass. Each takes a read, and a tenant can make any number of objects that name a source in the garden.
func (b *barrier) collectAbsent(w *plan.World, team string, batch *batch) {
	const few = 16
	later := sets.Set[object.Key]{}
	for key := range batch.teams[team].absent {
		switch {
		case w.Sources[key] != nil:
			// It came back just as its delay ended.
			b.prune.stop(key)
		case len(batch.absent) < few:
			batch.absent = append(batch.absent, key)
		default:
			later.Insert(key)
		}
	}
	if len(later) > 0 {
		b.note(team, func(next *waiting) { maps.Copy(next.absent, later) })
		batch.unfinished = append(batch.unfinished, team)
	}
}

// readSources fetches content and confirms absences. What cannot be read stays as it is, and holds up nothing else.
func (b *barrier) readSources(ctx context.Context, batch *batch) {
	var errs []error
	for _, key := range batch.unread {
		src, _, err := b.hub.Source(ctx, key)
		if src != nil {
			batch.set = append(batch.set, src)
		}
		if err != nil {
			errs, batch.failed[key] = append(errs, err), err
		}
	}
	for _, key := range batch.absent {
		switch src, unmarked, err := b.hub.Source(ctx, key); {
		case errors.Is(err, kube.ErrNotServed):
			b.prune.stop(key)
		case err != nil:
			errs = append(errs, err)
			b.prune.restart(key, time.Second)
		case src == nil:
			batch.gone, batch.unmarked[key] = append(batch.gone, key), unmarked
		default:
			b.prune.restart(key, backoff.Max)
		}
	}
	if err := errors.Join(errs...); err != nil && ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Error(err, "A source is held until it can be read")
	}
}

// commit changes the world.
func (b *barrier) commit(batch *batch, routine bool) {
	s, w := b.state, b.state.world
	if len(batch.set)+len(batch.again)+len(batch.removed)+len(batch.gone) == 0 {
		return
	}
	if routine {
		b.skipOutdated(batch)
	}
	s.guard.Write(func() {
		for _, key := range batch.removed {
			w.DeleteSource(key)
			delete(w.ConfirmedFor, key)
			index.Delete(b.admitted, b.teamOf(key.Namespace), key)
			s.guard.Emit(Change{Type: SourceChanged, Key: key})
		}
		for _, key := range batch.gone {
			b.setGone(key, batch.unmarked[key])
		}
		for _, src := range slices.Concat(batch.set, batch.again) {
			b.admit(src, batch)
		}
	})
}

func (b *barrier) setGone(key object.Key, unmarked metav1.Object) {
	s, now := b.state, time.Now()
	s.world.Gone.Insert(key)
	s.world.SetUnselected(key, unmarked)
	b.prune.stop(key)
	b.goneAt[key] = now
	time.AfterFunc(goneFor, func() {
		s.guard.Write(func() {
			if b.goneAt[key].Equal(now) {
				b.forgetGone(key)
			}
		})
	})
	s.guard.Emit(Change{Type: SourceReread, Key: key})
}

func (b *barrier) forgetGone(key object.Key) {
	b.state.world.Gone.Delete(key)
	b.state.world.SetUnselected(key, nil)
	delete(b.goneAt, key)
}

func (b *barrier) admit(src *source.Source, batch *batch) {
	w, team := b.state.world, b.teamOf(src.Namespace)
	change := Change{Type: SourceChanged, Key: src.Key}
	if old := w.Sources[src.Key]; old != nil && old.Version == src.Version {
		change.Type = SourceReread
	}
	if sum, isNew := batch.sums[src.Key]; isNew {
		w.Remember(src)
		b.forgetGone(src.Key)
		b.prune.stop(src.Key)
		index.Put(b.admitted, team, src.Key, admission{sum, batch.teams[team].since})
	}
	if w.ConfirmedFor[src.Key] = batch.confirmedFor; batch.confirmedFor == nil {
		delete(w.ConfirmedFor, src.Key)
	}
	b.state.guard.Emit(change)
}

// skipOutdated leaves the versions that were replaced during the pass for the next one, so that a burst
// of changes is delivered once. It does so only briefly, or a source that never rests would never pass.
func (b *barrier) skipOutdated(batch *batch) {
	const longest = 500 * time.Millisecond
	b.state.Hub.Read(func(w *plan.World, _ *plan.Cluster) {
		batch.set = slices.DeleteFunc(batch.set, func(src *source.Source) bool {
			team := b.teamOf(src.Namespace)
			latest, since := b.pending[team][src.Key], batch.teams[team].since
			outdated := w.Sources[src.Key] != nil && latest != nil && cache.Newer(latest.Version, src.Version) && time.Since(since) < longest
			if outdated {
				b.request(team, func(next *waiting) { next.since = since })
			}
			return outdated
		})
	})
}
