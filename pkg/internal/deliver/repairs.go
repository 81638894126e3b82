package deliver

import (
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

const (
	// A slot is contested once the same object has been written this often, each time undone within fightGap.
	fightRounds = 8
	fightGap    = 2 * time.Second
)

// repairs notices another controller that undoes our writes as fast as we make them.
type repairs struct {
	lock   sync.Mutex
	recent map[place]repair
	swept  time.Time
}

type place struct {
	member string
	slot   plan.Ref
}

type repair struct {
	// wish is what was to be written: anything comparable.
	wish   any
	rounds int
	at     time.Time
}

// contested counts a write that is about to be made, and says whether to hold it back instead.
func (r *repairs) contested(member string, slot plan.Ref, wish any) bool {
	r.lock.Lock()
	defer r.lock.Unlock()
	now := time.Now()
	if now.Sub(r.swept) > fightGap {
		kept := map[place]repair{}
		for at, last := range r.recent {
			if now.Sub(last.at) < fightGap {
				kept[at] = last
			}
		}
		r.recent, r.swept = kept, now
	}
	last := r.recent[place{member, slot}]
	if last.wish != wish || now.Sub(last.at) > fightGap {
		last.rounds = 0
	}
	r.recent[place{member, slot}] = repair{wish, last.rounds + 1, now}
	return last.rounds >= fightRounds
}
