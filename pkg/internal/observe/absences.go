package observe

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// absences times the prune delay of sources that copies name and the world lacks.
type absences struct {
	wake    Signal
	lock    sync.Mutex
	waiting map[plan.Ref]*time.Timer
	due     sets.Set[plan.Ref]
}

// ConfirmGone asks that a source enter World.Gone, if a read after the prune
// delay shows it to be absent. It may be called within Read, and many times.
func (v *View) ConfirmGone(source plan.Ref) {
	v.gate.absent.watch(source, v.Rules().PruneDelay.Duration)
}

func (a *absences) watch(ref plan.Ref, delay time.Duration) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.waiting[ref] == nil {
		a.waiting[ref] = time.AfterFunc(delay, func() { a.again(ref) })
	}
}

// again makes absences due at once.
func (a *absences) again(refs ...plan.Ref) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.due.Insert(refs...)
	a.wake.Send()
}

// cancel is for a source that is back: should it vanish again, the delay starts over.
func (a *absences) cancel(ref plan.Ref) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if timer := a.waiting[ref]; timer != nil {
		timer.Stop()
	}
	delete(a.waiting, ref)
	a.due.Delete(ref)
}

func (a *absences) takeDue() sets.Set[plan.Ref] {
	a.lock.Lock()
	defer a.lock.Unlock()
	due := a.due
	a.due = sets.Set[plan.Ref]{}
	for ref := range due {
		delete(a.waiting, ref)
	}
	return due
}
