package state

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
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

// Watch runs a store until ctx ends, and makes its health part of the world.
func (c *Cluster) Watch(ctx context.Context, resource kinds.ID, store Store) {
	c.newMonitor(resource, store).start(ctx)
	go store.Run(ctx)
}

// monitor keeps health.Watches.Unobserved in line with the health of one resource's stores.
type monitor struct {
	health.Watched
	state  *State
	stores []Store
	// beforeRecovery must succeed before the resource counts as observed again.
	beforeRecovery func(context.Context) error
	// onFailure is told of each failed list or watch.
	onFailure func()
	// strict says that a broken watch makes the resource unobserved at once, as a failed list does.
	strict bool

	changed schedule.Signal
	// hasSeen says that the resource has been observed at least once.
	hasSeen  atomic.Bool
	checking sync.Mutex
	// watchStatus is written with both checking and the world's lock, so either is enough to read it.
	watchStatus
}

// watchStatus is how well a resource can be seen.
type watchStatus struct {
	unobserved bool
	health.Outage
	// since is when a failure began, even if it has not made the resource unobserved yet.
	since time.Time
}

func (c *Cluster) newMonitor(resource kinds.ID, stores ...Store) *monitor {
	return &monitor{
		Watched: health.Watched{Cluster: c.ID(), Resource: resource}, state: c.state, stores: stores, changed: schedule.NewSignal(),
		beforeRecovery: func(context.Context) error { return nil }, onFailure: func() {},
		watchStatus: watchStatus{unobserved: true, since: time.Now()},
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

// check publishes the stores' health, and returns a channel that says when to look again.
func (m *monitor) check(ctx context.Context, mayRecover bool) <-chan time.Time {
	m.checking.Lock()
	defer m.checking.Unlock()
	now, cause := watchStatusOf(m.stores, m.strict)
	if m.unobserved && !now.unobserved && (!mayRecover || m.beforeRecovery(ctx) != nil) {
		return time.After(time.Second)
	}
	if m.Cause != "" && now.unobserved {
		// A status that followed every passing failure would be rewritten all the time. So the cause
		// changes only if the server itself gives another, and stays until the outage is over.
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
		m.hasSeen.Store(true)
	}
	m.publish(func() { m.watchStatus = now })
	if now.since.IsZero() || now.Cause != "" {
		return nil
	}
	return time.After(time.Until(now.since.Add(health.UnobservedAfter)))
}

var errFirstList = errors.New("the first list has not finished")

// watchStatusOf judges stores by the one that is worst off. A list that fails makes a resource unobserved
// at once, because we then know that the cache may be wrong. It is reported only once that has lasted.
func watchStatusOf(stores []Store, strict bool) (s watchStatus, cause error) {
	for _, store := range stores {
		h := store.Health()
		if h.Since.IsZero() {
			continue
		}
		if s.since.IsZero() || h.Since.Before(s.since) {
			s.since = h.Since
		}
		reported := time.Since(h.Since) >= health.UnobservedAfter || (!h.Listed && h.ListErr != nil)
		s.unobserved = s.unobserved || reported || !h.Listed || h.ListErr != nil || strict
		if reported && cause == nil {
			cause = cmp.Or(h.ListErr, h.WatchErr, errFirstList)
		}
	}
	switch {
	case cause == nil:
	case errors.Is(cause, errFirstList), errors.Is(cause, cache.ErrStalled), errors.Is(cause, cache.ErrCut):
		s.Cause = cause.Error()
	default:
		s.Cause = text.Line(kube.Cause(cause), 300)
	}
	return s, cause
}

// publish makes a change to the monitors, and works the resource's outage out again. Several
// monitors can have one resource, as when ServiceAccounts are also copied.
func (m *monitor) publish(change func()) {
	s := m.state
	s.guard.Write(func() {
		change()
		before, was := s.live.Health.Unobserved[m.Watched]
		var outage health.Outage
		is := false
		for other := range s.monitors {
			if other.Watched == m.Watched && other.unobserved {
				is, outage.Cause = true, max(outage.Cause, other.Cause)
			}
		}
		if was == is && before == outage {
			return
		}
		if s.live.Health.Unobserved[m.Watched] = outage; !is {
			delete(s.live.Health.Unobserved, m.Watched)
		}
		// The plan goes first, so that no status is worked out from counts that are about to change.
		if _, copied := s.world.Kinds[m.Resource]; copied && was != is {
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

// OverLimit says of which resources a namespace in the hub or a member has more than its team may,
// if any. For the namespace of a team's own Tenant, it covers those of the self-made tenants too.
func (s *State) OverLimit(id cluster.ID, namespace string) condition.Condition {
	var monitors []*monitor
	s.guard.Read(func() {
		for m := range s.monitors {
			if m.Cluster == id {
				monitors = append(monitors, m)
			}
		}
	})
	var over []string
	for _, m := range monitors {
		if slices.ContainsFunc(m.stores, func(store Store) bool { return store.Overflowed(namespace) }) {
			over = append(over, string(m.Resource))
		}
	}
	if len(over) == 0 {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonLimitReached,
		"the team's %s are over the limit of %d MiB that the controller keeps of each resource, so some are ignored; delete some",
		text.Few(over, " and "), TeamLimit>>20)
}

// HealthOfCluster says whether all watches in a cluster are healthy.
func (s *State) HealthOfCluster(id cluster.ID) health.Status {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.live.Health.Of(func(watched health.Watched) bool { return watched.Cluster == id })
}
