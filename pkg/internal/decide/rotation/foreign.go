package rotation

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ForeignObjects is what the controller knows of the objects that one namespace's workloads with restart-any read. It
// is not changed once it is shared.
type ForeignObjects struct {
	Histories map[object.Name]*KeyHistory
	// Problems says, for some objects, why a change may be missed or mistaken.
	Problems map[object.Name]condition.Condition
}

// UsedForeign is an object that is not a copy, and one way in which a workload reads it.
type UsedForeign struct {
	Use
	History *KeyHistory
}

// Stamps say when a key that the workload reads last changed.
func (u UsedForeign) Stamps() world.Stamps { return u.History.For(u.Use) }

// FollowsChangesOf says whether the workload asks for a restart when an object changes that need not be a copy. A pull
// secret is read anew for each pull, so a restart would gain nothing.
func (w *Workload) FollowsChangesOf(use Use) bool {
	return w.OnRotation == v1alpha1.OnRotationRestartAny && !use.Pull && !w.Ignores(use.Name) && use.Name != secret(DigestsName)
}

// AddForeign fills in Foreign and Blind. Copies must have been filled in, since a copy's own stamp is the better one.
func (w *LabelledWorkload) AddForeign(uses []Use, known ForeignObjects) {
	for _, use := range uses {
		isCopy := slices.ContainsFunc(w.Copies, func(u UsedCopy) bool { return u.Name == use.Name })
		if isCopy || !w.FollowsChangesOf(use) {
			continue
		}
		if problem := known.Problems[use.Name]; !w.Blind.IsSet() {
			w.Blind = problem
		}
		if history := known.Histories[use.Name]; history != nil && !history.Missing {
			w.Foreign = append(w.Foreign, UsedForeign{use, history})
		}
	}
}

// MissedForeign returns the foreign objects that may have changed since some pod of the workload started.
func (w LabelledWorkload) MissedForeign() []UsedForeign {
	return slices.DeleteFunc(slices.Clone(w.Foreign), func(u UsedForeign) bool { return !w.mayBeBehind(u.Use, u.Stamps()) })
}

// ChangedForeign returns the foreign objects for which the controller may have to restart the workload.
func (w LabelledWorkload) ChangedForeign() []UsedForeign {
	return slices.DeleteFunc(w.MissedForeign(), func(u UsedForeign) bool { return !w.isRestartedFor(u.Name) || u.Stamps().ChangedAt <= w.Cleared })
}

// ForeignStatus says how far the workload is with taking up the foreign objects that it reads.
func (w LabelledWorkload) ForeignStatus(now time.Time) WorkloadStatus {
	switch {
	case w.Blind.IsSet():
		return WorkloadStatus{State: Failed, Why: "may miss a change: " + w.Blind.Message, OtherCause: true}
	case len(w.Foreign) == 0:
		return WorkloadStatus{State: Reloads}
	default:
		return w.status(len(w.ChangedForeign()) > 0, w.Paused, now)
	}
}

// Foreign judges one reference of a pod to an object that is not a copy.
func (j PodJudge) Foreign(pod *corev1.Pod, use Use, history *KeyHistory) PodVerdict {
	stamps := history.For(use)
	v := j.Pod(pod, use, ReferencedName{Object: &world.Object{Stamps: stamps}, Value: Current, WasImmutable: history.WasImmutable})
	if v.Value == Old && v.RestartFor != 0 && stamps.Change == world.Created {
		v.Value, v.Why = Unknown, "a pod started before the object was made, and may have read another of that name"
	}
	return v
}

// AllForeign judges a pod against the content that some foreign objects have now.
func (j PodJudge) AllForeign(pod *corev1.Pod, all []UsedForeign) (v PodVerdict) {
	uses := UsesOf(&pod.Spec)
	for _, u := range all {
		// A pod's spec does not show what the volumes of its claims refer to.
		if u.ByClaim {
			v = v.And(j.Foreign(pod, u.Use, u.History))
		}
		for _, use := range uses {
			if use.Name == u.Name {
				v = v.And(j.Foreign(pod, use, u.History))
			}
		}
	}
	return v
}
