package delivery

import (
	"time"

	"golang.org/x/time/rate"

	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// writeGap is the least time between two writes of one Delivery.
	writeGap = time.Second
	// inProgressAfter is how long InProgress goes unsaid. A quick delivery then costs one write, and shows at once.
	inProgressAfter = 300 * time.Millisecond
	// progressPerSecond bounds, over all sources, the writes that only move the numbers while copies wait.
	progressPerSecond = 2
)

// pacer decides when a Delivery may be written, so that reporting on a rotation does not slow it down.
type pacer struct {
	clock    clock.PassiveClock
	busy     func() bool
	progress *rate.Limiter
	// behind runs while a source has writes outstanding.
	behind     schedule.Stopwatches[cache.Key]
	sinceWrite schedule.Stopwatches[cache.Key]
}

func newPacer(clock clock.PassiveClock, busy func() bool) *pacer {
	return &pacer{
		clock: clock, busy: busy, progress: rate.NewLimiter(progressPerSecond, 1),
		behind: schedule.NewStopwatches[cache.Key](clock), sinceWrite: schedule.NewStopwatches[cache.Key](clock),
	}
}

// wait notes whether the source is behind, and says how long its Delivery must stay as it is.
func (p *pacer) wait(name cache.Key, facts deliverystatus.Facts, stored *v1alpha1.Delivery) time.Duration {
	if facts.Counted && facts.Pending+facts.Waiting > 0 {
		p.behind.Start(name)
	} else if facts.Counted {
		p.behind.Stop(name)
	}

	reason := facts.Reason()
	wait := p.sinceWrite.Remaining(name, writeGap)
	if reason == v1alpha1.ReasonInProgress {
		wait = max(wait, p.behind.Remaining(name, inProgressAfter))
	}
	sameVersion := stored != nil && facts.Source != nil && stored.Status.SourceVersion == facts.Source.Version
	if wait > 0 || !sameVersion || reason == v1alpha1.ReasonUnobserved {
		return wait
	}
	// After a restart of the controller, members that are still connecting must not change the status.
	if facts.Unknown > 0 && facts.Pending == 0 {
		return writeGap
	}
	onlyNumbersMove := condition.Ready(stored.Status.Conditions).Reason == reason
	if onlyNumbersMove && p.busy() && !p.progress.AllowN(p.clock.Now(), 1) {
		return writeGap
	}
	return 0
}

// wrote records a write, and says whether there was one before.
func (p *pacer) wrote(name cache.Key) (again bool) {
	_, again = p.sinceWrite.Elapsed(name)
	p.sinceWrite.Restart(name)
	return again
}

func (p *pacer) forget(name cache.Key) {
	p.behind.Stop(name)
	p.sinceWrite.Stop(name)
}
