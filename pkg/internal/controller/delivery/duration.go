package delivery

import (
	"time"

	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// deliveryTimer measures, once for each version of a source, how long it took until all copies were current.
type deliveryTimer struct {
	clock clock.PassiveClock
	// leadingSince is set before the first reconcile.
	leadingSince time.Time
	versions     *schedule.Recent[cache.Key, timedVersion]
}

type timedVersion struct {
	version string
	// done says that the version has been measured, or never will be.
	done bool
}

func newDeliveryTimer(clock clock.PassiveClock) *deliveryTimer {
	return &deliveryTimer{clock: clock, versions: schedule.NewRecent[cache.Key, timedVersion](clock, nil)}
}

// measure takes the facts of a source that has been counted. justDelivered is true the first time that all copies of a
// version are current.
func (t *deliveryTimer) measure(name cache.Key, facts deliverystatus.Facts, seenAt time.Time) (took time.Duration, justDelivered bool) {
	last, _, _ := t.versions.Get(name)
	if last.version != facts.Source.Version {
		// A version from before this controller led was partly delivered by another.
		meaningless := seenAt.Before(t.leadingSince) || facts.Hold.IsSet() || facts.Wanted == 0
		last = timedVersion{version: facts.Source.Version, done: meaningless}
	}
	justDelivered = !last.done && facts.Current == facts.Wanted
	last.done = last.done || justDelivered
	t.versions.Put(name, last)
	return t.clock.Since(seenAt), justDelivered
}

func (t *deliveryTimer) forget(name cache.Key) { t.versions.Delete(name) }
