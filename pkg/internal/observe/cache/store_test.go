package cache

import (
	"testing"
	"time"
)

func TestLaggingEchoesDoNotUndoAWrite(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.fail(faults{lag: true})
		f.store.Put(f.server.put("ns/a", "2"))
		f.server.delete("ns/a")
		f.store.Put(f.server.put("ns/a", "3"))
		f.has("ns/a=3")

		f.server.do(func() { f.server.faults, f.changes = faults{}, 0 })
		elapse(time.Second)
		f.has("ns/a=3")
		if f.changes != 0 {
			f.Errorf("the echoes made %d changes", f.changes)
		}
	})
}

func TestLateReplyDoesNotBringADeletedObjectBack(t *testing.T) {
	withStore(t, func(f *fixture) {
		reply := f.server.put("ns/b", "1")
		f.server.delete("ns/b")
		elapse(time.Second)
		f.store.Put(reply)
		f.has("ns/a=1")
	})
}

func TestForgetSparesANewerVersion(t *testing.T) {
	withStore(t, func(f *fixture) {
		old := f.server.put("ns/a", "2")
		f.store.Put(f.server.put("ns/a", "3"))
		f.store.Forget(KeyOf(old), old.ResourceVersion)
		f.has("ns/a=3")
	})
}

func TestRereadCorrectsOneObject(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.fail(faults{lag: true})
		f.server.delete("ns/a")
		f.server.put("ns/b", "1")
		for name, want := range map[string]bool{"a": false, "b": true} {
			if _, exists, err := f.store.Reread(f.Context(), Key{Namespace: "ns", Name: name}); exists != want || err != nil {
				f.Errorf("%s exists: %t, %v", name, exists, err)
			}
		}
		f.has("ns/b=1")
	})
}

func TestCatchUpOvertakesTheWatchAndDownloadsOnlyOnADifference(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.fail(faults{lag: true})
		for _, step := range []struct {
			change    func()
			want      string
			downloads int
		}{
			{func() {}, "ns/a=1", 0},
			{func() { f.server.put("ns/b", "1") }, "ns/a=1 ns/b=1", 1},
			{func() { f.server.put("ns/a", "2") }, "ns/a=2 ns/b=1", 1},
			{func() { f.server.delete("ns/b") }, "ns/a=2", 1},
			{func() { f.server.put("ns/brief", "1"); f.server.delete("ns/brief") }, "ns/a=2", 0},
		} {
			step.change()
			f.catchUp()
			f.has(step.want)
			if got := f.server.counted(); got != (requests{lists: 1, downloads: step.downloads}) {
				f.Errorf("catching up with %s took %+v", step.want, got)
			}
		}
		// A grant that was revoked long ago must not show for a moment as the watch replays it.
		f.server.do(func() { f.server.faults, f.changes = faults{}, 0 })
		elapse(time.Second)
		if f.changes != 0 {
			f.Errorf("the watch replayed %d changes", f.changes)
		}
	})
}

func TestListDoesNotUndoWhatHappenedWhileItWasRead(t *testing.T) {
	for want, meanwhile := range map[string]func(f *fixture){
		"ns/a=1":               func(f *fixture) { f.server.delete("ns/b"); f.server.fail(faults{}); time.Sleep(time.Second) },
		"ns/a=1 ns/b=2":        func(f *fixture) { f.store.Put(f.server.put("ns/b", "2")) },
		"ns/a=1 ns/b=1 ns/c=1": func(f *fixture) { f.store.Put(f.server.put("ns/c", "1")) },
	} {
		withStore(t, func(f *fixture) {
			f.server.do(func() { f.server.lag, f.server.afterList = true, func() { meanwhile(f) } })
			f.server.put("ns/b", "1")
			f.catchUp()
			f.has(want)
		})
	}
}

func TestEchoOfAWriteDoesNotBringAForgottenObjectBack(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.fail(faults{lag: true})
		written := f.server.put("ns/b", "1")
		f.store.Put(written)
		f.server.delete("ns/b")
		f.store.Forget(KeyOf(written), written.ResourceVersion)

		f.server.do(func() { f.server.faults, f.changes = faults{}, 0 })
		elapse(time.Second)
		f.has("ns/a=1")
		if f.changes != 0 || len(f.store.tombstones.versions) != 0 {
			f.Errorf("the echoes made %d changes, and the store still remembers %v", f.changes, f.store.tombstones.versions)
		}
	})
}

func TestListDoesNotBringBackWhatWasForgottenWhileItWasRead(t *testing.T) {
	withStore(t, func(f *fixture) {
		f.server.fail(faults{lag: true})
		written := f.server.put("ns/b", "1")
		f.server.do(func() {
			f.server.afterList = func() {
				f.store.Put(written)
				f.server.delete("ns/b")
				f.store.Forget(KeyOf(written), written.ResourceVersion)
			}
		})
		f.catchUp()
		f.has("ns/a=1")
	})
}
