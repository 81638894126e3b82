package harness

import (
	"runtime"
	"strings"
	"sync"
	"testing"
)

// maxStories limits how many stories of a package run at once, and so the memory that their control planes take.
const maxStories = 12

// maxActive limits how many of the running stories do work at once, so that none misses a deadline for lack of CPU. The other
// stories are in their final wait for the controller to settle, which costs almost no CPU.
var maxActive = min(2*runtime.GOMAXPROCS(0), 8)

var activeSlots = newSlotPool(maxActive)

// slotPool is a semaphore with a slot for each story that may do work. A test shares its slot with its subtests, which could
// otherwise wait for the slot that their own parent holds.
type slotPool struct {
	active  chan struct{}
	stories sync.Map
}

type storySlot struct {
	sync.Mutex
	held bool
}

func newSlotPool(size int) *slotPool { return &slotPool{active: make(chan struct{}, size)} }

func (r *slotPool) slotOf(t *testing.T) *storySlot {
	t.Helper()
	story, _, _ := strings.Cut(t.Name(), "/")
	found, _ := r.stories.LoadOrStore(story, &storySlot{})
	return found.(*storySlot)
}

// acquire waits for a slot, unless the story has one. The story keeps the slot until the test ends, or until release.
func (r *slotPool) acquire(t *testing.T) {
	t.Helper()
	own := r.slotOf(t)
	own.Lock()
	defer own.Unlock()
	if !own.held {
		r.active <- struct{}{}
		own.held = true
		t.Cleanup(func() { r.release(t) })
	}
}

// release frees the story's slot, if it has one.
func (r *slotPool) release(t *testing.T) {
	t.Helper()
	own := r.slotOf(t)
	own.Lock()
	defer own.Unlock()
	if own.held {
		<-r.active
		own.held = false
	}
}
