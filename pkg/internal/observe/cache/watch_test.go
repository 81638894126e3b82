package cache

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

var errRefused = errors.New("refused")

func TestQuietResourceCostsOnlyItsWatches(t *testing.T) {
	withStore(t, func(f *fixture) {
		elapse(10 * watchTimeout)
		f.isHealthy()
		if got := f.server.counted(); got != (requests{watches: 10}) {
			f.Errorf("it took %+v", got)
		}
	})
}

func TestCutWatchResumesWithoutADownload(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.put("ns/a", "2")
		elapse(time.Second)
		f.server.fail(faults{cut: true})
		elapse(20 * time.Millisecond)
		if err := f.store.Health().WatchErr; !errors.Is(err, ErrCut) {
			f.Errorf("the watch failed with %v", err)
		}
		f.server.fail(faults{})
		elapse(trialTimeout + time.Second)
		f.isHealthy()
		if got := f.server.counted(); got.lists != 1 || got.downloads != 0 {
			f.Errorf("it took %+v", got)
		}
	})
}

func TestStalledWatchIsReplacedAndCountsFromWhenItWasLastHeard(t *testing.T) {
	withStore(t, func(f *fixture) {
		began := time.Now()
		f.server.fail(faults{stall: true})
		f.server.put("ns/a", "2")
		elapse(watchTimeout + watchGrace)
		f.has("ns/a=2")
		// The lists work all the while, which says nothing about the watch.
		elapse(time.Minute)
		if h := f.store.Health(); !errors.Is(h.WatchErr, ErrStalled) || h.Since.IsZero() || h.Since.After(began) {
			f.Errorf("the watch stalled at %s, and the health is %+v", began, h)
		}
	})
}

func TestRefusalsBackOffAndShowUntilTheyEnd(t *testing.T) {
	for _, fault := range []faults{{watchErr: errRefused}, {watchErr: errRefused, listErr: errRefused}, {cut: true}} {
		withStore(t, func(f *fixture) {
			began := time.Now()
			f.server.fail(fault)
			elapse(2 * time.Minute)
			if h := f.store.Health(); h.Since.IsZero() || h.Since.Sub(began) > watchTimeout || !errors.Is(h.ListErr, fault.listErr) {
				f.Errorf("%+v: the health is %+v", fault, h)
			}
			if got := f.server.counted(); got.lists < 12 || got.lists > 30 {
				f.Errorf("%+v: two minutes took %+v", fault, got)
			}
			f.server.put("ns/a", "2")
			f.server.fail(faults{})
			elapse(10*time.Second + trialTimeout)
			f.has("ns/a=2")
			f.isHealthy()
		})
	}
}

func TestStoreIsNotListedUntilAListHasWorked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		// The time before its first list does not count against a store.
		time.Sleep(time.Hour)
		began := time.Now()
		var told Health
		f.store.OnHealthChange(func() { h := f.store.Health(); f.server.do(func() { told = h }) })
		f.server.fail(faults{listErr: errRefused})
		f.run()
		if told != (Health{Since: began, ListErr: errRefused}) {
			t.Errorf("the listener saw %+v", told)
		}
		f.server.fail(faults{})
		<-f.store.Listed()
		synctest.Wait()
		f.has("ns/a=1")
		if told != (Health{Listed: true}) {
			t.Errorf("the listener saw %+v", told)
		}
	})
}

func TestCustomResourceIsReadAgainAfterAnInterruption(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		f.store.Refetch = true
		f.run()
		f.server.restore(0)
		f.server.put("ns/a", "default")
		f.interrupt()
		f.has("ns/a=default")
	})
}

func (f *fixture) interrupt() {
	f.server.fail(faults{cut: true})
	elapse(20 * time.Millisecond)
	f.server.fail(faults{})
	elapse(time.Second)
}

func TestRestoreIsFollowed(t *testing.T) {
	for name, test := range map[string]struct {
		// others is how many changes the restored server takes before the store can notice.
		others int
		notice func(f *fixture)
	}{
		"after an interruption":           {1, (*fixture).interrupt},
		"whose versions have caught up":   {4, (*fixture).interrupt},
		"whose versions have passed ours": {9, (*fixture).interrupt},
		"that broke no connection":        {1, func(*fixture) { elapse(2 * watchTimeout) }},
		"by catching up":                  {1, (*fixture).catchUp},
	} {
		t.Run(name, func(t *testing.T) {
			withStore(t, func(f *fixture) {
				f.server.put("ns/lost", "1")
				for range 3 {
					f.server.put("ns/a", "2")
				}
				elapse(time.Second)
				f.server.restore(1)
				for range test.others {
					f.server.put("ns/b", "1")
				}
				test.notice(f)
				f.has("ns/a=1 ns/b=1")

				f.store.Put(f.server.put("ns/a", "3"))
				f.has("ns/a=3 ns/b=1")
				f.server.delete("ns/b")
				elapse(watchTimeout)
				f.has("ns/a=3")
				f.isHealthy()
			})
		})
	}
}

func TestFailedCatchUpIsRepeatedThoughTheWatchNeverBreaks(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.fail(faults{listErr: errRefused})
		if err := f.store.CatchUp(f.Context()); !errors.Is(err, errRefused) {
			f.Errorf("got %v", err)
		}
		elapse(time.Minute)
		if h, got := f.store.Health(), f.server.counted(); h.ListErr == nil || got.lists > 20 {
			f.Errorf("after %+v the health is %+v", got, h)
		}
		f.server.fail(faults{})
		elapse(10 * time.Second)
		f.isHealthy()
	})
}
