package vaultsecret

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
)

func request(name ...any) reconcile.Request { return base.Request("garden", fmt.Sprint(name...)) }

// A job is a VaultSecret whose mount takes some time to answer.
type job struct {
	mount string
	takes time.Duration
}

// runJobs reconciles jobs with the controller's workers and limiter, and returns when each one began to use its mount.
func runJobs(t *testing.T, jobs []job) []time.Duration {
	t.Helper()
	queue := workqueue.NewTyped[reconcile.Request]()
	l, start := newLimiter(queue.Add), time.Now()
	began, indexOf := slices.Repeat([]time.Duration{-1}, len(jobs)), map[reconcile.Request]int{}
	for i := range jobs {
		indexOf[request(i)] = i
	}
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for req, stop := queue.Get(); !stop; req, stop = queue.Get() {
				if i := indexOf[req]; l.acquire(req, jobs[i].mount) {
					began[i] = time.Since(start)
					time.Sleep(jobs[i].takes)
				}
				l.done(req)
				queue.Done(req)
			}
		})
	}
	for i := range jobs {
		queue.Add(request(i))
		synctest.Wait()
	}
	time.Sleep(24 * time.Hour)
	queue.ShutDown()
	running.Wait()
	if len(l.claims)+len(l.mounts)+l.taken != 0 {
		t.Errorf("the idle limiter has %d claims, %d mounts and %d slots", len(l.claims), len(l.mounts), l.taken)
	}
	return began
}

func TestSlowMountIsServedInOrderAndDelaysNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const slow = 2 * workers
		began := runJobs(t, append(slices.Repeat([]job{{"slow", time.Minute}}, slow), job{mount: "healthy"}))
		for i, got := range began[:slow] {
			if want := time.Duration(i/slotsPerMount) * time.Minute; got != want {
				t.Fatalf("job %d began after %s, want %s", i, got, want)
			}
		}
		if began[slow] != 0 {
			t.Errorf("the healthy mount waited %s", began[slow])
		}
	})
}

func TestManySlowMountsLeaveWorkersForOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var jobs []job
		for i := range workers * 2 {
			jobs = append(jobs, job{fmt.Sprint("slow", i/slotsPerMount), time.Minute})
		}
		began := runJobs(t, append(jobs, job{mount: "healthy"}))
		if waited := began[len(jobs)]; waited != 0 {
			t.Errorf("the healthy mount waited %s", waited)
		}
		if i := slices.Index(began, -1); i >= 0 {
			t.Errorf("job %d never began", i)
		}
	})
}

func TestLimiterHandsSlotsOn(t *testing.T) {
	first, second := request("first"), request("second")
	for name, c := range map[string]struct {
		act   func(l *limiter)
		woken []reconcile.Request
	}{
		"a waiter that is reconciled again keeps its place": {func(l *limiter) {
			l.acquire(first, "m")
			l.done(first)
			l.done(request(0))
		}, []reconcile.Request{first}},
		"a waiter that was deleted loses its place": {func(l *limiter) {
			l.done(first)
			l.done(request(0))
		}, []reconcile.Request{second}},
		"a reserved slot that is not used goes to the next": {func(l *limiter) {
			l.done(request(0))
			l.done(first)
		}, []reconcile.Request{first, second}},
		"so does that of a waiter that has moved to another mount": {func(l *limiter) {
			l.done(request(0))
			l.acquire(first, "other")
		}, []reconcile.Request{first, second}},
		"a slot that comes before the refused reconcile has ended is kept": {func(l *limiter) {
			l.acquire(first, "m")
			l.done(request(0))
			l.done(first)
		}, []reconcile.Request{first}},
	} {
		var woken []reconcile.Request
		l := newLimiter(func(req reconcile.Request) { woken = append(woken, req) })
		for i := range slotsPerMount {
			l.acquire(request(i), "m")
		}
		for _, req := range []reconcile.Request{first, second} {
			l.acquire(req, "m")
			l.done(req)
		}
		c.act(l)
		if !slices.Equal(woken, c.woken) {
			t.Errorf("%s: enqueued %v, want %v", name, woken, c.woken)
		} else if l.acquire(request("newcomer"), "m") || !l.acquire(woken[len(woken)-1], "m") {
			t.Errorf("%s: the slot was not reserved", name)
		}
	}
}
