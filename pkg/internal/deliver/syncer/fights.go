package syncer

import (
	"hash/maphash"
	"time"

	"k8s.io/utils/clock"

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
	recent *schedule.Recent[object.Key, fight]
}

func newFights() fights {
	return fights{schedule.NewRecent[object.Key](clock.RealClock{}, fight.lifetime)}
}

type fight struct {
	// write is a hash of what was to be written.
	write  uint64
	rounds int
}

func (f fight) isContested() bool { return f.rounds > fightRounds }

func (f fight) lifetime() time.Duration {
	if f.isContested() {
		return schedule.MaxBackoff
	}
	return fightGap
}

var seed = maphash.MakeSeed()

// contested counts a write that is about to be made, and says whether to hold it back instead.
// The same write is then held back for schedule.MaxBackoff.
func contested[W comparable](f *fights, key object.Key, write W) bool {
	hash := maphash.Comparable(seed, write)
	last, _, found := f.recent.Get(key)
	if !found || last.write != hash {
		last = fight{write: hash}
	}
	if !last.isContested() {
		last.rounds++
		f.recent.Put(key, last)
	}
	return last.isContested()
}

// settle forgets an object's fight.
func (f *fights) settle(key object.Key) { f.recent.Delete(key) }
