package syncer

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// failure describes an object whose write has failed, and that is waiting for its back-off to end. The queue's lock
// guards the failures as well as the lanes, because whether a job is queued depends on both.
type failure struct {
	outcome
	// priority is the priority of the job that failed.
	priority priority
	timer    *time.Timer
}

// request queues a job, unless its object must wait for a back-off to end. It returns the problem of the last try.
func (q *queue) request(j job, action decide.Action, revision copies.Revision) condition.Condition {
	q.lock.Lock()
	defer q.lock.Unlock()
	f := q.failures[j.key]
	if f == nil {
		q.add(j)
		return condition.Condition{}
	}
	// A revocation that came while another write was failing has not been tried yet.
	untriedRevocation := j.priority == revoke && f.priority != revoke
	if untriedRevocation || !f.stillApplies(action, revision) {
		q.add(j)
	}
	return f.problem
}

// noteOutcome records how a job has ended, and schedules a retry if it has failed. It says whether the problem differs
// from that of the last try. The caller holds the lock.
func (q *queue) noteOutcome(j job, o outcome) (isNewFailure bool) {
	old := q.failures[j.key]
	if old != nil {
		old.timer.Stop()
		delete(q.failures, j.key)
	}
	if !o.problem.IsSet() {
		q.lastDone = time.Now()
		q.backoff.Forget(j.key)
		return false
	}
	delay := q.backoff.When(j.key)
	if o.altered {
		delay = schedule.MaxBackoff
	}
	j.retry = true
	j.failure = nil
	q.failures[j.key] = &failure{o, j.priority, time.AfterFunc(delay, func() {
		q.lock.Lock()
		defer q.lock.Unlock()
		q.add(j)
	})}
	return old == nil || old.problem != o.problem
}

// conflicts says whether an object's last write met a foreign object.
func (q *queue) conflicts(key object.Key) bool {
	q.lock.Lock()
	defer q.lock.Unlock()
	f := q.failures[key]
	return f != nil && f.problem.Reason == v1alpha1.ReasonCopyConflict
}

// forgetFailures ends every back-off. It is for when the cause of the failures may be over, as after a reconnection.
func (q *queue) forgetFailures() {
	q.lock.Lock()
	defer q.lock.Unlock()
	for key, f := range q.failures {
		f.timer.Stop()
		q.backoff.Forget(key)
	}
	clear(q.failures)
}
