package schedule

import (
	"sync"
	"time"

	"k8s.io/utils/clock"
)

// sweepEvery is how often a Recent looks for values that have expired.
const sweepEvery = 2 * time.Second

// Recent remembers a value for each key, and how long ago it was put there. Whatever paces its writes keeps its notes
// in a Recent. It is safe for concurrent use.
type Recent[K comparable, V any] struct {
	clock    clock.PassiveClock
	lifetime func(V) time.Duration

	lock    sync.Mutex
	entries map[K]dated[V]
	sweptAt time.Time
}

type dated[V any] struct {
	value V
	putAt time.Time
}

// NewRecent returns an empty Recent. lifetime says how long a value is remembered. If lifetime is nil, a value stays
// until it is deleted.
func NewRecent[K comparable, V any](clock clock.PassiveClock, lifetime func(V) time.Duration) *Recent[K, V] {
	return &Recent[K, V]{clock: clock, lifetime: lifetime, entries: map[K]dated[V]{}}
}

// Get returns a key's value, and how long ago it was put there.
func (r *Recent[K, V]) Get(key K) (value V, age time.Duration, found bool) {
	r.lock.Lock()
	defer r.lock.Unlock()
	entry, found := r.entries[key]
	if !found {
		return value, 0, false
	}
	now := r.clock.Now()
	if r.hasExpired(entry, now) {
		return value, 0, false
	}
	return entry.value, now.Sub(entry.putAt), true
}

// Put sets a key's value, whose age then starts at 0.
func (r *Recent[K, V]) Put(key K, value V) {
	r.lock.Lock()
	defer r.lock.Unlock()
	now := r.clock.Now()
	r.sweep(now)
	r.entries[key] = dated[V]{value, now}
}

// Delete forgets a key.
func (r *Recent[K, V]) Delete(key K) {
	r.lock.Lock()
	defer r.lock.Unlock()
	delete(r.entries, key)
}

// Sweep frees the memory of the values that have expired, and returns how many values are left. Put sweeps too, so
// only an owner that may stop calling Put needs this.
func (r *Recent[K, V]) Sweep() (left int) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.sweep(r.clock.Now())
	return len(r.entries)
}

func (r *Recent[K, V]) sweep(now time.Time) {
	if r.lifetime == nil || now.Sub(r.sweptAt) <= sweepEvery {
		return
	}
	// A map never shrinks, so only a new map gives back the memory that a burst has taken.
	kept := map[K]dated[V]{}
	for key, entry := range r.entries {
		if !r.hasExpired(entry, now) {
			kept[key] = entry
		}
	}
	r.entries = kept
	r.sweptAt = now
}

func (r *Recent[K, V]) hasExpired(entry dated[V], now time.Time) bool {
	return r.lifetime != nil && now.Sub(entry.putAt) >= r.lifetime(entry.value)
}

// Stopwatches has a stopwatch for each key, such as the time since an object's status was last written. Several
// goroutines may use it at once, each for its own keys.
type Stopwatches[K comparable] struct{ started *Recent[K, struct{}] }

// NewStopwatches returns stopwatches of which none is running.
func NewStopwatches[K comparable](clock clock.PassiveClock) Stopwatches[K] {
	return Stopwatches[K]{NewRecent[K, struct{}](clock, nil)}
}

// Start starts a stopwatch unless it is running already, and returns what it shows.
func (s Stopwatches[K]) Start(key K) time.Duration {
	elapsed, running := s.Elapsed(key)
	if !running {
		s.Restart(key)
	}
	return elapsed
}

// Restart lets a stopwatch run from 0.
func (s Stopwatches[K]) Restart(key K) { s.started.Put(key, struct{}{}) }

// Stop forgets a stopwatch.
func (s Stopwatches[K]) Stop(key K) { s.started.Delete(key) }

// Elapsed returns what a stopwatch shows.
func (s Stopwatches[K]) Elapsed(key K) (elapsed time.Duration, running bool) {
	_, elapsed, running = s.started.Get(key)
	return elapsed, running
}

// Remaining says how long it takes until a stopwatch shows gap. It is 0 for a stopwatch that is not running.
func (s Stopwatches[K]) Remaining(key K, gap time.Duration) time.Duration {
	elapsed, running := s.Elapsed(key)
	if !running {
		return 0
	}
	return max(gap-elapsed, 0)
}
