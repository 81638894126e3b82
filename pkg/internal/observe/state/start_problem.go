package state

import (
	"cmp"
	"context"

	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// StartProblem says what keeps Refresh from returning. It is not set while the reads are merely slow.
func (s *State) StartProblem() condition.Condition {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return cmp.Or(s.live.Health.OfEntitlement().Problem, s.failedStartStep)
}

// retryStartStep repeats a step until it works, and meanwhile makes its failure the StartProblem. what completes the
// words "the controller cannot". It returns false if ctx ends first.
func (s *State) retryStartStep(ctx context.Context, what string, step func(context.Context) error) bool {
	return schedule.Retry(ctx, "Nothing is written until the controller can "+what, func(ctx context.Context) error {
		var problem condition.Condition
		err := step(ctx)
		if err != nil {
			problem = health.Cannot(what, causeForStatus(err))
		}
		s.guard.Write(func() { s.failedStartStep = problem })
		return err
	})
}
