package barrier

import (
	"context"
	"errors"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// A source that vanishes may be about to come back, as with `kubectl replace --force`. Its copies therefore go only
// once the prune delay is over, and a read shows that the source is still absent.

// GoneFor is how long the world remembers that a source's absence was confirmed. If copies still name the source after
// that, its absence is confirmed again.
const GoneFor = time.Minute

// ConfirmGone starts a source's prune delay, unless the delay is already running. It may be called many times.
func (b *Barrier) ConfirmGone(src object.Key) { b.startPruneTimer(src, b.rules.PruneDelay.Duration) }

// KeepConfirming is for a source that is confirmed as gone, but whose object still exists without the role label. No
// watch covers such an object, so the barrier reads it again before GoneFor is over.
func (b *Barrier) KeepConfirming(src object.Key) { b.startPruneTimer(src, GoneFor/3) }

// startPruneTimer does nothing for a source whose timer has been started and not stopped, even if it has fired.
func (b *Barrier) startPruneTimer(key object.Key, delay time.Duration) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.pruneTimers[key] != nil {
		return
	}
	b.pruneTimers[key] = time.AfterFunc(delay, func() {
		b.lock.Lock()
		defer b.lock.Unlock()
		b.request(b.teamOf(key)).absent.Insert(key)
	})
}

// stopPruneTimer forgets a source, so that the delay starts over if it vanishes again.
func (b *Barrier) stopPruneTimer(key object.Key) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if timer := b.pruneTimers[key]; timer != nil {
		timer.Stop()
		delete(b.pruneTimers, key)
	}
}

func (b *Barrier) restartPruneTimer(key object.Key, delay time.Duration) {
	b.stopPruneTimer(key)
	b.startPruneTimer(key, delay)
}

// collectAbsent adds a few of the sources whose prune delay is over to the batch, and leaves the others for the next
// pass. Each costs a read, and a tenant can make any number of objects that name a source in the garden.
func (b *Barrier) collectAbsent(team string, batch *batch) {
	const maxPerPass = 16
	var later []object.Key
	for key := range batch.teams[team].absent {
		switch {
		case b.world.Known(key).Source != nil:
			// It came back just as its delay ended.
			b.stopPruneTimer(key)
		case len(batch.absent) < maxPerPass:
			batch.absent = append(batch.absent, key)
		default:
			later = append(later, key)
		}
	}
	if len(later) == 0 {
		return
	}
	batch.unfinished = append(batch.unfinished, team)
	b.lock.Lock()
	defer b.lock.Unlock()
	b.workOf(team).absent.Insert(later...)
}

// readAbsent asks the server whether a source is really gone.
func (b *Barrier) readAbsent(ctx context.Context, key object.Key, batch *batch) error {
	switch src, unmarked, err := b.hub.Source(ctx, key); {
	case errors.Is(err, kube.ErrNotServed):
		b.stopPruneTimer(key)
	case err != nil:
		b.restartPruneTimer(key, time.Second)
		return err
	case src == nil:
		batch.Gone[key] = unmarked
	default:
		// The source exists, and only the cache lacks it, as when its team is over the limit.
		b.restartPruneTimer(key, schedule.MaxBackoff)
	}
	return nil
}
