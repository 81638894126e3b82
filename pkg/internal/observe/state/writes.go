package state

import (
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// writes has the steps that are being carried out, which say why a copy comes or goes. A step is looked up as the
// cache changes. By the time that a listener hears of the change, the write may have ended.
type writes struct {
	lock  sync.Mutex
	steps map[object.Key]*copies.Step
}

// Writing notes a step. The caller calls done once the reply has been put into the cache, or the write has failed.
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

func (w *writes) of(key object.Key) *copies.Step {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.steps[key]
}
