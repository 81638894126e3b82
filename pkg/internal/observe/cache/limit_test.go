package cache

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
)

func (f *fixture) overflowed(namespace string, want bool) {
	f.Helper()
	if got := f.store.Overflowed(namespace); got != want {
		f.Errorf("%s is overflowed: %t, want %t", namespace, got, want)
	}
}

func TestWhatDoesNotFitItsGroupIsLeftOutUntilThereIsRoom(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.put("t1/first", "123456")
		f.server.put("t2/second", "123456")
		f.server.put("t2/free", "")
		f.server.put("ns/b", "123456")
		elapse(time.Minute)
		f.has("ns/a=1 ns/b=123456 t1/first=123456 t2/free=")
		f.overflowed("t1", false)
		f.overflowed("t2", true)
		if got := f.server.counted(); got.downloads != 0 {
			f.Errorf("staying over the limit took %+v", got)
		}

		f.server.delete("t1/first")
		elapse(refillEvery + time.Second)
		f.has("ns/a=1 ns/b=123456 t2/free= t2/second=123456")
		f.overflowed("t2", false)
		elapse(time.Minute)
		if got := f.server.counted(); got.downloads != 1 || f.toggles != 2 {
			f.Errorf("the refill took %+v, and the listener was told %d times", got, f.toggles)
		}
	})
}

func TestObjectThatOutgrowsTheLimitLeavesNoOldVersion(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.put("ns/a", "far too large")
		elapse(time.Second)
		f.has("")
		f.overflowed("ns", true)

		// The first refills fail.
		f.server.fail(faults{listErr: errRefused})
		f.server.delete("ns/a")
		elapse(2 * refillEvery)
		f.server.fail(faults{})
		elapse(2 * refillEvery)
		f.overflowed("ns", false)
		f.store.Lock.Read(func() {
			if u := f.store.usage; len(u.sizes)+len(u.used)+len(u.overflowed)+len(u.mayFit) > 0 {
				f.Errorf("the empty store still has %+v", u)
			}
		})
	})
}

func TestFirstListKeepsToTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		f.server.put("t/a", "123456")
		f.server.put("t/b", "123456")
		f.run()
		f.has("ns/a=1 t/a=123456")
		f.overflowed("t", true)

		// What was left out is no reason to download all again.
		f.server.counted()
		f.catchUp()
		if got := f.server.counted(); got.downloads != 0 {
			t.Errorf("catching up took %+v", got)
		}
	})
}

func TestRefillThatTheWatchOvertakesIsRepeated(t *testing.T) {
	for want, meanwhile := range map[string]func(s *fakeServer){
		"ns/a=1 t/second=123456": func(s *fakeServer) { s.delete("t/free") },
		"ns/a=1 t/free=":         func(s *fakeServer) { s.put("t/second", "far too large") },
	} {
		withStore(t, func(f *fixture) {
			f.server.put("t/first", "123456")
			f.server.put("t/second", "123456")
			f.server.delete("t/first")
			elapse(refillEvery - time.Second)
			f.server.do(func() {
				f.server.lag = true
				f.server.afterList = func() { meanwhile(f.server); f.server.fail(faults{}); time.Sleep(time.Second) }
			})
			f.server.put("t/free", "")
			elapse(4 * refillEvery)
			f.has(want)
			f.overflowed("t", want == "ns/a=1 t/free=")
		})
	}
}

func TestOmittedObjectsTakeNoRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		f.store.Omit = func(obj *corev1.ConfigMap) bool { return obj.Data["value"] == "finished" }
		f.server.put("t/a", "finished")
		f.server.put("t/b", "123456")
		f.run()
		f.has("ns/a=1 t/b=123456")

		f.store.Put(f.server.put("t/b", "finished"))
		f.has("ns/a=1 t/b=finished")
		f.server.put("t/a", "123456")
		elapse(time.Second)
		f.catchUp()
		f.has("ns/a=1 t/a=123456")
		f.overflowed("t", false)
	})
}

func TestObjectThatBecomesUrgentIsTakenInThoughItsGroupIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		var urgent atomic.Bool
		f.store.Urgent = func(key Key, _ *corev1.ConfigMap) bool { return key.Name != "a" && urgent.Load() }
		f.server.put("t/a", "1234567890")
		f.server.put("t/b", "12")
		f.server.put("t/c", "12")
		f.run()
		f.has("ns/a=1 t/a=1234567890")

		// The reserve has room for one at a time.
		urgent.Store(true)
		elapse(recheckEvery + refillEvery)
		if keys := f.store.Keys("t"); len(keys) != 2 {
			t.Fatalf("the store has %v", keys)
		}
		f.server.delete(f.store.Keys("t")[1].String())
		elapse(2 * refillEvery)
		f.overflowed("t", false)
	})
}
