package state

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// monitored is a Store whose health the test sets, and the monitor that follows it.
type monitored struct {
	*testing.T
	*monitor
	failedStore
	health   atomic.Pointer[cache.Health]
	listener func()
	// flushFails says how the monitor's beforeRecovery ends.
	flushFails atomic.Bool
}

func (m *monitored) Health() cache.Health           { return *m.health.Load() }
func (m *monitored) OnHealthChange(listener func()) { m.listener = listener }
func (m *monitored) Run(context.Context)            {}

func withMonitor(t *testing.T, strict bool, test func(m *monitored)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		m := &monitored{T: t}
		m.health.Store(&cache.Health{Since: time.Now()})
		m.monitor = newState(t).Hub.newMonitor(kinds.Secrets, m)
		m.strict = strict
		m.beforeRecovery = func(context.Context) error {
			if m.flushFails.Load() {
				return errRefused
			}
			return nil
		}
		m.start(t.Context())
		test(m)
	})
}

func (m *monitored) set(h cache.Health) {
	m.health.Store(&h)
	m.listener()
	synctest.Wait()
}

// is expects "observed", "loading" or the cause of an outage.
func (m *monitored) is(want string) {
	m.Helper()
	m.state.guard.RLock()
	defer m.state.guard.RUnlock()
	outage, unobserved := m.state.live.Health.Unobserved[m.Watched]
	got := outage.Cause
	if !unobserved {
		got = "observed"
	} else if got == "" {
		got = "loading"
	}
	if got != want {
		m.Errorf("got %q, want %q", got, want)
	}
}

var (
	healthy      = cache.Health{Listed: true}
	errForbidden = apierrors.NewForbidden(corev1.Resource("secrets"), "", errors.New("no rights"))
)

func TestResourceIsUnobservedUntilItsFirstList(t *testing.T) {
	withMonitor(t, false, func(m *monitored) {
		m.is("loading")
		elapse(health.UnobservedAfter)
		m.is(errFirstList.Error())
		m.set(healthy)
		m.is("observed")
	})
	withMonitor(t, false, func(m *monitored) {
		m.set(cache.Health{Since: time.Now(), ListErr: errForbidden})
		m.is(errForbidden.Error())
	})
}

func TestLongFirstListIsNoOutageUntilItStops(t *testing.T) {
	withMonitor(t, false, func(m *monitored) {
		began := m.Health().Since
		for range 5 {
			elapse(health.UnobservedAfter - time.Second)
			m.is("loading")
			// A store does not call its listener for each object.
			m.health.Store(&cache.Health{Since: began, LastItem: time.Now()})
		}
		elapse(health.UnobservedAfter)
		m.is(errFirstList.Error())
		if got := m.state.UnobservedFor()[m.Watched]; got != time.Since(began) {
			m.Errorf("the gauge is at %s after %s", got, time.Since(began))
		}
	})
}

func TestFailureIsReportedAfterThirtySeconds(t *testing.T) {
	for _, test := range []struct {
		strict            bool
		listErr, watchErr error
		meanwhile         string
	}{
		{false, nil, errForbidden, "observed"},
		{true, nil, errForbidden, "loading"},
		{false, errForbidden, nil, "loading"},
	} {
		withMonitor(t, test.strict, func(m *monitored) {
			m.set(healthy)
			m.set(cache.Health{Listed: true, Since: time.Now(), ListErr: test.listErr, WatchErr: test.watchErr})
			elapse(30*time.Second - time.Millisecond)
			m.is(test.meanwhile)
			elapse(time.Millisecond)
			m.is(errForbidden.Error())
			if got := m.state.UnobservedFor()[m.Watched]; got != 30*time.Second {
				m.Errorf("the gauge is at %s", got)
			}

			// A brief failure of another sort must not change the cause, or every status would be written again.
			m.set(cache.Health{Listed: true, Since: m.Health().Since, WatchErr: cache.ErrCut})
			m.is(errForbidden.Error())
		})
	}
}

func TestRecoveryWaitsForTheFlush(t *testing.T) {
	withMonitor(t, false, func(m *monitored) {
		m.set(cache.Health{Since: time.Now(), ListErr: errForbidden})
		m.flushFails.Store(true)
		m.set(healthy)
		elapse(time.Minute)
		m.is(errForbidden.Error())

		var planned atomic.Bool
		m.state.Subscribe(m.Context(), onChange(func(c Change) { planned.CompareAndSwap(false, c.Type == EverythingChanged) }))
		m.flushFails.Store(false)
		elapse(time.Second)
		m.is("observed")
		if gauge := m.state.UnobservedFor()[m.Watched]; gauge != 0 || !planned.Load() {
			m.Errorf("the gauge is at %s; what was held is planned again: %t", gauge, planned.Load())
		}
	})
}

func TestResourceWithTwoMonitorsNeedsBoth(t *testing.T) {
	withMonitor(t, false, func(m *monitored) {
		ctx, stop := context.WithCancel(m.Context())
		m.state.Hub.Watch(ctx, kinds.Secrets, failedStore{Since: time.Now(), ListErr: kube.ErrUndiscovered})
		m.set(healthy)
		m.is("its API group does not answer discovery")
		stop()
		synctest.Wait()
		m.is("observed")
	})
}

// The copies are listed after the sources, and Deliveries only once a standby has become the leader.
func TestStoreThatWaitsForItsTurnIsNoOutage(t *testing.T) {
	withMonitor(t, false, func(m *monitored) {
		began := m.Health().Since
		m.set(cache.Health{})
		elapse(time.Hour)
		m.is("loading")
		m.set(cache.Health{Since: time.Now()})
		elapse(health.UnobservedAfter - time.Second)
		m.is("loading")
		elapse(time.Second)
		m.is(errFirstList.Error())
		if got := m.state.UnobservedFor()[m.Watched]; got != time.Since(began) {
			t.Errorf("the gauge is at %s after %s", got, time.Since(began))
		}
	})
}
