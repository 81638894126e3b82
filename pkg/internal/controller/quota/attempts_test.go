package quota

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func stepAt(version string) []budget.QuotaStep {
	return []budget.QuotaStep{{Namespace: "tenant-acme", Have: &budget.Quota{Version: version}}}
}

func TestAWriteIsRepeatedOnlyAfterAPauseThatGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAttempts(clock.RealClock{})
		for _, want := range []time.Duration{2 * time.Second, 4 * time.Second, 8 * time.Second, 16 * time.Second, schedule.MaxBackoff, schedule.MaxBackoff} {
			if due, _ := a.due(stepAt("1")); len(due) != 1 {
				t.Fatalf("the write is not due before the pause of %s", want)
			}
			a.made(stepAt("1")[0], errors.New("refused"))
			due, again := a.due(stepAt("1"))
			if len(due) > 0 || again != want || a.refusals(stepAt("1"))["tenant-acme"] == "" {
				t.Fatalf("%d writes are due, and again in %s; want none until %s", len(due), again, want)
			}
			if due, _ := a.due(stepAt("2")); len(due) != 1 {
				t.Fatal("a write to a new version waits too")
			}
			time.Sleep(again)
		}
		time.Sleep(2 * schedule.MaxBackoff)
		if _, again := a.due(nil); again != 0 || a.last.Sweep() > 0 {
			t.Errorf("with nothing to do it looks again in %s, and remembers %v", again, a.last)
		}
	})
}
