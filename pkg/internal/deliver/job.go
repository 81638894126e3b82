package deliver

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

type job struct {
	slot plan.Ref
	lane lane
	// failure is how the slot's last try ended, if it failed.
	failure *failure
}

// outcome is how a try ended. The zero value is success with nothing written.
type outcome struct {
	problem plan.Problem
	// action and want are what the slot still needs, as far as the cache can tell; or what was written.
	action plan.Action
	want   *plan.Template
	// altered says that the server stored something other than what it was sent.
	altered bool
}

type failure struct {
	outcome
	tries observe.Backoff
	timer *time.Timer
}

// stands says whether a failure still applies to a slot, so that its back-off must be sat out.
// A new version of the source is no reason to hammer a server that refuses writes.
func (f *failure) stands(action plan.Action, want *plan.Template) bool {
	aboutContent := f.altered || f.problem.Reason == v1alpha1.ReasonCopyConflict
	return f.action == action && (f.want == want || !aboutContent)
}
