package state

import (
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// writesInFlight has the steps that are being carried out, which explain why a copy comes or goes. The step is looked
// up at the moment when the cache changes, because the write may have ended by the time the change is recorded.
type writesInFlight struct {
	lock  sync.Mutex
	steps map[object.Key]*copies.Step
}

// Writing notes that a step is being carried out. The caller calls done once the reply has been put into the cache, or
// the write has failed.
func (c *Copies) Writing(step copies.Step) (done func()) {
	w := &c.writing
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.steps == nil {
		w.steps = map[object.Key]*copies.Step{}
	}
	w.steps[step.Key] = &step
	return func() {
		w.lock.Lock()
		defer w.lock.Unlock()
		delete(w.steps, step.Key)
	}
}

func (w *writesInFlight) of(key object.Key) *copies.Step {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.steps[key]
}
