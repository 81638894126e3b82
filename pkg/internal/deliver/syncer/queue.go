package syncer

import (
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// slowWrite is when a write starts to count as hanging, and its namespace's other writes stand aside.
	slowWrite = time.Second
	// maxTeamBytes bounds the writes that one team has under way. Each takes several times its size in memory.
	maxTeamBytes = 512 << 10
	// wayFor is how long makeWay holds bulk writes back.
	wayFor = 150 * time.Millisecond
)

// lane is the jobs of one priority. Retries have lanes of their own, which may use only
// some of the writers, because what has failed once may hang the next time.
type lane struct {
	priority priority
	retry    bool
}

// turns is the order in which lanes get a free writer. An empty lane is skipped, and none can starve.
var turns = []lane{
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

// queue holds the objects that need a write, each once, and those that wait to be tried again.
// Lanes take turns, and within a lane so do groups.
type queue struct {
	writers int
	lock    sync.Mutex
	changed sync.Cond
	closed  bool

	lanes map[lane]*schedule.FairQueue[*job]
	turn  int
	// queued has each waiting object's job. Any other job in the lanes has been replaced by one in a better lane.
	queued map[object.Key]*job
	// running has the time at which each write began, and inLane and inGroup what those writes add up to.
	running map[object.Key]time.Time
	inLane  map[lane]int
	inGroup map[string]int

	failures map[object.Key]*failure
	backoff  workqueue.TypedRateLimiter[object.Key]
	lastDone time.Time
	wayUntil time.Time
	wayEnd   *time.Timer
}

func newQueue(writers int) *queue {
	q := &queue{
		writers: writers, lanes: map[lane]*schedule.FairQueue[*job]{}, queued: map[object.Key]*job{}, running: map[object.Key]time.Time{},
		inLane: map[lane]int{}, inGroup: map[string]int{}, failures: map[object.Key]*failure{}, backoff: schedule.ItemBackoff[object.Key](),
	}
	for _, l := range turns {
		q.lanes[l] = &schedule.FairQueue[*job]{}
	}
	q.changed.L = &q.lock
	return q
}

func (q *queue) add(j job) {
	if _, running := q.running[j.key]; running || q.closed {
		return
	}
	if have := q.queued[j.key]; have != nil {
		have.newVersion, have.bytes = have.newVersion || j.newVersion, max(have.bytes, j.bytes)
		if j.retry || (have.priority <= j.priority && !have.retry) {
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
		}
		return *j, true
	}
	return job{}, false
}

func (q *queue) next() *job {
	// A job may move to a lane that has been passed already, so there are two rounds.
	for range 2 * len(turns) {
		l := turns[q.turn]
		q.turn = (q.turn + 1) % len(turns)
		if jobs := q.lanes[l]; jobs.Len() > 0 && q.inLane[l] < q.width(l) {
			if j := q.nextIn(jobs); j != nil {
				return j
			}
		}
	}
	return nil
}

// width is how many writers a lane may have.
func (q *queue) width(l lane) int {
	switch {
	case l.retry:
		return max(q.writers/4, 1)
	case l.priority == bulk && time.Now().Before(q.wayUntil):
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
		case !j.retry && q.hangs(j.key.Namespace):
			j.retry = true
			q.push(j)
		default:
			return j
		}
	}
}

func (q *queue) hangs(namespace string) bool {
	for key, since := range q.running {
		if key.Namespace == namespace && time.Since(since) > slowWrite {
			return true
		}
	}
	return false
}

func (q *queue) addBytes(group string, bytes int) {
	if q.inGroup[group] += bytes; q.inGroup[group] == 0 {
		delete(q.inGroup, group)
	}
}

// done ends a job, and has a failed one tried again. It says whether the job has failed in a new way.
func (q *queue) done(j job, o outcome) (news bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	delete(q.running, j.key)
	q.inLane[j.lane()]--
	q.addBytes(j.group, -j.bytes)
	return q.noteOutcome(j, o)
}

func (q *queue) makeWay() {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.wayUntil = time.Now().Add(wayFor)
	if q.wayEnd != nil {
		q.wayEnd.Stop()
	}
	q.wayEnd = time.AfterFunc(wayFor, func() {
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
	const lull = 100 * time.Millisecond
	q.lock.Lock()
	defer q.lock.Unlock()
	return time.Since(q.lastDone) < lull
}

func (q *queue) close() {
	q.forgetFailures()
	q.lock.Lock()
	defer q.lock.Unlock()
	q.closed = true
	q.changed.Broadcast()
}
