package syncer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// jobAt returns a job for "namespace/name". Each namespace is a group.
func jobAt(path string, p priority) job {
	namespace, name, _ := strings.Cut(path, "/")
	return job{key: object.Key{Kind: kinds.Secrets, Namespace: namespace, Name: name}, cause: cause{priority: p, group: namespace}}
}

func refused(action decide.Action) outcome {
	return outcome{action: action, problem: condition.New(v1alpha1.ReasonCopyFailed, "refused")}
}

func revision(n byte) copies.Revision {
	return (&copies.Desired{Template: object.Template{MetadataSum: [16]byte{n}}}).Revision()
}

// writers drives a queue as its writers do, but one step at a time.
type writers struct {
	*testing.T
	*queue
	taken chan job
	// idle says that a writer is waiting in take.
	idle bool
}

func withWriters(t *testing.T, n int, test func(w *writers)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &writers{T: t, queue: newQueue(n), taken: make(chan job, 1)}
		defer w.close()
		test(w)
	})
}

func (w *writers) want(p priority, paths ...string) {
	for _, path := range paths {
		action := decide.Update
		if p == revoke {
			action = decide.Delete
		}
		w.request(jobAt(path, p), action, copies.Revision{})
	}
}

func (w *writers) wantMany(p priority, namespace string, n int) {
	for i := range n {
		w.want(p, fmt.Sprint(namespace, "/", i))
	}
}

// poll returns the job that a free writer has got by now. A writer without a job keeps waiting in take, so that the
// test notices a lost wake-up.
func (w *writers) poll() (job, bool) {
	if !w.idle {
		go func() { j, _ := w.take(); w.taken <- j }()
	}
	synctest.Wait()
	w.idle = len(w.taken) == 0
	if w.idle {
		return job{}, false
	}
	return <-w.taken, true
}

// start takes every job that may begin now, and expects n of them.
func (w *writers) start(n int) (jobs []job) {
	w.Helper()
	for j, ok := w.poll(); ok; j, ok = w.poll() {
		jobs = append(jobs, j)
	}
	if len(jobs) != n {
		w.Fatalf("%d jobs began, want %d: %v", len(jobs), n, jobs)
	}
	return jobs
}

// finish ends a job. Its writer is then free, and looks for work without being woken.
func (w *writers) finish(j job, o outcome) bool {
	defer w.changed.Signal()
	return w.done(j, o)
}

// drain does all jobs one after the other, and returns their paths.
func (w *writers) drain() (paths []string) {
	for j, ok := w.poll(); ok; j, ok = w.poll() {
		paths = append(paths, j.key.Path())
		w.finish(j, outcome{})
	}
	return paths
}

func (w *writers) drains(want string) {
	w.Helper()
	if got := strings.Join(w.drain(), " "); got != want {
		w.Errorf("got %s, want %s", got, want)
	}
}

func TestEachObjectIsTakenOnceInItsMostUrgentLane(t *testing.T) {
	withWriters(t, 4, func(w *writers) {
		w.want(bulk, "a/1", "a/2", "a/3", "a/1")
		w.want(urgent, "a/2")
		w.want(revoke, "a/3")
		w.want(bulk, "a/2", "a/3")
		w.drains("a/3 a/2 a/1")

		w.want(bulk, "a/1")
		w.start(1)
		w.want(revoke, "a/1")
		w.start(0)
	})
}

func TestTeamsTakeTurns(t *testing.T) {
	withWriters(t, 4, func(w *writers) {
		w.want(bulk, "a/1", "a/2", "a/3", "b/1", "c/1", "b/2")
		w.drains("a/1 b/1 c/1 a/2 b/2 a/3")
	})
}

func TestNoLaneStarves(t *testing.T) {
	withWriters(t, 40, func(w *writers) {
		w.wantMany(revoke, "failed-revoke", 20)
		w.wantMany(urgent, "failed-urgent", 20)
		for _, j := range w.start(40) {
			w.finish(j, refused(map[priority]decide.Action{revoke: decide.Delete, urgent: decide.Update}[j.priority]))
		}
		w.wantMany(revoke, "revoke", 20)
		w.wantMany(urgent, "urgent", 20)
		w.wantMany(bulk, "bulk", 20)
		time.Sleep(time.Second)
		round := strings.Join(w.drain()[1:1+len(laneOrder)], " ")
		for namespace, want := range map[string]int{"revoke": 3, "urgent": 3, "bulk": 1, "failed-revoke": 1, "failed-urgent": 1} {
			if got := strings.Count(" "+round, " "+namespace+"/"); got != want {
				w.Errorf("%s had %d turns, want %d: %s", namespace, got, want, round)
			}
		}
	})
}

func TestRetryOfARevocationDoesNotWaitForOtherRetries(t *testing.T) {
	withWriters(t, 8, func(w *writers) {
		w.wantMany(urgent, "a", 5)
		for _, j := range w.start(5) {
			w.finish(j, refused(decide.Update))
		}
		time.Sleep(time.Second)
		w.start(2) // These hang, and have all the writers that retries may use.

		w.want(revoke, "b/1")
		for range 3 {
			w.finish(w.start(1)[0], refused(decide.Delete))
			time.Sleep(time.Second)
		}
	})
}

func TestRetriesBackOffHoweverOftenTheSourceChanges(t *testing.T) {
	withWriters(t, 4, func(w *writers) {
		w.want(bulk, "a/1")
		for try, pause := byte(0), 50*time.Millisecond; try < 15; try, pause = try+1, min(2*pause, schedule.MaxBackoff) {
			isNew := w.finish(w.start(1)[0], refused(decide.Update))
			if isNew != (try == 0) {
				w.Errorf("try %d is a new failure: %t", try, isNew)
			}
			if problem := w.request(jobAt("a/1", bulk), decide.Update, revision(try+1)); !problem.IsSet() {
				w.Error("the failure is not reported")
			}
			time.Sleep(pause - time.Nanosecond)
			w.start(0)
			time.Sleep(time.Nanosecond)
		}
		w.drains("a/1")
		if n := len(w.failures) + len(w.running) + len(w.inGroup) + w.backoff.NumRequeues(jobAt("a/1", bulk).key); n > 0 {
			w.Errorf("%d traces of the failure are left", n)
		}
	})
}

func TestAlteredCopyWaitsLongestUnlessThereIsOtherWork(t *testing.T) {
	withWriters(t, 4, func(w *writers) {
		altered := refused(decide.Update)
		altered.altered = true
		w.want(bulk, "a/same", "a/rotated", "a/revoked")
		for _, j := range w.start(3) {
			w.finish(j, altered)
		}
		time.Sleep(schedule.MaxBackoff - time.Second)
		w.want(revoke, "a/revoked")
		w.request(jobAt("a/rotated", bulk), decide.Update, revision(1))
		w.want(bulk, "a/same")
		w.drains("a/revoked a/rotated")
		time.Sleep(time.Second)
		w.drains("a/same")
	})
}

func TestNamespaceWithAHangingWriteGetsFewWriters(t *testing.T) {
	withWriters(t, 8, func(w *writers) {
		w.want(bulk, "slow/hanging")
		w.start(1)
		time.Sleep(slowWrite + time.Millisecond)
		w.wantMany(bulk, "slow", 5)
		w.wantMany(bulk, "other", 5)
		for _, j := range w.start(2 + 5) {
			w.finish(j, outcome{})
		}
		w.drains("slow/2 slow/3 slow/4")
	})
}

func TestTeamsLargeWritesWaitForEachOtherOnly(t *testing.T) {
	withWriters(t, 8, func(w *writers) {
		for _, path := range []string{"a/1", "a/2", "a/3", "a/4", "b/1"} {
			j := jobAt(path, bulk)
			j.bytes = maxTeamBytes / 2
			w.request(j, decide.Update, copies.Revision{})
		}
		jobs := w.start(3)
		if !slices.ContainsFunc(jobs, func(j job) bool { return j.group == "b" }) {
			w.Errorf("the other team waits: %v", jobs)
		}
		w.finish(jobs[0], outcome{})
		w.start(1)
	})
}

func TestThrottleSlowsBulkWritesForAMoment(t *testing.T) {
	withWriters(t, 16, func(w *writers) {
		w.throttleBulk()
		w.wantMany(bulk, "a", 5)
		w.wantMany(urgent, "b", 3)
		w.start(1 + 3)
		time.Sleep(throttleFor)
		w.start(4)
	})
}

func TestRevocationDuringAFailingUpdateDoesNotInheritItsBackOff(t *testing.T) {
	withWriters(t, 4, func(w *writers) {
		w.want(bulk, "a/1")
		update := w.start(1)[0]
		w.want(revoke, "a/1")
		// A revocation came during the update, so the outcome and the diff that follows it both say Delete.
		w.finish(update, refused(decide.Delete))
		w.want(revoke, "a/1")
		removal := w.start(1)[0]
		if removal.lane() != (lane{revoke, false}) {
			w.Errorf("the revocation ran in lane %v", removal.lane())
		}

		w.finish(removal, refused(decide.Delete))
		w.want(revoke, "a/1")
		w.start(0)
	})
}
