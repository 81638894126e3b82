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

// failure is an object that sits out its back-off. The queue's lock guards these as well as the lanes, because whether
// a job is queued depends on both.
type failure struct {
	outcome
	// priority is that of the job which failed.
	priority priority
	timer    *time.Timer
}

// need queues a job, unless its object is sitting out a failure. It returns the problem of the last try.
func (q *queue) need(j job, action decide.Action, revision copies.Revision) condition.Condition {
	q.lock.Lock()
	defer q.lock.Unlock()
	f := q.failures[j.key]
	if f == nil {
		q.add(j)
		return condition.Condition{}
	}
	// A revocation that came while another write was failing has not been tried yet.
	if !f.stands(action, revision) || (j.priority == revoke && f.priority != revoke) {
		q.add(j)
	}
	return f.problem
}

// noteOutcome replaces what is known of an object's failure, and says whether that is news. The caller holds the lock.
func (q *queue) noteOutcome(j job, o outcome) (news bool) {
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
	j.retry, j.failure = true, nil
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

// forgetFailures is for when what caused them may be over.
func (q *queue) forgetFailures() {
	q.lock.Lock()
	defer q.lock.Unlock()
	for key, f := range q.failures {
		f.timer.Stop()
		q.backoff.Forget(key)
	}
	clear(q.failures)
}
