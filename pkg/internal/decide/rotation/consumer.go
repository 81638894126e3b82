package rotation

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// State is how a workload stands with the copies of one source. The later a state comes, the more attention it needs.
type State uint8

const (
	// Reloads reads its files again by itself.
	Reloads State = iota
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

// Status is a state, and the reason for one that needs attention.
type Status struct {
	State State
	// Why follows the workload's name.
	Why string
	// OtherCause says that the failure has a known cause which is not the value, so that a revert would not help.
	OtherCause bool
}

// UsedCopy is a copy, and one way in which a workload reads it.
type UsedCopy struct {
	Use
	Copy *world.Object
}

// Source returns the copy's source.
func (u UsedCopy) Source() object.Key { return u.Copy.Source(u.Kind) }

// Stamp returns when a key that the workload reads last changed.
func (u UsedCopy) Stamp() world.Stamp { return u.Copy.For(u.Keys).ChangedAt }

// Counts is false for a pull secret that is read anew for each pull.
func (u UsedCopy) Counts() bool { return !u.Pull || u.named().mayBeCachedForGood() }

func (u UsedCopy) named() Named { return Named{Object: u.Copy, Value: Current} }

// Copies judges a pod against the content that some copies have now.
func (j Judge) Copies(pod *corev1.Pod, copies []UsedCopy) (v Verdict) {
	for _, use := range UsesOf(&pod.Spec) {
		if i := slices.IndexFunc(copies, func(u UsedCopy) bool { return u.Name == use.Name }); i >= 0 {
			v = v.And(j.Pod(pod, use, copies[i].named()))
		}
	}
	// A pod's spec does not show what the volumes of its claims refer to.
	for _, u := range copies {
		if u.ByClaim {
			v = v.And(j.Pod(pod, u.Use, u.named()))
		}
	}
	return v
}

// Consumer is a labelled workload, with the copies that it uses.
type Consumer struct {
	*Workload
	Notes
	Copies []UsedCopy
	// Held says that its tenant is paused, or is not looked after.
	Held   bool
	Margin time.Duration
}

// Notes are what the controller has found out about a workload. A new leader finds it out again.
type Notes struct {
	// Cleared is the newest stamp for which the pods have shown that no restart is needed.
	Cleared world.Stamp
	// Refusal is why the last try at a restart failed.
	Refusal string
	// SeenRestart is when a restart began whose mark has been taken off the workload, but is still on a pod.
	SeenRestart time.Time
}

// MayBeBehind says whether the workload may have a pod that Judge does not call current, because of a change to a copy.
func (c Consumer) MayBeBehind(u UsedCopy) bool {
	stamps := u.Copy.For(u.Keys)
	settled := stamps.ChangedAt.Time()
	if !hadOnlyThisValue(u.Use, stamps) {
		settled = settled.Add(c.Margin)
	}
	return stamps.ChangedAt > c.RestartedFor && c.Created.Before(settled) && stamps.Change != world.Adopted
}

// Owes says whether the workload may need a restart for a copy.
func (c Consumer) Owes(u UsedCopy) bool {
	return c.OnRotation == v1alpha1.OnRotationRestart && c.Unrestartable == "" && c.MayBeBehind(u) && u.Stamp() > c.Cleared
}

// Owed returns the newest stamp for which the workload may need a restart now, or zero.
func (c Consumer) Owed() (newest world.Stamp) {
	for _, u := range c.Copies {
		if c.Owes(u) && !c.Held {
			newest = max(newest, u.Stamp())
		}
	}
	return newest
}

// Of returns the copies of one source.
func (c Consumer) Of(src object.Key) []UsedCopy {
	return slices.DeleteFunc(slices.Clone(c.Copies), func(u UsedCopy) bool { return u.Source() != src })
}

// Status says how the workload stands with the copies of one source.
func (c Consumer) Status(src object.Key, now time.Time) Status {
	owes := slices.ContainsFunc(c.Copies, func(u UsedCopy) bool { return u.Source() == src && c.Owes(u) })
	switch skipped := c.Skipped(); {
	case skipped != "":
		return Status{State: Skipped, Why: "is not restarted: " + skipped}
	case c.OnRotation == v1alpha1.OnRotationReload:
		return Status{State: Reloads}
	case !owes:
		return c.Rollout(now)
	case c.Held:
		return Status{State: Skipped, Why: "is not restarted while its tenant is held"}
	case c.Refusal != "":
		return Status{Failed, "could not be restarted: " + c.Refusal, true}
	default:
		return c.StatusFor(c.Owed(), now)
	}
}

// StatusFor says how a workload stands that is to be restarted for a stamp.
func (w *Workload) StatusFor(stamp world.Stamp, now time.Time) Status {
	switch {
	case w.Unrestartable != "":
		return Status{State: Skipped, Why: "is not restarted: " + w.Unrestartable}
	case w.RestartedFor >= stamp:
		return w.Rollout(now)
	case w.KeepsBeingUndone(stamp):
		const why = "has had its restart undone twice, so another tool reverts it; have that tool ignore the annotation " + v1alpha1.AnnotationRestartedFor
		return Status{Failed, why + ", and replace the pods", true}
	default:
		return Status{State: Waiting, Why: "is still to be restarted"}
	}
}

// Rollout says how the workload's last rollout stands.
func (w *Workload) Rollout(now time.Time) Status {
	switch {
	case w.Failed(now) && w.refusal != "":
		return Status{Failed, "has made no progress for its deadline, because Kubernetes cannot create a pod: " + w.refusal, true}
	case w.Failed(now):
		return Status{State: Failed, Why: "has not finished its rollout, and has made no progress for its deadline"}
	case w.RolledOut:
		return Status{State: RolledOut}
	case w.refusal != "":
		return Status{State: Rolling, Why: "has not finished its rollout, because Kubernetes cannot create a pod: " + w.refusal}
	default:
		return Status{State: Rolling, Why: "has not finished its rollout"}
	}
}

// Count returns a Delivery's status.workloads, which is nil if no workload is restarted for the source.
func Count(states []State) *v1alpha1.DeliveryWorkloads {
	counts := map[State]int32{}
	for _, state := range states {
		counts[state]++
	}
	wanted := counts[RolledOut] + counts[Waiting] + counts[Rolling] + counts[Failed]
	if wanted == 0 {
		return nil
	}
	return &v1alpha1.DeliveryWorkloads{Wanted: wanted, Current: counts[RolledOut], Failed: counts[Failed]}
}
