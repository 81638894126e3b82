package delivery

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/deliver"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// reason is Delivered only when nothing at all is outstanding.
func (f facts) reason() string {
	switch {
	case f.hold.Exists():
		return f.hold.Reason
	case f.Failed > 0:
		return v1alpha1.ReasonCopyFailed
	case f.Conflicted > 0:
		return v1alpha1.ReasonCopyConflict
	case f.Pending+f.Unknown > 0:
		return v1alpha1.ReasonInProgress
	case f.Held > 0:
		return v1alpha1.ReasonPaused
	case f.Shadowed > 0:
		return v1alpha1.ReasonShadowed
	default:
		return v1alpha1.ReasonDelivered
	}
}

func (f facts) message(s deliver.Stragglers) string {
	switch reason := f.reason(); {
	case f.hold.Exists():
		return text.Line(f.hold.Message, 1000)
	case reason == v1alpha1.ReasonInProgress:
		return "Copies are being written"
	case reason == v1alpha1.ReasonPaused:
		return firstOf(s.Held, f.Held)
	case reason == v1alpha1.ReasonShadowed:
		return firstOf(s.Shadowed, f.Shadowed)
	case reason != v1alpha1.ReasonDelivered:
		return firstOf(s.Failing, f.Failed+f.Conflicted)
	case f.Wanted == 0:
		return "No tenant or namespace is entitled to this source"
	default:
		return "Every recipient has this version"
	}
}

func firstOf(targets []v1alpha1.DeliveryTarget, count int) string {
	if len(targets) == 0 {
		return "Copies are being written"
	}
	place := fmt.Sprintf("In namespace %q", targets[0].Namespace)
	if targets[0].Member != "" {
		place += fmt.Sprintf(" of member %q", targets[0].Member)
	}
	if count > 1 {
		place += fmt.Sprintf(" (and %d more)", count-1)
	}
	return place + ": " + targets[0].Message
}

// fill sets a Delivery's status.
func (f facts) fill(status *v1alpha1.DeliveryStatus, s deliver.Stragglers) plan.Problem {
	status.Role, status.SourceVersion = f.source.Role, f.source.Version
	status.Wanted, status.Current, status.Failed = int32(f.Wanted), int32(f.Current), int32(f.Failed+f.Conflicted) //nolint:gosec // Counts of objects in memory.
	status.Failing, status.Pending = s.Failing, s.Pending
	if len(s.Pending) == 0 && !f.hold.Exists() {
		status.Pending = s.Held
	}
	state := plan.Problem{Reason: f.reason(), Message: f.message(s)}
	loop.SetReady(&status.Conditions, 0, state, v1alpha1.ReasonDelivered)
	return state
}
