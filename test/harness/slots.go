package harness

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// activeSlots limits how many stories do work at once, so that none misses a deadline for lack of CPU. The other stories are in
// their final wait for the controller to settle, which costs almost no CPU. `go test` runs each package as a process of its own,
// and the limit holds for all of them together.
var activeSlots = &slotPool{dir: filepath.Join(os.TempDir(), "allotment-slots-"+strconv.Itoa(os.Getuid())), size: 3 * runtime.NumCPU()}

// slotPool is a semaphore that processes share. A slot is a locked file, so it is freed even if its process is killed. A test
// shares its slot with its subtests, which could otherwise wait for the slot that their own parent holds.
type slotPool struct {
	dir  string
	size int
	// waiting lets one story of the process look for a slot at a time, so that each package gets the same share of them.
	waiting sync.Mutex
	stories sync.Map
}

type storySlot struct {
	sync.Mutex
	file *os.File
}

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
	if own.file != nil {
		return
	}
	r.waiting.Lock()
	defer r.waiting.Unlock()
	for own.file = r.lockFreeSlot(t); own.file == nil; own.file = r.lockFreeSlot(t) {
		time.Sleep(200 * time.Millisecond)
	}
	t.Cleanup(func() { r.release(t) })
}

// lockFreeSlot returns nil if every slot is taken.
func (r *slotPool) lockFreeSlot(t *testing.T) *os.File {
	t.Helper()
	Must(t, os.MkdirAll(r.dir, 0o700))
	for n := range r.size {
		file, err := os.Create(filepath.Join(r.dir, strconv.Itoa(n)))
		Must(t, err)
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return file
		}
		Must(t, file.Close())
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			t.Fatalf("locking %s: %v", file.Name(), err)
		}
	}
	return nil
}

// release frees the story's slot, if it has one.
func (r *slotPool) release(t *testing.T) {
	t.Helper()
	own := r.slotOf(t)
	own.Lock()
	defer own.Unlock()
	if own.file != nil {
		// Closing alone would leave the lock to a child process that is just starting, and still shares the file.
		Must(t, errors.Join(syscall.Flock(int(own.file.Fd()), syscall.LOCK_UN), own.file.Close()))
		own.file = nil
	}
}
