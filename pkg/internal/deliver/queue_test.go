package deliver

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

var refused = outcome{action: plan.Update, problem: plan.Problem{Reason: v1alpha1.ReasonCopyFailed, Message: "refused"}}

func secretIn(namespace, name string) plan.Ref {
	return plan.Ref{Kind: kinds.Secrets, Namespace: namespace, Name: name}
}

func takeAll(q *queue) (paths []string) {
	for q.backlog() > 0 {
		j, _ := q.take()
		paths = append(paths, j.slot.Path())
		q.done(j, outcome{})
	}
	return paths
}

func TestEachSlotIsTakenOnceInItsMostUrgentLane(t *testing.T) {
	q := newQueue(4)
	q.need(secretIn("a", "rotated"), bulk, plan.Update, nil)
	q.need(secretIn("a", "withdrawn"), bulk, plan.Update, nil)
	q.need(secretIn("a", "rotated"), bulk, plan.Update, nil)
	q.need(secretIn("a", "withdrawn"), revoking, plan.Delete, nil)
	q.need(secretIn("new", "rotated"), urgent, plan.Create, nil)

	if diff := cmp.Diff([]string{"new/rotated", "a/withdrawn", "a/rotated"}, takeAll(q)); diff != "" {
		t.Error(diff)
	}
}

func TestRetriesBackOffToHalfAMinuteHoweverOftenTheSourceChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, slot := newQueue(4), secretIn("a", "s")
		defer q.close()
		q.need(slot, bulk, plan.Update, nil)
		var gaps []time.Duration
		for range 13 {
			before := time.Now()
			j, _ := q.take()
			gaps = append(gaps, time.Since(before))
			q.done(j, refused)
			q.need(slot, bulk, plan.Update, &plan.Template{})
		}
		if gaps[1] != 50*time.Millisecond || gaps[2] != 100*time.Millisecond || gaps[11] != 30*time.Second || gaps[12] != 30*time.Second {
			t.Errorf("gaps between tries: %v", gaps)
		}

		q.need(slot, revoking, plan.Delete, nil)
		if q.backlog() != 1 {
			t.Error("a revocation waits for the back-off of an update")
		}
	})
}

func TestNamespaceWithAHangingWriteStandsAside(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(4)
		for _, slot := range []plan.Ref{secretIn("hung", "1"), secretIn("hung", "2"), secretIn("fine", "1")} {
			q.need(slot, bulk, plan.Update, nil)
		}
		q.take()
		<-time.After(2 * slowWrite)

		if diff := cmp.Diff([]string{"fine/1", "hung/2"}, takeAll(q)); diff != "" {
			t.Error(diff)
		}
	})
}
