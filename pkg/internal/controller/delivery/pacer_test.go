package delivery

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

var (
	db       = cache.Key{Namespace: "garden", Name: "secret.db"}
	behind   = tally.Counts{Wanted: 2, Current: 1, Pending: 1}
	complete = tally.Counts{Wanted: 2, Current: 2}
)

func idle() bool { return false }

func seenAt(at time.Time) func(object.Key) time.Time { return func(object.Key) time.Time { return at } }

func deliveryOf(o observed) *v1alpha1.Delivery {
	d := &v1alpha1.Delivery{}
	o.fill(&d.Status, tally.Targets{})
	return d
}

func assertWait(t *testing.T, what string, p *pacer, o observed, have *v1alpha1.Delivery, want time.Duration) {
	t.Helper()
	p.note(db, o, seenAt(time.Now()))
	if got := max(p.wait(db, o, have), 0); got != want {
		t.Errorf("%s waits %s, want %s", what, got, want)
	}
}

func TestQuickDeliveryCostsOneWriteAndWritesAreSpaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPacer(idle)
		assertWait(t, "InProgress", p, counted("1", behind), nil, brief)
		time.Sleep(brief / 3)
		assertWait(t, "InProgress, later,", p, counted("1", behind), nil, brief*2/3)
		assertWait(t, "Delivered", p, counted("1", complete), nil, 0)

		p.wrote(db)
		time.Sleep(writeGap / 4)
		assertWait(t, "the write after it", p, counted("2", complete), nil, writeGap*3/4)
		time.Sleep(writeGap)
		assertWait(t, "InProgress of the next version", p, counted("3", behind), nil, brief)
	})
}

func TestOnlyWritesThatMoveTheNumbersGiveWayToCopies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		busy := true
		p, o := newPacer(func() bool { return busy }), counted("1", behind)
		have := deliveryOf(o)
		p.note(db, o, seenAt(time.Now()))
		time.Sleep(brief)
		assertWait(t, "the first progress", p, o, have, 0)
		assertWait(t, "the second", p, o, have, writeGap)
		assertWait(t, "a new version", p, counted("2", behind), have, 0)
		time.Sleep(time.Second / progressPerSecond)
		assertWait(t, "later progress", p, o, have, 0)
		busy = false
		assertWait(t, "progress while nothing is written", p, o, have, 0)
		busy = true
		assertWait(t, "a new reason", p, counted("1", complete), have, 0)
	})
}

func TestConnectingMemberIsNoNewsButLostSightIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, have := newPacer(idle), deliveryOf(counted("1", complete))
		o := counted("1", tally.Counts{Wanted: 2, Current: 1, Unknown: 1})
		assertWait(t, "a member that is connecting", p, o, have, writeGap)
		o.visibility.Lost = lost
		assertWait(t, "Unobserved", p, o, have, 0)
		assertWait(t, "Unobserved, without a source,", p, observed{visibility: o.visibility}, have, 0)
	})
}

func TestEachVersionIsTimedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, now := newPacer(idle), time.Now()
		held := counted("4", complete)
		held.hold = invalid
		time.Sleep(time.Second)
		for _, step := range []struct {
			name  string
			o     observed
			seen  time.Time
			timed bool
		}{
			{"from before we led", counted("1", complete), now.Add(-time.Second), false},
			{"under way", counted("2", behind), now, false},
			{"complete", counted("2", complete), now, true},
			{"complete again", counted("2", complete), now, false},
			{"without recipients", counted("3", tally.Counts{}), now, false},
			{"held", held, now, false},
			{"the next version", counted("5", complete), now, true},
		} {
			if took, timed := p.note(db, step.o, seenAt(step.seen)); timed != step.timed || timed && took != time.Second {
				t.Errorf("%s: timed = %t, took %s", step.name, timed, took)
			}
		}
	})
}

func TestPacerRemembersAWriteUntilItForgets(t *testing.T) {
	p := newPacer(idle)
	first, second := p.wrote(db), p.wrote(db)
	p.forget(db)
	if third := p.wrote(db); first || !second || third {
		t.Errorf("wrote = %t, %t and, after forget, %t", first, second, third)
	}
}
