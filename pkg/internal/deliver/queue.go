package deliver

import (
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// lane orders the writes; lower goes first.
type lane uint8

const (
	// urgent is for new tenants and repairs, which should not wait behind a rotation.
	urgent lane = iota
	revoking
	bulk
	// retrying may use only some of the writers, as what failed once may hang the next time.
	retrying
	lanes
)

// slowWrite is when a write starts to count as hanging, and its namespace's other writes stand aside.
const slowWrite = time.Second

// queue holds the slots that need a write, each once, and those that wait to be tried again.
type queue struct {
	lock    sync.Mutex
	changed sync.Cond
	closed  bool

	waiting [lanes][]plan.Ref
	// queued has the lane in which each waiting slot counts. An entry in another lane is a leftover.
	queued  map[plan.Ref]lane
	running map[plan.Ref]time.Time
	// load counts the waiting and running slots of each namespace.
	load        map[string]int
	failures    map[plan.Ref]*failure
	freeRetries int
	lastDone    time.Time
}

func newQueue(writers int) *queue {
	q := &queue{
		queued: map[plan.Ref]lane{}, running: map[plan.Ref]time.Time{}, load: map[string]int{},
		failures: map[plan.Ref]*failure{}, freeRetries: max(writers/4, 1),
	}
	q.changed.L = &q.lock
	return q
}

// need queues a slot, unless it is sitting out a failure. It returns the problem of the last try.
func (q *queue) need(slot plan.Ref, l lane, action plan.Action, want *plan.Template) plan.Problem {
	q.lock.Lock()
	defer q.lock.Unlock()
	f := q.failures[slot]
	if f == nil || !f.stands(action, want) {
		q.add(slot, l)
	}
	if f == nil {
		return plan.Problem{}
	}
	return f.problem
}

func (q *queue) add(slot plan.Ref, l lane) {
	have, queued := q.queued[slot]
	if _, running := q.running[slot]; running || (queued && have <= l) || q.closed {
		return
	}
	if !queued {
		q.load[slot.Namespace]++
	}
	q.queued[slot], q.waiting[l] = l, append(q.waiting[l], slot)
	q.changed.Signal()
}

func (q *queue) busy(slot plan.Ref) bool {
	q.lock.Lock()
	defer q.lock.Unlock()
	_, running := q.running[slot]
	return running
}

// runningIn returns the slots of a namespace that are being written.
func (q *queue) runningIn(namespace string) (slots []plan.Ref) {
	q.lock.Lock()
	defer q.lock.Unlock()
	for slot := range q.running {
		if slot.Namespace == namespace {
			slots = append(slots, slot)
		}
	}
	return slots
}

func (q *queue) backlog() int {
	q.lock.Lock()
	defer q.lock.Unlock()
	return len(q.queued)
}

// active says whether writes are flowing, even if each is taken as soon as it is queued.
func (q *queue) active() bool {
	const lull = 100 * time.Millisecond
	q.lock.Lock()
	defer q.lock.Unlock()
	return time.Since(q.lastDone) < lull
}

// take waits for the next slot. It returns false once the queue is closed.
func (q *queue) take() (job, bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	for !q.closed {
		for l := range lanes {
			if slot, ok := q.next(l); ok {
				delete(q.queued, slot)
				q.running[slot] = time.Now()
				if l == retrying {
					q.freeRetries--
				}
				return job{slot, l, q.failures[slot]}, true
			}
		}
		q.changed.Wait()
	}
	return job{}, false
}

func (q *queue) next(l lane) (plan.Ref, bool) {
	for len(q.waiting[l]) > 0 && (l != retrying || q.freeRetries > 0) {
		slot := q.waiting[l][0]
		if q.waiting[l] = q.waiting[l][1:]; len(q.waiting[l]) == 0 {
			q.waiting[l] = nil
		}
		switch have, queued := q.queued[slot]; {
		case !queued || have != l:
		case l != retrying && q.hangs(slot.Namespace):
			q.queued[slot], q.waiting[retrying] = retrying, append(q.waiting[retrying], slot)
		default:
			return slot, true
		}
	}
	return plan.Ref{}, false
}

func (q *queue) hangs(namespace string) bool {
	for slot, since := range q.running {
		if slot.Namespace == namespace && time.Since(since) > slowWrite {
			return true
		}
	}
	return false
}

// done ends a job. It says whether that was its namespace's last, and whether the slot's problem has changed.
func (q *queue) done(j job, o outcome) (last, news bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	delete(q.running, j.slot)
	if !o.problem.Exists() {
		q.lastDone = time.Now()
	}
	if j.lane == retrying {
		q.freeRetries++
		q.changed.Signal()
	}
	if q.load[j.slot.Namespace]--; q.load[j.slot.Namespace] == 0 {
		delete(q.load, j.slot.Namespace)
		last = true
	}

	next := &failure{outcome: o}
	news = o.problem.Exists()
	if old := q.failures[j.slot]; old != nil {
		old.timer.Stop()
		next.tries, news = old.tries+1, old.problem != o.problem
		delete(q.failures, j.slot)
	}
	if o.problem.Exists() {
		delay := next.tries.Delay()
		if o.altered {
			delay = observe.MaxBackoff
		}
		next.timer = time.AfterFunc(delay, func() {
			q.lock.Lock()
			defer q.lock.Unlock()
			q.add(j.slot, retrying)
		})
		q.failures[j.slot] = next
	}
	return last, news
}

// pardon forgets all failures, when what caused them may be over.
func (q *queue) pardon() {
	q.lock.Lock()
	defer q.lock.Unlock()
	for _, f := range q.failures {
		f.timer.Stop()
	}
	clear(q.failures)
}

func (q *queue) close() {
	q.pardon()
	q.lock.Lock()
	defer q.lock.Unlock()
	q.closed = true
	q.changed.Broadcast()
}
