package rotation

import (
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// WorkloadState is how far a workload is with taking up the copies of one source. The later a state comes in this list, the
// more attention it needs.
type WorkloadState uint8

const (
	// Reloads reads its files again by itself.
	Reloads WorkloadState = iota
	// RolledOut needs no restart, or has finished it.
	RolledOut
	// Skipped is never restarted.
	Skipped
	// Waiting is still to be restarted.
	Waiting
	// Rolling has not finished its rollout.
	Rolling
	// Failed could not be restarted, or has made no progress for its deadline.
	Failed
)

// WorkloadStatus is a state, and the reason for one that needs attention.
type WorkloadStatus struct {
	State WorkloadState
	// Why is worded to follow the workload's name.
	Why string
	// OtherCause says that the failure has a known cause which is not the value, so that a revert would not help.
	OtherCause bool
	// Certain says that the failure is no leftover of an obstacle that has gone, as a stalled rollout may be.
	Certain bool
}

// Status says how far the workload is with taking up the copies of one source.
func (w LabelledWorkload) Status(src object.Key, now time.Time) WorkloadStatus {
	mayNeedRestart := slices.ContainsFunc(w.Copies, func(u UsedCopy) bool { return u.Source() == src && w.MayNeedRestartFor(u) })
	followsSource := slices.ContainsFunc(w.Copies, func(u UsedCopy) bool { return u.Source() == src && !w.Ignores(u.Name) })
	if len(w.ignored) > 0 && w.asksForRestarts() && !followsSource {
		return WorkloadStatus{State: Skipped, Why: "is not restarted: " + whyIgnored}
	}
	status := w.status(mayNeedRestart, w.Held, now)
	if mayNeedRestart && status.State == Failed && w.CannotStart() {
		// A revert brings back only what the source's own copies lack.
		status.OtherCause = !slices.ContainsFunc(w.Of(src), func(u UsedCopy) bool { return u.Name == w.dueTry().Lack.Of })
	}
	return status
}

func (w LabelledWorkload) status(mayNeedRestart, held bool, now time.Time) WorkloadStatus {
	switch skipped := w.Skipped(); {
	case skipped != "":
		return WorkloadStatus{State: Skipped, Why: "is not restarted: " + skipped}
	case w.OnRotation == v1alpha1.OnRotationReload:
		return WorkloadStatus{State: Reloads}
	case !mayNeedRestart:
		return w.Rollout(now)
	case held:
		return WorkloadStatus{State: Skipped, Why: "is not restarted while its tenant is held"}
	case w.CannotStart():
		return WorkloadStatus{State: Failed, Why: "is not restarted, since no new pod could start: " + w.dueTry().Lack.Why, Certain: true}
	case w.dueTry().Refusal != "":
		return WorkloadStatus{State: Failed, Why: "could not be restarted: " + w.dueTry().Refusal, OtherCause: true}
	default:
		return w.StatusFor(w.RestartNeededFor(), now)
	}
}

// StatusFor says how far a workload is with the restart for the change at a stamp.
func (w *Workload) StatusFor(stamp world.Stamp, now time.Time) WorkloadStatus {
	switch {
	case w.Unrestartable != "":
		return WorkloadStatus{State: Skipped, Why: "is not restarted: " + w.Unrestartable}
	case w.WasRestartedFor(stamp):
		return w.Rollout(now)
	case w.KeepsBeingUndone(stamp):
		why := "has had its restart undone twice, so another tool reverts it; have that tool ignore the annotation " + v1alpha1.AnnotationRestartedFor
		if w.Kind == kinds.Rollouts {
			why += " and spec.restartAt"
		}
		return WorkloadStatus{State: Failed, Why: why + ", and replace the pods", OtherCause: true}
	default:
		return WorkloadStatus{State: Waiting, Why: "is still to be restarted"}
	}
}

// Rollout returns the status of the workload's last rollout.
func (w *Workload) Rollout(now time.Time) WorkloadStatus {
	switch {
	case w.Failed(now) && w.refusal != "":
		return WorkloadStatus{State: Failed, Why: "has made no progress for its deadline, because Kubernetes cannot create a pod: " + w.refusal, OtherCause: true}
	case w.Failed(now):
		return WorkloadStatus{State: Failed, Why: "has not finished its rollout, and has made no progress for its deadline"}
	case w.RolledOut:
		return WorkloadStatus{State: RolledOut}
	case w.refusal != "":
		return WorkloadStatus{State: Rolling, Why: "has not finished its rollout, because Kubernetes cannot create a pod: " + w.refusal}
	default:
		return WorkloadStatus{State: Rolling, Why: "has not finished its rollout"}
	}
}

// CountWorkloads returns a Delivery's status.workloads, which is nil if no workload is restarted for the source.
func CountWorkloads(states []WorkloadState) *v1alpha1.DeliveryWorkloads {
	counts := map[WorkloadState]int32{}
	for _, state := range states {
		counts[state]++
	}
	wanted := counts[RolledOut] + counts[Waiting] + counts[Rolling] + counts[Failed]
	if wanted == 0 {
		return nil
	}
	return &v1alpha1.DeliveryWorkloads{Wanted: wanted, Current: counts[RolledOut], Failed: counts[Failed]}
}
