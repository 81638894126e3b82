package quota

import (
	"time"

	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// firstPause is how long a write gets to come back through the watch before it is made again.
const firstPause = 2 * time.Second

// attempts keeps a write from being repeated while the ledger does not show it yet, or while it keeps failing.
type attempts struct {
	// last has the last attempt in each namespace.
	last *schedule.Recent[string, attempt]
}

type attempt struct {
	// version is the quota's resourceVersion before the write. It is empty if there was no quota.
	version string
	// pause is how long the write must not be repeated.
	pause time.Duration
	// refusal is why the write failed.
	refusal string
}

func newAttempts(clock clock.PassiveClock) attempts {
	// An attempt is remembered beyond its pause, so that the next pause can be twice as long.
	lifetime := func(a attempt) time.Duration { return a.pause + schedule.MaxBackoff }
	return attempts{schedule.NewRecent[string](clock, lifetime)}
}

func versionOf(step budget.QuotaStep) string {
	if step.Have == nil {
		return ""
	}
	return step.Have.Version
}

// due returns the steps that may be made now, and how soon to look again. lookAgain is 0 if there are no steps.
func (a attempts) due(steps []budget.QuotaStep) (due []budget.QuotaStep, lookAgain time.Duration) {
	a.last.Sweep()
	for _, step := range steps {
		wait := firstPause
		last, age, tried := a.last.Get(step.Namespace)
		if tried && last.version == versionOf(step) && age < last.pause {
			wait = last.pause - age
		} else {
			due = append(due, step)
		}
		if lookAgain == 0 || wait < lookAgain {
			lookAgain = wait
		}
	}
	return due, lookAgain
}

// made records a write and its error.
func (a attempts) made(step budget.QuotaStep, err error) {
	next := attempt{version: versionOf(step), pause: firstPause}
	if last, _, tried := a.last.Get(step.Namespace); tried && last.version == next.version {
		next.pause = min(2*last.pause, schedule.MaxBackoff)
	}
	if err != nil {
		next.refusal = text.OneLine(kube.Cause(err), 300)
	}
	a.last.Put(step.Namespace, next)
}

// refusals says, by namespace, why the last attempt at each of these steps has failed, if it has.
func (a attempts) refusals(steps []budget.QuotaStep) map[string]string {
	refusals := map[string]string{}
	for _, step := range steps {
		if last, _, _ := a.last.Get(step.Namespace); last.refusal != "" {
			refusals[step.Namespace] = last.refusal
		}
	}
	return refusals
}
