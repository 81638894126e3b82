package delivery

import (
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

var (
	db       = cache.Key{Namespace: "garden", Name: "secret.db"}
	behind   = tally.Counts{Wanted: 2, Current: 1, Pending: 1}
	complete = tally.Counts{Wanted: 2, Current: 2}
)

func idle() bool { return false }

var (
	lost    = condition.Condition{Reason: v1alpha1.ReasonUnobserved, Message: "cannot see"}
	invalid = condition.Condition{Reason: v1alpha1.ReasonInvalidSource, Message: "a typo"}
)

func counted(version string, counts tally.Counts) deliverystatus.Facts {
	return deliverystatus.Facts{Source: &source.Source{Version: version, Role: "db"}, Counted: true, Counts: counts}
}

func deliveryOf(facts deliverystatus.Facts) *v1alpha1.Delivery {
	d, _ := deliverystatus.Next(facts, db, nil, tally.ListedTargets{}, time.Now())
	return d
}

func assertWait(t *testing.T, what string, p *pacer, o deliverystatus.Facts, have *v1alpha1.Delivery, want time.Duration) {
	t.Helper()
	if got := p.wait(db, o, have); got != want {
		t.Errorf("%s waits %s, want %s", what, got, want)
	}
}

func TestQuickDeliveryCostsOneWriteAndWritesAreSpaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPacer(clock.RealClock{}, idle)
		assertWait(t, "InProgress", p, counted("1", behind), nil, inProgressAfter)
		time.Sleep(inProgressAfter / 3)
		assertWait(t, "InProgress, later,", p, counted("1", behind), nil, inProgressAfter*2/3)
		assertWait(t, "Delivered", p, counted("1", complete), nil, 0)

		p.wrote(db)
		time.Sleep(writeGap / 4)
		assertWait(t, "the write after it", p, counted("2", complete), nil, writeGap*3/4)
		time.Sleep(writeGap)
		assertWait(t, "InProgress of the next version", p, counted("3", behind), nil, inProgressAfter)
	})
}

func TestOnlyWritesThatMoveTheNumbersGiveWayToCopies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		busy := true
		p, o := newPacer(clock.RealClock{}, func() bool { return busy }), counted("1", behind)
		have := deliveryOf(o)
		p.wait(db, o, have)
		time.Sleep(inProgressAfter)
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

func TestConnectingMemberChangesNoStatusButAFailingWatchDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, have := newPacer(clock.RealClock{}, idle), deliveryOf(counted("1", complete))
		o := counted("1", tally.Counts{Wanted: 2, Current: 1, Unknown: 1})
		assertWait(t, "a member that is connecting", p, o, have, writeGap)
		o.WatchHealth.Problem = lost
		assertWait(t, "Unobserved", p, o, have, 0)
		assertWait(t, "Unobserved, without a source,", p, deliverystatus.Facts{WatchHealth: o.WatchHealth}, have, 0)
	})
}

func TestEachVersionIsTimedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		timer, now := newDeliveryTimer(clock.RealClock{}), time.Now()
		timer.leadingSince = now
		held := counted("4", complete)
		held.Hold = invalid
		time.Sleep(time.Second)
		for _, step := range []struct {
			name  string
			o     deliverystatus.Facts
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
			if took, timed := timer.measure(db, step.o, step.seen); timed != step.timed || timed && took != time.Second {
				t.Errorf("%s: timed = %t, took %s", step.name, timed, took)
			}
		}
	})
}

func TestPacerRemembersAWriteUntilItForgets(t *testing.T) {
	p := newPacer(clock.RealClock{}, idle)
	first, second := p.wrote(db), p.wrote(db)
	p.forget(db)
	if third := p.wrote(db); first || !second || third {
		t.Errorf("wrote = %t, %t and, after forget, %t", first, second, third)
	}
}
