package barrier

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// entry pairs what the watch shows under one key with what has been admitted under it.
type entry struct {
	// candidate is nil if the watch does not show the object.
	candidate *Candidate
	// inWorld says that some version has been admitted, and admittedSum is that version's Candidate.sum.
	inWorld     bool
	admittedSum kinds.Sum
}

// collect compares the teams' candidates with the world. It needs no consistent view of the world, because only a
// team's own pass changes that team's sources.
func (b *Barrier) collect(teams map[string]*work) *batch {
	batch := &batch{
		Outcome: Outcome{Gone: map[object.Key]metav1.Object{}},
		teams:   teams, sums: map[object.Key]kinds.Sum{}, failed: map[object.Key]error{},
	}
	for team, w := range teams {
		entries := b.entriesToCompare(team, w)
		sources := b.collectChanged(entries, batch)
		for key, e := range entries {
			if e.inWorld && !sources.Has(key) {
				b.collectRemoved(key, e, batch)
			}
		}
		for key := range w.unconfirmed {
			_, replaced := batch.sums[key]
			keepsItsVersion := sources.Has(key) && !replaced
			if known := b.world.Known(key); keepsItsVersion && known.ForSomeOnly {
				batch.Reconfirmed = append(batch.Reconfirmed, known.Source)
			}
		}
		b.collectAbsent(team, batch)
	}
	return batch
}

// entriesToCompare usually returns all of a team's entries. Because of the team's limits, whether one object counts as
// a source depends on the others. The garden may be much larger, so while it is within its limit only the objects that
// have changed are compared.
func (b *Barrier) entriesToCompare(team string, w *work) map[object.Key]entry {
	b.lock.Lock()
	defer b.lock.Unlock()
	candidates, admitted := b.candidates[team], b.admitted[team]
	var keys sets.Set[object.Key]
	gardenWithinLimit := team == b.rules.Garden && max(len(candidates), len(admitted)) <= source.MaxInGarden
	if gardenWithinLimit {
		keys = w.changed.Union(sets.KeySet(w.unconfirmed))
	} else {
		keys = sets.KeySet(candidates).Union(sets.KeySet(admitted))
	}
	entries := make(map[object.Key]entry, len(keys))
	for key := range keys {
		was, inWorld := admitted[key]
		entries[key] = entry{candidates[key], inWorld, was.sum}
	}
	return entries
}

// collectChanged adds the new versions to the batch, and returns all entries that are sources.
func (b *Barrier) collectChanged(entries map[object.Key]entry, batch *batch) sets.Set[object.Key] {
	marked := make([]source.Header, 0, len(entries))
	for _, e := range entries {
		if e.candidate != nil && e.candidate.marked {
			marked = append(marked, e.candidate.Header)
		}
	}
	sources := make(sets.Set[object.Key], len(marked))
	for _, a := range b.world.Admit(marked) {
		sources.Insert(a.Key)
		c, old := entries[a.Key].candidate, b.world.Known(a.Key).Source
		sameVersion := old != nil && old.UID == c.UID && old.Version == c.Version
		unchanged := sameVersion && old.Exceeds == a.Exceeds && entries[a.Key].admittedSum == c.sum
		if unchanged {
			continue
		}
		batch.sums[a.Key] = c.sum
		switch {
		case a.Exceeds != 0:
			batch.Changed = append(batch.Changed, c.Refused(a.Exceeds))
		case c.parsed != nil:
			batch.Changed = append(batch.Changed, c.parsed)
		default:
			batch.unread = append(batch.unread, a.Key)
		}
	}
	return sources
}

// collectRemoved adds a source that the world must drop. Without a prune delay, the watch's event is also enough to let
// its copies go. A read is still needed if the source may have lost its marks by accident, or if the cache may only
// have left the object out.
func (b *Barrier) collectRemoved(key object.Key, e entry, batch *batch) {
	batch.Removed = append(batch.Removed, key)
	if b.rules.PruneDelay.Duration > 0 {
		return
	}
	watchIsProof := e.candidate == nil && !b.world.Known(key).Remembers && b.hub.Complete(key)
	if watchIsProof {
		batch.Gone[key] = nil
	}
}
