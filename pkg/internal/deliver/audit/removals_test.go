package audit

import (
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

func TestOneChangeGivesOneEventHoweverLongItTakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var busy atomic.Bool
		events := make(chan string, 10)
		r := newRemovals(func(object.Key) bool { return busy.Load() }, func(src object.Key, reason, message string) { events <- src.Name + " " + reason + ": " + message })
		expect := func(want ...string) {
			t.Helper()
			synctest.Wait()
			var got []string
			for len(events) > 0 {
				got = append(got, <-events)
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Errorf("the Events are %q, want %q", got, want)
			}
		}

		busy.Store(true)
		for range 40 {
			r.count(object.Key{Name: "db"}, copies.LossSourceWithdrawn)
			time.Sleep(time.Second)
		}
		r.count(object.Key{Name: "tls"}, copies.LossRoleRefused)
		r.count(object.Key{Name: "tls"}, reasonReplaced)
		expect()
		busy.Store(false)
		time.Sleep(2 * quietPeriod)
		expect("db Withdrawn: Removed 40 copies, because the source was deleted, or has lost its label",
			"tls Revoked: Removed 1 copy, because spec.roles or spec.deniedRoles no longer admits the role")

		busy.Store(true)
		r.count(object.Key{Name: "restless"}, copies.LossNotInAudience)
		time.Sleep(maxEventDelay + quietPeriod)
		expect("restless Narrowed: Removed 1 copy, because the source's audience no longer selects them")
	})
}
