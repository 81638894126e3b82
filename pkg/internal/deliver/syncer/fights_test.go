package syncer

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func TestOnlyTheSameWriteInQuickSuccessionIsAFight(t *testing.T) {
	for name, test := range map[string]struct {
		gap    time.Duration
		writes int
		want   int
	}{
		"the same write":     {fightGap / 2, 1, fightRounds},
		"a slow opponent":    {fightGap, 1, 100},
		"alternating writes": {0, 2, 100},
	} {
		synctest.Test(t, func(t *testing.T) {
			f, made := new(newFights()), 0
			for ; made < 100 && !contested(f, jobAt("a/1", bulk).key, made%test.writes); made++ {
				time.Sleep(test.gap)
			}
			if made != test.want {
				t.Errorf("%s: %d writes were made, want %d", name, made, test.want)
			}
		})
	}
}

func TestFightIsSatOutAndThenForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, key := new(newFights()), jobAt("a/1", bulk).key
		for range fightRounds + 1 {
			contested(f, key, "write")
		}
		time.Sleep(schedule.MaxBackoff - time.Second)
		if !contested(f, key, "write") || contested(f, jobAt("a/2", bulk).key, "write") {
			t.Error("want the one object held back, and no other")
		}
		time.Sleep(2 * fightGap)
		if contested(f, key, "write") || f.recent.Sweep() != 1 {
			t.Errorf("the fight goes on, or others are remembered: %v", f.recent)
		}
	})
}
