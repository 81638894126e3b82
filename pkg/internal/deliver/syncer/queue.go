package syncer

import (
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// slowWrite is how long a write may take before it counts as hanging. The other writes to its namespace then move
	// to a retry lane.
	slowWrite = time.Second
	// maxTeamBytes bounds the writes that one team has under way. Each takes several times its size in memory.
	maxTeamBytes = 512 << 10
	// throttleFor is how long throttleBulk slows bulk writes down.
	throttleFor = 150 * time.Millisecond
)

// lane identifies the jobs of one priority. Retries have lanes of their own, which may use only some of the writers,
// because a write that has failed once may hang the next time.
type lane struct {
	priority priority
	retry    bool
}

// laneOrder is the order in which lanes get a free writer. An empty lane is skipped, and no lane can starve.
var laneOrder = []lane{
	{priority: revoke},
	{priority: revoke, retry: true},
	{priority: urgent},
	{priority: revoke},
	{priority: urgent},
	{priority: bulk},
	{priority: revoke},
	{priority: urgent},
	{priority: bulk, retry: true},
}

func (j *job) lane() lane {
	if j.retry && j.priority != revoke {
		return lane{bulk, true}
	}
	return lane{j.priority, j.retry}
}

// queue holds the objects that need a write, each once, and the objects that wait for a retry. Lanes take turns, and so
// do the groups within a lane.
type queue struct {
	writers int
	lock    sync.Mutex
	changed sync.Cond
	closed  bool

	lanes map[lane]*schedule.FairQueue[*job]
	turn  int
	// queued has each waiting object's job. Any other job in the lanes has been replaced by one in a better lane.
	queued map[object.Key]*job
	// running has the time at which each write under way began. inLane counts those writes, and inGroup adds up their
	// bytes.
	running map[object.Key]time.Time
	inLane  map[lane]int
	inGroup map[string]int

	failures       map[object.Key]*failure
	backoff        workqueue.TypedRateLimiter[object.Key]
	lastDone       time.Time
	throttledUntil time.Time
	throttleTimer  *time.Timer
}

func newQueue(writers int) *queue {
	q := &queue{
		writers: writers, lanes: map[lane]*schedule.FairQueue[*job]{}, queued: map[object.Key]*job{}, running: map[object.Key]time.Time{},
		inLane: map[lane]int{}, inGroup: map[string]int{}, failures: map[object.Key]*failure{}, backoff: schedule.ItemBackoff[object.Key](),
	}
	for _, l := range laneOrder {
		q.lanes[l] = &schedule.FairQueue[*job]{}
	}
	q.changed.L = &q.lock
	return q
}

// add queues a job. If its object is queued already, the more urgent of the two jobs stays. The caller holds the lock.
func (q *queue) add(j job) {
	if _, running := q.running[j.key]; running || q.closed {
		return
	}
	if have := q.queued[j.key]; have != nil {
		have.newVersion = have.newVersion || j.newVersion
		have.bytes = max(have.bytes, j.bytes)
		inLaneAsGood := have.priority <= j.priority && !have.retry
		if j.retry || inLaneAsGood {
			return
		}
		j.newVersion = have.newVersion
	}
	q.push(&j)
}

func (q *queue) push(j *job) {
	q.queued[j.key] = j
	q.lanes[j.lane()].Push(j.group, j)
	q.changed.Signal()
}

// take waits for the next job. It returns false once the queue is closed.
func (q *queue) take() (job, bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	for ; !q.closed; q.changed.Wait() {
		j := q.next()
		if j == nil {
			continue
		}
		delete(q.queued, j.key)
		q.running[j.key] = time.Now()
		q.inLane[j.lane()]++
		q.addBytes(j.group, j.bytes)
		if f := q.failures[j.key]; f != nil {
			j.failure = &f.outcome
		}
		// Room may have been made for more than this one job.
		if len(q.queued) > 0 {
			q.changed.Signal()
		} else {
			q.queued = map[object.Key]*job{} // A map never shrinks, and a rotation grows this one to hold every copy.
		}
		return *j, true
	}
	return job{}, false
}

func (q *queue) next() *job {
	// A job may move to a lane that has been passed already, so there are two rounds.
	for range 2 * len(laneOrder) {
		l := laneOrder[q.turn]
		q.turn = (q.turn + 1) % len(laneOrder)
		if jobs := q.lanes[l]; jobs.Len() > 0 && q.inLane[l] < q.maxWriters(l) {
			if j := q.nextIn(jobs); j != nil {
				return j
			}
		}
	}
	return nil
}

// maxWriters is how many writers a lane may use at present.
func (q *queue) maxWriters(l lane) int {
	switch {
	case l.retry:
		return max(q.writers/4, 1)
	case l.priority == bulk && time.Now().Before(q.throttledUntil):
		return max(q.writers/16, 1)
	default:
		return q.writers
	}
}

func (q *queue) nextIn(jobs *schedule.FairQueue[*job]) *job {
	for {
		j, ok := jobs.Pop(func(group string) bool { return q.inGroup[group] < maxTeamBytes })
		switch {
		case !ok:
			return nil
		case q.queued[j.key] != j:
			// The job has been replaced by a job in a better lane.
		case !j.retry && q.hasHangingWrite(j.key.Namespace):
			j.retry = true
			q.push(j)
		default:
			return j
		}
	}
}

func (q *queue) hasHangingWrite(namespace string) bool {
	for key, since := range q.running {
		if key.Namespace == namespace && time.Since(since) > slowWrite {
			return true
		}
	}
	return false
}

func (q *queue) addBytes(group string, bytes int) {
	q.inGroup[group] += bytes
	if q.inGroup[group] == 0 {
		delete(q.inGroup, group)
	}
}

// done ends a job, and schedules a retry if it has failed. It says whether the job has failed in a new way.
func (q *queue) done(j job, o outcome) (isNewFailure bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	delete(q.running, j.key)
	q.inLane[j.lane()]--
	q.addBytes(j.group, -j.bytes)
	return q.noteOutcome(j, o)
}

func (q *queue) throttleBulk() {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.throttledUntil = time.Now().Add(throttleFor)
	if q.throttleTimer != nil {
		q.throttleTimer.Stop()
	}
	q.throttleTimer = time.AfterFunc(throttleFor, func() {
		q.lock.Lock()
		defer q.lock.Unlock()
		q.changed.Signal()
	})
}

func (q *queue) isRunning(key object.Key) bool {
	q.lock.Lock()
	defer q.lock.Unlock()
	_, running := q.running[key]
	return running
}

func (q *queue) backlog() int {
	q.lock.Lock()
	defer q.lock.Unlock()
	return len(q.queued)
}

// active says whether writes are flowing, even if each is taken as soon as it is queued.
func (q *queue) active() bool {
	const idleAfter = 100 * time.Millisecond
	q.lock.Lock()
	defer q.lock.Unlock()
	return time.Since(q.lastDone) < idleAfter
}

func (q *queue) close() {
	q.forgetFailures()
	q.lock.Lock()
	defer q.lock.Unlock()
	q.closed = true
	q.changed.Broadcast()
}
