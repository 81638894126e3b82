package delivery

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// reason is Delivered only when nothing at all is outstanding.
func (o observed) reason() string {
	switch {
	case o.visibility.Lost.IsSet():
		return v1alpha1.ReasonUnobserved
	case o.hold.IsSet():
		return o.hold.Reason
	case o.rotation.IsSet():
		return o.rotation.Reason
	case o.onTrial() && o.holdsRemovals():
		return v1alpha1.ReasonRemovalHeld
	case o.dormant && !o.holdsRemovals():
		return v1alpha1.ReasonPaused
	case o.Failed > 0:
		return v1alpha1.ReasonCopyFailed
	case o.Conflicted > 0:
		return v1alpha1.ReasonCopyConflict
	case o.Pending+o.Unknown+o.Waiting > 0, o.onTrial(), o.mayReturn && !o.holdsRemovals():
		return v1alpha1.ReasonInProgress
	case o.holdsRemovals():
		return v1alpha1.ReasonRemovalHeld
	case o.Held > 0:
		return v1alpha1.ReasonPaused
	case o.Shadowed > 0:
		return v1alpha1.ReasonShadowed
	default:
		return v1alpha1.ReasonDelivered
	}
}

func (o observed) message(s tally.Targets) string {
	switch reason := o.reason(); {
	case reason == v1alpha1.ReasonUnobserved:
		return text.Line(o.visibility.Lost.Message, 1000)
	case o.hold.IsSet():
		return text.Line(o.hold.Message, 1000)
	case o.rotation.IsSet():
		return text.Line(o.rotation.Message, 1000)
	case reason == v1alpha1.ReasonInProgress && o.mayReturn:
		return "The source is gone, and its copies go unless it returns within the prune delay"
	case reason == v1alpha1.ReasonInProgress && o.rotation.Wave != nil:
		return fmt.Sprintf("Wave %d of %d is being written", o.rotation.Wave.Open, o.rotation.Wave.Total)
	case reason == v1alpha1.ReasonInProgress:
		return "Copies are being written"
	case reason == v1alpha1.ReasonRemovalHeld && o.onTrial():
		return o.removalHeldMessage(s.RemovalHeld) + ". No wave opens until then"
	case reason == v1alpha1.ReasonRemovalHeld:
		return o.removalHeldMessage(s.RemovalHeld)
	case reason == v1alpha1.ReasonPaused && o.dormant:
		return "The object is no source as things stand, and this Delivery remembers its annotations in case it becomes one again; delete the Delivery to forget them"
	case reason == v1alpha1.ReasonPaused:
		return tally.FirstOf(s.Held, o.Held)
	case reason == v1alpha1.ReasonShadowed:
		return tally.FirstOf(s.Shadowed, o.Shadowed)
	case reason != v1alpha1.ReasonDelivered:
		return tally.FirstOf(s.Failing, o.Failed+o.Conflicted)
	case o.Wanted == 0:
		return "No tenant or namespace is entitled to this source"
	default:
		return "Every recipient has this version"
	}
}

// fill sets a Delivery's status. Without counts, as for a source that cannot be seen, it keeps the
// version and the number of recipients that were last known, and calls no copy current.
func (o observed) fill(status *v1alpha1.DeliveryStatus, s tally.Targets) {
	switch {
	case o.source == nil && o.reason() != v1alpha1.ReasonUnobserved:
		*status = v1alpha1.DeliveryStatus{Role: status.Role, RemovalHeld: int32(o.RemovalHeld), CopyNames: status.CopyNames, Conditions: status.Conditions} //nolint:gosec // A count of objects in memory.
	case !o.counted:
		status.Current, status.Pending, status.DeliveredAt, status.Workloads = 0, nil, nil, nil
	default:
		o.fillHistory(status)
		o.fillWorkloads(status)
		status.Wave = o.rotation.Wave
		status.Role, status.Audience, status.SourceVersion = o.source.Role, o.source.Audience(), o.source.Version
		status.Wanted, status.Current, status.Failed = int32(o.Wanted), int32(o.Current), int32(o.Failed+o.Conflicted) //nolint:gosec // Counts of objects in memory.
		status.RemovalHeld = int32(o.RemovalHeld)                                                                      //nolint:gosec // The same.
		status.Failing, status.Pending = s.Failing, s.Pending
		if len(s.Pending) == 0 && !o.hold.IsSet() {
			status.Pending = s.Held
		}
		if o.rotation.IsSet() {
			status.Pending = o.rotation.Pending
		}
	}
	condition.SetReady(&status.Conditions, 0, condition.Condition{Reason: o.reason(), Message: o.message(s)})
}

// fillHistory notes what `wait --unused` needs to judge a pod whose copy has gone. It must see the status from before.
func (o observed) fillHistory(status *v1alpha1.DeliveryStatus) {
	if !o.key.Kind.HasKeys() {
		return
	}
	const mostNames = 128
	for _, share := range o.source.Shares {
		if share.Name != o.key.Name && !slices.Contains(status.CopyNames, share.Name) {
			status.CopyNames = append(status.CopyNames[max(len(status.CopyNames)-mostNames+1, 0):], share.Name)
		}
	}
	// A new tenant makes a delivered version InProgress for a moment, but gets no other content.
	reason := o.reason()
	settled := reason == v1alpha1.ReasonDelivered || (reason == v1alpha1.ReasonInProgress && !o.onTrial())
	if status.SourceVersion != o.source.Version || !settled || o.LeftBehind > 0 {
		status.DeliveredAt = nil
	}
	if status.DeliveredAt == nil && reason == v1alpha1.ReasonDelivered && o.LeftBehind == 0 {
		status.DeliveredAt = new(metav1.NewMicroTime(time.Now().Truncate(time.Microsecond)))
	}
}
