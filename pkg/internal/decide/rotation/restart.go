package rotation

import (
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// UsedCopy is a copy, and one way in which a workload reads it.
type UsedCopy struct {
	Use
	Copy *world.Object
}

// Source returns the copy's source.
func (u UsedCopy) Source() object.Key { return u.Copy.Source(u.Kind) }

// Stamp returns when a key that the workload reads last changed.
func (u UsedCopy) Stamp() world.Stamp { return u.Copy.For(u.Keys).ChangedAt }

// Counts says whether a pod can keep an old value through this use. It cannot through a pull secret, which the kubelet
// reads anew for each pull unless it is immutable.
func (u UsedCopy) Counts() bool { return !u.Pull || u.named().mayBeCachedForGood() }

func (u UsedCopy) named() ReferencedName { return ReferencedName{Object: u.Copy, Value: Current} }

// LabelledWorkload is a workload with the label on-rotation, together with the copies that it uses.
type LabelledWorkload struct {
	*Workload
	RestartNotes
	Copies []UsedCopy
	// Held says that its tenant is paused, or is not looked after.
	Held bool
	// Margin is settings.Rules.Margin.
	Margin time.Duration
}

// RestartNotes are what the controller has found out about a workload's restarts. They are not stored, so a new leader finds
// them out again.
type RestartNotes struct {
	// Cleared is the newest stamp for which the pods have shown that no restart is needed.
	Cleared world.Stamp
	// Refusal is why the last try at a restart failed.
	Refusal string
	// SeenRestart is when a restart began whose annotation has been taken off the pod template, but is still on a pod.
	SeenRestart time.Time
}

// MayBeBehind says whether the workload may have a pod from before the last change to a copy.
func (w LabelledWorkload) MayBeBehind(u UsedCopy) bool {
	stamps := u.Copy.For(u.Keys)
	settled := stamps.ChangedAt.Time()
	if !hadOnlyThisValue(u.Use, stamps) {
		settled = settled.Add(w.Margin)
	}
	return stamps.ChangedAt > w.RestartedFor && w.Created.Before(settled) && stamps.Change != world.Adopted
}

// MayNeedRestartFor says whether the controller may have to restart the workload for a copy.
func (w LabelledWorkload) MayNeedRestartFor(u UsedCopy) bool {
	restartable := w.OnRotation == v1alpha1.OnRotationRestart && w.Unrestartable == ""
	return restartable && w.MayBeBehind(u) && u.Stamp() > w.Cleared
}

// RestartNeededFor returns the newest stamp for which the workload may need a restart now, or zero.
func (w LabelledWorkload) RestartNeededFor() (newest world.Stamp) {
	for _, u := range w.Copies {
		if w.MayNeedRestartFor(u) && !w.Held {
			newest = max(newest, u.Stamp())
		}
	}
	return newest
}

// Of returns the copies of one source.
func (w LabelledWorkload) Of(src object.Key) []UsedCopy {
	return slices.DeleteFunc(slices.Clone(w.Copies), func(u UsedCopy) bool { return u.Source() != src })
}
