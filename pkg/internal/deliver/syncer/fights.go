package syncer

import (
	"hash/maphash"
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// An object is contested once it has been given the same write this often, each time undone within fightGap.
	fightRounds = 8
	fightGap    = 2 * time.Second
)

// fights notices another controller that undoes our writes as fast as we make them.
type fights struct {
	lock   sync.Mutex
	recent map[object.Key]fight
	swept  time.Time
}

type fight struct {
	// write stands for what was to be written.
	write  uint64
	rounds int
	// until is when the fight is forgotten.
	until time.Time
}

var seed = maphash.MakeSeed()

// contested counts a write that is about to be made, and says whether to hold it back instead.
// The same write is then held back for backoff.Max.
func contested[W comparable](f *fights, key object.Key, write W) bool {
	f.lock.Lock()
	defer f.lock.Unlock()
	now := time.Now()
	if now.Sub(f.swept) > fightGap {
		// A new map gives back the memory that a rotation has taken.
		kept := map[object.Key]fight{}
		for key, last := range f.recent {
			if now.Before(last.until) {
				kept[key] = last
			}
		}
		f.recent, f.swept = kept, now
	}
	last, hash := f.recent[key], maphash.Comparable(seed, write)
	switch {
	case last.write != hash || !now.Before(last.until):
		last = fight{hash, 1, now.Add(fightGap)}
	case last.rounds < fightRounds:
		last = fight{hash, last.rounds + 1, now.Add(fightGap)}
	case last.rounds == fightRounds:
		last = fight{hash, last.rounds + 1, now.Add(schedule.MaxBackoff)}
	}
	f.recent[key] = last
	return last.rounds > fightRounds
}

// settle forgets an object's fight.
func (f *fights) settle(key object.Key) {
	f.lock.Lock()
	defer f.lock.Unlock()
	delete(f.recent, key)
}
