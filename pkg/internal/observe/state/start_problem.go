package state

import (
	"context"
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// StartProblem says what keeps Refresh from returning. It is not set while the reads are merely slow.
func (s *State) StartProblem() condition.Condition {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.live.Health.OfStart().Problem
}

// retryStartStep repeats a read that no store makes. From its first failure until it works, its resource is as
// unobserved as one whose store fails. It returns false if ctx ends first.
func (s *State) retryStartStep(ctx context.Context, resource kinds.ID, message string, read func(context.Context) error) bool {
	outage, end := context.WithCancel(ctx)
	defer end()
	var report sync.Once
	began := time.Now()
	return schedule.Retry(ctx, message, func(ctx context.Context) error {
		err := read(ctx)
		if err != nil {
			// Listed gives it the 30 seconds that a passing failure gets.
			report.Do(func() { s.Hub.Watch(outage, resource, failedStore{Listed: true, Since: began, ListErr: err}) })
		}
		return err
	})
}
