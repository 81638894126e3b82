package schedule

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// WaitingLine hands out a limited number of slots to keys, in the order in which they joined. It never blocks: a
// reconcile that gets no slot ends, its key keeps its position, and the owner of the line enqueues the keys that Next
// names. The owner also knows how many slots there are.
//
// The zero value is an empty line. It is not safe for concurrent use.
type WaitingLine[K comparable] struct {
	waiting  []K
	admitted sets.Set[K]
}

// Join adds a key to the end of the line. A key that is waiting keeps its position, and a key with a slot keeps that.
func (l *WaitingLine[K]) Join(key K) {
	if !l.admitted.Has(key) && !slices.Contains(l.waiting, key) {
		l.waiting = append(l.waiting, key)
	}
}

// Next returns the waiting keys that would get some free slots, longest waiting first. It changes nothing.
//
// fits may be nil. Otherwise it is asked about each key, along with the keys that have been picked ahead of it. A key
// that does not fit is passed over, and keeps its position.
func (l *WaitingLine[K]) Next(free int, fits func(key K, ahead []K) bool) (next []K) {
	for _, key := range l.waiting {
		if len(next) >= free {
			break
		}
		if fits == nil || fits(key, next) {
			next = append(next, key)
		}
	}
	return next
}

// Admit gives a key a slot, which it holds until Leave.
func (l *WaitingLine[K]) Admit(key K) {
	l.Leave(key)
	if l.admitted == nil {
		l.admitted = sets.Set[K]{}
	}
	l.admitted.Insert(key)
}

// Leave frees a key's slot, or takes the key out of the line.
func (l *WaitingLine[K]) Leave(key K) {
	if l.admitted.Has(key) {
		l.admitted.Delete(key)
	} else if i := slices.Index(l.waiting, key); i >= 0 {
		l.waiting = slices.Delete(l.waiting, i, i+1)
	}
}

// HasSlot says whether a key has been admitted, and has not left.
func (l *WaitingLine[K]) HasSlot(key K) bool { return l.admitted.Has(key) }

// Admitted returns the keys that have a slot, in no fixed order.
func (l *WaitingLine[K]) Admitted() []K { return slices.Collect(maps.Keys(l.admitted)) }

// NumAdmitted counts the keys that have a slot.
func (l *WaitingLine[K]) NumAdmitted() int { return len(l.admitted) }

// NumWaiting counts the keys that wait for a slot.
func (l *WaitingLine[K]) NumWaiting() int { return len(l.waiting) }
