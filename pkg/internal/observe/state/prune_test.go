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
	withHub(t, func(h *hub) {
		h.refuse("source")
		for range pruneDelay / time.Second {
			h.state.ConfirmGone(keyOf("garden"))
			h.hasRead("")
			pass(time.Second / 2)
		}
		h.hasRead("source")
		h.isGone(false)
		h.refuse("")
		pass(time.Second)
		h.hasRead("source namespace")
		h.isGone(true)

		pass(barrier.GoneFor)
		h.isGone(false)

		// A timer that was left behind would keep the delay from starting again.
		h.state.ConfirmGone(keyOf("garden"))
		pass(pruneDelay + time.Second)
		h.isGone(true)
	})
}

func TestDelayStartsOverForASourceThatCameBack(t *testing.T) {
	withHub(t, func(h *hub) {
		h.state.ConfirmGone(keyOf("garden"))
		pass(pruneDelay - time.Second)
		h.share("garden", "value", "")
		h.settle()
		h.unshare("garden")
		h.state.ConfirmGone(keyOf("garden"))
		pass(pruneDelay - time.Second)
		h.isGone(false)
		pass(2 * time.Second)
		h.isGone(true)

		h.share("garden", "value", "")
		h.settle()
		h.isGone(false)
	})
}

func TestSourceThatOnlyTheCacheLacksIsNotGone(t *testing.T) {
	withHub(t, func(h *hub) {
		h.share("garden", "value", "")
		h.settle()
		obj := h.sources[keyOf("garden")]
		h.watched.Forget(cacheKey(keyOf("garden")), obj.ResourceVersion)
		h.state.ConfirmGone(keyOf("garden"))
		pass(pruneDelay + time.Second)
		h.isGone(false)

		h.unshare("garden")
		pass(schedule.MaxBackoff)
		h.isGone(true)
	})
}

func TestSourceThatComesBackAsItsDelayEndsIsNotPolled(t *testing.T) {
	withHub(t, func(h *hub) {
		h.state.ConfirmGone(keyOf("garden"))
		pass(pruneDelay - latency/2)
		h.share("garden", "value", "")
		pass(2 * schedule.MaxBackoff)
		h.hasRead("list")
	})
}

// Whoever can make an object that looks like a copy chooses the source that it names.
func TestManyAbsentSourcesDoNotHoldARotationUp(t *testing.T) {
	withHub(t, func(h *hub) {
		const absent = 1000
		for i := range absent {
			key := keyOf("garden")
			key.Name = strconv.Itoa(i)
			h.state.ConfirmGone(key)
		}
		pass(pruneDelay + 2*time.Second)
		h.share("garden", "value", "")
		pass(time.Second)
		h.gets("1", "value")
		pass(2 * absent * latency)
		if gone := len(h.state.world.Gone); gone != absent {
			h.Errorf("%d sources are gone, want %d", gone, absent)
		}
	})
}
