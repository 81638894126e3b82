package delivery

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

const (
	writeGap = time.Second
	// brief is how long InProgress goes unsaid: a quick delivery then costs one write, and shows at once.
	brief = 300 * time.Millisecond
	// progressPerSecond bounds, over all sources, the writes that only move the numbers while copies wait.
	progressPerSecond = 2
)

// pacer decides when a Delivery may be written, so that reporting on a rotation does not slow it down.
type pacer struct {
	began    time.Time
	busy     func() bool
	progress *rate.Limiter

	lock  sync.Mutex
	paces map[cache.Key]pace
}

type pace struct {
	// version is that of the source, and timed says that its time to deliver has been measured, or will not be.
	version string
	timed   bool
	// behindSince is when the source began to have writes outstanding. It is zero while it has none.
	behindSince time.Time
	written     time.Time
}

func newPacer(busy func() bool) *pacer {
	return &pacer{began: time.Now(), busy: busy, progress: rate.NewLimiter(progressPerSecond, 1), paces: map[cache.Key]pace{}}
}

func (p *pacer) edit(name cache.Key, change func(*pace)) pace {
	p.lock.Lock()
	defer p.lock.Unlock()
	now := p.paces[name]
	change(&now)
	p.paces[name] = now
	return now
}

// note takes in how a source stands. The first time that all copies of a version are current, it says how long that took.
func (p *pacer) note(name cache.Key, o observed, seenAt func(object.Key) time.Time) (took time.Duration, first bool) {
	if !o.counted {
		return 0, false
	}
	seen := seenAt(o.source.Key)
	p.edit(name, func(pace *pace) {
		if pace.version != o.source.Version {
			// A version from before we led was not delivered by us alone.
			pace.version, pace.timed = o.source.Version, seen.Before(p.began) || o.hold.IsSet() || o.Wanted == 0
		}
		if o.Pending+o.Waiting == 0 {
			pace.behindSince = time.Time{}
		} else if pace.behindSince.IsZero() {
			pace.behindSince = time.Now()
		}
		first = !pace.timed && o.Current == o.Wanted
		pace.timed = pace.timed || first
	})
	return time.Since(seen), first
}

// wait says how long a Delivery must stay as it is, whatever it should say.
func (p *pacer) wait(name cache.Key, o observed, have *v1alpha1.Delivery) time.Duration {
	pace, reason := p.edit(name, func(*pace) {}), o.reason()
	wait := time.Until(pace.written.Add(writeGap))
	if reason == v1alpha1.ReasonInProgress {
		wait = max(wait, time.Until(pace.behindSince.Add(brief)))
	}
	if wait > 0 || have == nil || o.source == nil || reason == v1alpha1.ReasonUnobserved || have.Status.SourceVersion != o.source.Version {
		return wait
	}
	// After a restart, members that are still connecting are no news.
	if o.Unknown > 0 && o.Pending == 0 {
		return writeGap
	}
	if condition.Ready(have.Status.Conditions).Reason == reason && p.busy() && !p.progress.Allow() {
		return writeGap
	}
	return 0
}

// wrote records a write, and says whether there was one before.
func (p *pacer) wrote(name cache.Key) (again bool) {
	p.edit(name, func(pace *pace) { again, pace.written = !pace.written.IsZero(), time.Now() })
	return again
}

func (p *pacer) forget(name cache.Key) {
	p.lock.Lock()
	defer p.lock.Unlock()
	delete(p.paces, name)
}
