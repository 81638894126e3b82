package harness

import (
	"runtime"
	"strings"
	"sync"
	"testing"
)

// maxStories limits how many stories of a package run at once, and so the memory that their control planes take.
const mostStories = 12

// maxActive limits how many of the running stories do work at once, so that none misses a deadline for lack of CPU. The other
// stories are in their final wait for the controller to settle, which costs almost no CPU.
var mostActive = min(2*runtime.GOMAXPROCS(0), 8)

var turns = newRota(mostActive)

// slotPool is a semaphore with a slot for each story that may do work. A test shares its slot with its subtests, which could
// otherwise wait for the slot that their own parent holds.
type rota struct {
	active  chan struct{}
	stories sync.Map
}

type turn struct {
	sync.Mutex
	held bool
}

func newRota(size int) *rota { return &rota{active: make(chan struct{}, size)} }

func (r *rota) turnOf(t *testing.T) *turn {
	t.Helper()
	story, _, _ := strings.Cut(t.Name(), "/")
	found, _ := r.stories.LoadOrStore(story, &turn{})
	return found.(*turn)
}

// acquire waits for a slot, unless the story has one. The story keeps the slot until the test ends, or until release.
func (r *rota) take(t *testing.T) {
	t.Helper()
	own := r.turnOf(t)
	own.Lock()
	defer own.Unlock()
	if !own.held {
		r.active <- struct{}{}
		own.held = true
		t.Cleanup(func() { r.yield(t) })
	}
}

// release frees the story's slot, if it has one.
func (r *rota) yield(t *testing.T) {
	t.Helper()
	own := r.turnOf(t)
	own.Lock()
	defer own.Unlock()
	if own.held {
		<-r.active
		own.held = false
	}
}
