package schedule

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/util/workqueue"
)

func groupOf(item string) string { return item[:1] }

func queueOf(items string) *FairQueue[string] {
	q := &FairQueue[string]{}
	for item := range strings.FieldsSeq(items) {
		q.Push(groupOf(item), item)
	}
	return q
}

func popAllBut(q *FairQueue[string], waiting string) string {
	var items []string
	for {
		item, ok := q.Pop(func(group string) bool { return group != waiting })
		if !ok {
			return strings.Join(items, " ")
		}
		items = append(items, item)
	}
}

func TestGroupsTakeTurnsAndLeaveNothingBehind(t *testing.T) {
	q := queueOf("a1 a2 a3 b1 c1 c2")
	if got, want := popAllBut(q, ""), "a1 b1 c1 a2 c2 a3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if q.Len()+len(q.groups)+len(q.turns) != 0 {
		t.Errorf("the empty queue still has %+v", q)
	}
}

func TestGroupThatIsNotReadyKeepsItsPlace(t *testing.T) {
	q := queueOf("a1 a2 b1 b2 c1")
	if item, _ := q.Pop(func(group string) bool { return group == "c" }); item != "c1" {
		t.Errorf("got %s, want c1", item)
	}
	if got := popAllBut(q, "b"); got != "a1 a2" || q.Len() != 2 {
		t.Errorf("got %s with %d left, want a1 a2 with 2 left", got, q.Len())
	}
}

func TestWorkqueueHasEachItemOnceAndRetriesTakeTurnsToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewFairRateLimitingWorkqueue("", workqueue.NewTypedItemExponentialFailureRateLimiter[string](time.Second, time.Second), groupOf)
		defer q.ShutDown()
		q.AddRateLimited("c1")
		for item := range strings.FieldsSeq("a1 a2 a1 a3 b1") {
			q.Add(item)
		}
		synctest.Wait()
		if q.Len() != 4 {
			t.Errorf("%d items wait before the retry is due, want 4", q.Len())
		}
		time.Sleep(time.Second)
		synctest.Wait()
		var items []string
		for q.Len() > 0 {
			item, _ := q.Get()
			items = append(items, item)
		}
		if got, want := strings.Join(items, " "), "a1 b1 c1 a2 a3"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}
