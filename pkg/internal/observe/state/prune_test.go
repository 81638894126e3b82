package state

import (
	"strconv"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/observe/barrier"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const pruneDelay = 5 * time.Second

func TestSourceIsGoneOnceAReadAfterTheDelayShowsIt(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.refuse("source")
		for range pruneDelay / time.Second {
			h.state.ConfirmGone(keyOf("garden"))
			h.hasRead("")
			elapse(time.Second / 2)
		}
		h.hasRead("source")
		h.isGone(false)
		h.refuse("")
		elapse(time.Second)
		h.hasRead("source namespace")
		h.isGone(true)

		elapse(barrier.GoneFor)
		h.isGone(false)

		// A timer that was left behind would keep the delay from starting again.
		h.state.ConfirmGone(keyOf("garden"))
		elapse(pruneDelay + time.Second)
		h.isGone(true)
	})
}

func TestDelayStartsOverForASourceThatCameBack(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.state.ConfirmGone(keyOf("garden"))
		elapse(pruneDelay - time.Second)
		h.share("garden", "value", "")
		h.settle()
		h.unshare("garden")
		h.state.ConfirmGone(keyOf("garden"))
		elapse(pruneDelay - time.Second)
		h.isGone(false)
		elapse(2 * time.Second)
		h.isGone(true)

		h.share("garden", "value", "")
		h.settle()
		h.isGone(false)
	})
}

func TestSourceThatOnlyTheCacheLacksIsNotGone(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.share("garden", "value", "")
		h.settle()
		obj := h.sources[keyOf("garden")]
		h.watched.Forget(cacheKey(keyOf("garden")), obj.ResourceVersion)
		h.state.ConfirmGone(keyOf("garden"))
		elapse(pruneDelay + time.Second)
		h.isGone(false)

		h.unshare("garden")
		elapse(schedule.MaxBackoff)
		h.isGone(true)
	})
}

func TestSourceThatComesBackAsItsDelayEndsIsNotPolled(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.state.ConfirmGone(keyOf("garden"))
		elapse(pruneDelay - latency/2)
		h.share("garden", "value", "")
		elapse(2 * schedule.MaxBackoff)
		h.hasRead("list")
	})
}

// Anyone who can create an object that looks like a copy can make it name any source.
func TestManyAbsentSourcesDoNotHoldARotationUp(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		const absent = 1000
		for i := range absent {
			key := keyOf("garden")
			key.Name = strconv.Itoa(i)
			h.state.ConfirmGone(key)
		}
		elapse(pruneDelay + 2*time.Second)
		h.share("garden", "value", "")
		elapse(time.Second)
		h.gets("1", "value")
		elapse(2 * absent * latency)
		if gone := len(h.state.world.GoneSources); gone != absent {
			h.Errorf("%d sources are gone, want %d", gone, absent)
		}
	})
}
