package schedule

import (
	"testing"
	"time"

	clocktesting "k8s.io/utils/clock/testing"
)

func TestRecentForgetsEachValueAtTheEndOfItsLifetime(t *testing.T) {
	now := clocktesting.NewFakeClock(time.Now())
	recent := NewRecent[string](now, func(lifetime time.Duration) time.Duration { return lifetime })
	recent.Put("short", time.Second)
	recent.Put("long", time.Minute)
	now.Step(time.Second)
	if _, _, found := recent.Get("short"); found {
		t.Error("a value outlives its lifetime")
	}
	if value, age, found := recent.Get("long"); value != time.Minute || age != time.Second || !found {
		t.Errorf("got %s at the age of %s, found = %t", value, age, found)
	}
	now.Step(sweepEvery)
	recent.Put("new", time.Second)
	if len(recent.entries) != 2 {
		t.Errorf("Put has not freed the expired value: %v", recent.entries)
	}
	now.Step(time.Minute)
	if left := recent.Sweep(); left != 0 {
		t.Errorf("Sweep leaves %d values", left)
	}
}

func TestStopwatches(t *testing.T) {
	now := clocktesting.NewFakeClock(time.Now())
	watches := NewStopwatches[string](now)
	expect := func(what string, got, want time.Duration) {
		t.Helper()
		if got != want {
			t.Errorf("%s: got %s, want %s", what, got, want)
		}
	}
	expect("the wait before any start", watches.Remaining("a", time.Minute), 0)
	expect("the first start", watches.Start("a"), 0)
	now.Step(time.Hour)
	expect("a second start", watches.Start("a"), time.Hour)
	expect("a gap that is over", watches.Remaining("a", time.Minute), 0)
	watches.Restart("a")
	now.Step(time.Second)
	expect("a gap after a restart", watches.Remaining("a", time.Minute), 59*time.Second)
	expect("another key", watches.Remaining("b", time.Minute), 0)
	watches.Stop("a")
	expect("the wait after a stop", watches.Remaining("a", time.Minute), 0)
}
