package quota

import (
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// firstPause is how long a write gets to come back through the watch before it is made again.
const firstPause = 2 * time.Second

// attempts keeps a write from being repeated while the ledger does not show it yet, or while it keeps failing.
type attempts struct {
	lock sync.Mutex
	last map[string]attempt
}

type attempt struct {
	// version is the quota's before the write. It is empty if there was none.
	version string
	until   time.Time
	pause   time.Duration
	// refusal is why the write failed.
	refusal string
}

func versionOf(step budget.Step) string {
	if step.Have == nil {
		return ""
	}
	return step.Have.Version
}

// due returns the steps that may be made now, and how soon to look again. That is 0 if there are no steps.
func (a *attempts) due(steps []budget.Step, now time.Time) (due []budget.Step, again time.Duration) {
	a.lock.Lock()
	defer a.lock.Unlock()
	for namespace, last := range a.last {
		if now.Sub(last.until) > schedule.MaxBackoff {
			delete(a.last, namespace)
		}
	}
	for _, step := range steps {
		wait := firstPause
		if last, tried := a.last[step.Namespace]; tried && last.version == versionOf(step) && now.Before(last.until) {
			wait = last.until.Sub(now)
		} else {
			due = append(due, step)
		}
		if again == 0 || wait < again {
			again = wait
		}
	}
	return due, again
}

func (a *attempts) made(step budget.Step, err error) {
	a.lock.Lock()
	defer a.lock.Unlock()
	next := attempt{version: versionOf(step), pause: firstPause}
	if last, tried := a.last[step.Namespace]; tried && last.version == next.version {
		next.pause = min(2*last.pause, schedule.MaxBackoff)
	}
	if next.until = time.Now().Add(next.pause); err != nil {
		next.refusal = text.Line(kube.Cause(err), 300)
	}
	if a.last == nil {
		a.last = map[string]attempt{}
	}
	a.last[step.Namespace] = next
}

// refusals says, by namespace, why those of the steps that were tried before have failed.
func (a *attempts) refusals(steps []budget.Step) map[string]string {
	a.lock.Lock()
	defer a.lock.Unlock()
	refusals := map[string]string{}
	for _, step := range steps {
		if refusal := a.last[step.Namespace].refusal; refusal != "" {
			refusals[step.Namespace] = refusal
		}
	}
	return refusals
}
