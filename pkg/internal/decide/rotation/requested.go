package rotation

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// This file has the decisions of `allotment restart`. That command restarts workloads at the user's request, in waves
// whose copies the controller has written already.

// RequestedSoak returns how long one wave must run well before the next is restarted. The controller has opened these
// waves already, so the soak need only be long enough to see a program fail.
func RequestedSoak(waves *source.Waves) time.Duration {
	if waves.Manual {
		return source.DefaultSoak
	}
	return min(source.DefaultSoak, waves.Soak)
}

// MayContinueOnRequest says whether the next wave may be restarted, given what Assess has found. The user has asked for
// the restarts, so a wave that can prove nothing is no reason to wait. The controller would wait for a promotion.
func (t *Trial) MayContinueOnRequest(f Assessment) bool {
	canProveNothing := len(t.ProvedBy) == 0 && len(f.Awaited) == 0
	return len(f.Failed) == 0 && (f.Soaked || canProveNothing)
}
