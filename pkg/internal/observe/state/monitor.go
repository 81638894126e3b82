package state

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Store is a cache.Store of any type.
type Store interface {
	Run(context.Context)
	Health() cache.Health
	OnHealthChange(func())
	Overflowed(namespace string) bool
}

// failedStore stands in for a store where a read has failed that no store makes. Its health never changes.
type failedStore cache.Health

func (f failedStore) Health() cache.Health { return cache.Health(f) }
func (failedStore) OnHealthChange(func())  {}
func (failedStore) Overflowed(string) bool { return false }
func (failedStore) Run(context.Context)    {}

// Watch runs a store until ctx ends, and makes its health part of the world.
func (c *Connection) Watch(ctx context.Context, resource kinds.ID, store Store) {
	c.newMonitor(resource, store).start(ctx)
	go store.Run(ctx)
}

// monitor follows the health of one resource's stores, and records in health.Watches whether the resource is
// unobserved.
type monitor struct {
	health.Watched
	state  *State
	stores []Store
	// beforeRecovery must succeed before the resource counts as observed again.
	beforeRecovery func(context.Context) error
	// onFailure is called for each failed list or watch.
	onFailure func()
	// strict says that a broken watch makes the resource unobserved at once, as a failed list does.
	strict bool

	changed schedule.Signal
	// everObserved says that the resource has been observed at least once.
	everObserved atomic.Bool
	checking     sync.Mutex
	// watchHealth is written while both checking and the world's lock are held, so either is enough to read it.
	watchHealth
}

// watchHealth is the combined health of a resource's stores.
type watchHealth struct {
	unobserved bool
	health.Outage
	// since is when a failure began, even if it has not made the resource unobserved yet.
	since time.Time
	// reportAt is when statuses will show the failure, if nothing changes until then.
	reportAt time.Time
}

func (c *Connection) newMonitor(resource kinds.ID, stores ...Store) *monitor {
	return &monitor{
		Watched: health.Watched{Cluster: c.ID(), Resource: resource}, state: c.state, stores: stores, changed: schedule.NewSignal(),
		beforeRecovery: func(context.Context) error { return nil }, onFailure: func() {},
		watchHealth: watchHealth{unobserved: true, since: time.Now()},
	}
}

// start makes the resource unobserved before it returns, and follows its health until ctx ends.
func (m *monitor) start(ctx context.Context) {
	for _, store := range m.stores {
		store.OnHealthChange(func() {
			if h := store.Health(); h.ListErr != nil || h.WatchErr != nil {
				m.onFailure()
			}
			m.changed.Send()
		})
	}
	m.publish(func() { m.state.monitors.Insert(m) })
	go func() {
		defer m.publish(func() { m.state.monitors.Delete(m) })
		for {
			select {
			case <-m.check(ctx, true):
			case <-m.changed:
			case <-ctx.Done():
				return
			}
		}
	}()
}

// check publishes the stores' health, and returns a channel that says when to check again. An unobserved resource stays
// unobserved unless mayRecover is set.
func (m *monitor) check(ctx context.Context, mayRecover bool) <-chan time.Time {
	m.checking.Lock()
	defer m.checking.Unlock()
	now, cause := watchHealthOf(m.stores, m.strict)
	if recovering := m.unobserved && !now.unobserved; recovering {
		if !mayRecover {
			return time.After(time.Second)
		}
		if err := m.beforeRecovery(ctx); err != nil {
			return time.After(time.Second)
		}
	}
	if m.unobserved && now.unobserved {
		// It is one outage, even if it has passed from one store to the next.
		now.since = m.since
	}
	if m.Cause != "" && now.unobserved {
		// A status that followed every brief failure would be rewritten all the time. So the cause stays until the
		// outage is over, unless the server itself gives another cause.
		if _, refused := errors.AsType[*apierrors.StatusError](cause); !refused || now.Cause == "" {
			now.Cause = m.Cause
		}
	}
	log := logr.FromContextOrDiscard(ctx).WithValues("resource", m.Resource)
	switch {
	case now.Cause == m.Cause:
	case now.Cause != "":
		log.Error(cause, "A resource is unobserved; what depends on it is held, and says so")
	default:
		log.Info("A resource is observed again")
	}
	if !now.unobserved {
		m.everObserved.Store(true)
	}
	m.publish(func() { m.watchHealth = now })
	if now.reportAt.IsZero() || now.Cause != "" {
		return nil
	}
	return time.After(time.Until(now.reportAt))
}

var errFirstList = errors.New("the first list has not finished")

// watchHealthOf returns the health of the store that is worst off. A failed list makes a resource unobserved at once,
// because the cache may then be wrong. Statuses show the cause only once the failure has lasted.
func watchHealthOf(stores []Store, strict bool) (s watchHealth, cause error) {
	for _, store := range stores {
		h := store.Health()
		if h.Since.IsZero() {
			s.unobserved = s.unobserved || !h.Listed
			continue
		}
		if s.since.IsZero() || h.Since.Before(s.since) {
			s.since = h.Since
		}
		at := reportAt(h)
		if s.reportAt.IsZero() || at.Before(s.reportAt) {
			s.reportAt = at
		}
		reported := !at.After(time.Now())
		cacheMayBeWrong := !h.Listed || h.ListErr != nil || strict
		if reported || cacheMayBeWrong {
			s.unobserved = true
		}
		if reported && cause == nil {
			cause = cmp.Or(h.ListErr, h.WatchErr, errFirstList)
		}
	}
	switch {
	case cause == nil:
	case errors.Is(cause, errFirstList), errors.Is(cause, cache.ErrStalled), errors.Is(cause, cache.ErrCut):
		s.Cause = cause.Error()
	default:
		s.Cause = text.OneLine(kube.Cause(cause), 300)
	}
	return s, cause
}

// reportAt returns when statuses are to show that a store is not healthy. A first list is no failure while objects keep
// coming, or each restart in a large cluster would turn every status red, and then green again.
func reportAt(h cache.Health) time.Time {
	switch {
	case !h.Listed && h.ListErr != nil:
		return h.Since
	case h.LastItem.After(h.Since):
		return h.LastItem.Add(health.UnobservedAfter)
	default:
		return h.Since.Add(health.UnobservedAfter)
	}
}

// publish calls change under the world's lock, and then works out again whether the resource is unobserved. Several
// monitors can watch one resource, as when ServiceAccounts are also copied.
func (m *monitor) publish(change func()) {
	s := m.state
	s.guard.Write(func() {
		change()
		before, wasUnobserved := s.live.Health.Unobserved[m.Watched]
		var outage health.Outage
		isUnobserved := false
		for other := range s.monitors {
			if other.Watched == m.Watched && other.unobserved {
				isUnobserved = true
				outage.Cause = max(outage.Cause, other.Cause)
			}
		}
		if wasUnobserved == isUnobserved && before == outage {
			return
		}
		if isUnobserved {
			s.live.Health.Unobserved[m.Watched] = outage
		} else {
			delete(s.live.Health.Unobserved, m.Watched)
		}
		// The syncer is told first, so that no status is worked out from counts that are about to change.
		if _, copied := s.world.Kinds[m.Resource]; copied && wasUnobserved != isUnobserved {
			s.guard.Emit(Change{Type: EverythingChanged})
		}
		s.guard.Emit(Change{Type: WatchHealthChanged, Cluster: m.Cluster})
	})
}

// UnobservedFor returns how long each watched resource has been unobserved, which is 0 for one that is observed.
// A source that cannot be read counts for its kind.
func (s *State) UnobservedFor() map[health.Watched]time.Duration {
	all := map[health.Watched]time.Duration{}
	s.guard.Read(func() {
		for m := range s.monitors {
			var d time.Duration
			if m.unobserved {
				d = time.Since(m.since)
			}
			all[m.Watched] = max(all[m.Watched], d)
		}
	})
	for kind, d := range s.barrier.UnreadableFor() {
		watched := health.Watched{Resource: kind}
		all[watched] = max(all[watched], d)
	}
	return all
}

// HealthOfCluster says whether the watches in a cluster are healthy. It leaves out those that any team can start by
// labelling a workload, and that nothing else depends on.
func (s *State) HealthOfCluster(id cluster.ID) health.WatchStatus {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.live.Health.Of(func(watched health.Watched) bool { return watched.Cluster == id && !watched.Resource.IsMetadata() })
}
