package rotation

import (
	"cmp"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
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
	// Foreign has the other objects that it reads, if it has asked for restart-any. Blind says why it may miss a change
	// of one.
	Foreign []UsedForeign
	Blind   condition.Condition
	// Paused says that its tenant is paused or held. Held is also set in a namespace whose copies are not looked after.
	Paused, Held bool
	// Margin is settings.Rules.Margin.
	Margin time.Duration
}

// RestartNotes are what the controller has found out about a workload's restarts. They are not stored, so a new leader finds
// them out again.
type RestartNotes struct {
	// Cleared is the newest stamp for which the pods have shown that no restart is needed.
	Cleared world.Stamp
	// LastTry says nothing about the restart for another stamp, so read it through LabelledWorkload.dueTry.
	LastTry RestartTry
	// OldestPod is the creation of the workload or of its oldest pod, whichever came first. It is zero until the pods
	// have been looked at for that.
	OldestPod time.Time
	// SeenRestart is when a restart began whose annotation has been taken off the pod template, but is still on a pod.
	SeenRestart time.Time
}

// RestartTry is what came of a try at the restart for one stamp.
type RestartTry struct {
	For world.Stamp
	// Refusal is why a request failed. The patch may have gone through all the same, if only its reply was lost.
	Refusal string
	// Lack kept the patch from being sent, since no new pod could have started.
	Lack Lack
}

// MayBeBehind says whether the workload may have a pod from before the last change to a copy.
func (w LabelledWorkload) MayBeBehind(u UsedCopy) bool {
	return w.mayBeBehind(u.Use, u.Copy.For(u.Keys))
}

func (w LabelledWorkload) mayBeBehind(use Use, stamps world.Stamps) bool {
	settled := stamps.ChangedAt.Time()
	if !hadOnlyThisValue(use, stamps) {
		settled = settled.Add(w.Margin)
	}
	return !w.WasRestartedFor(stamps.ChangedAt) && cmp.Or(w.OldestPod, w.Created).Before(settled) && stamps.Change != world.Adopted
}

// adoptionWindow is for how long after its creation a workload's pods are checked for being older than itself. It
// covers a failover, and spares a new leader a list for every workload.
const adoptionWindow = time.Hour

// MayHaveAdoptedOldPods says whether the pods must be looked at although the workload is newer than a change. A
// workload that is deleted with --cascade=orphan and made again, as to resize a StatefulSet, keeps its pods.
func (w LabelledWorkload) MayHaveAdoptedOldPods(now time.Time) bool {
	if !w.OldestPod.IsZero() || !w.asksForRestarts() || now.Sub(w.Created) > adoptionWindow {
		return false
	}
	cameAfter := func(use Use, stamps world.Stamps) bool {
		return stamps.Change != world.Created && !w.WasRestartedFor(stamps.ChangedAt) && !w.mayBeBehind(use, stamps)
	}
	return slices.ContainsFunc(w.Copies, func(u UsedCopy) bool { return cameAfter(u.Use, u.Copy.For(u.Keys)) }) ||
		slices.ContainsFunc(w.Foreign, func(u UsedForeign) bool { return cameAfter(u.Use, u.Stamps()) })
}

// MayNeedRestartFor says whether the controller may have to restart the workload for a copy.
func (w LabelledWorkload) MayNeedRestartFor(u UsedCopy) bool {
	return w.isRestartedFor(u.Name) && w.MayBeBehind(u) && u.Stamp() > w.Cleared
}

// RestartNeededFor returns the newest stamp for which the workload may need a restart now, or zero.
func (w LabelledWorkload) RestartNeededFor() (newest world.Stamp) {
	for _, u := range w.Copies {
		if w.MayNeedRestartFor(u) && !w.Held {
			newest = max(newest, u.Stamp())
		}
	}
	for _, u := range w.ChangedForeign() {
		if !w.Paused {
			newest = max(newest, u.Stamps().ChangedAt)
		}
	}
	return newest
}

// dueTry returns the last try at the restart that is due, or the zero value if that has not been tried.
func (w LabelledWorkload) dueTry() RestartTry {
	if w.LastTry.For != w.RestartNeededFor() {
		return RestartTry{}
	}
	return w.LastTry
}

// CannotStart says that the restart which is due has to wait for an object or a key.
func (w LabelledWorkload) CannotStart() bool { return w.dueTry().Lack.Why != "" }

// Of returns the copies of one source.
func (w LabelledWorkload) Of(src object.Key) []UsedCopy {
	return slices.DeleteFunc(slices.Clone(w.Copies), func(u UsedCopy) bool { return u.Source() != src })
}
