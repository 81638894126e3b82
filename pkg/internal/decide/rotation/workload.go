package rotation

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Workload is the part of a Deployment, StatefulSet, DaemonSet or Argo Rollout that restarts depend on. It is not changed
// once it is shared.
type Workload struct {
	object.Key
	UID     types.UID
	Version string
	Created time.Time
	// OnRotation is the value of the label, in lower case.
	OnRotation string
	// Uses are the Secrets and ConfigMaps that its pod template refers to.
	Uses []Use
	// Needs are those without which no new pod can start.
	Needs []Need
	// Claims are patterns for the names of its pods' PersistentVolumeClaims.
	Claims []string
	// Selector finds its pods.
	Selector string
	// Unrestartable says why it is never restarted, if it is not.
	Unrestartable string

	// RestartedFor is the stamp for which it was last restarted, and RestartedAt when that was.
	RestartedFor world.Stamp
	RestartedAt  time.Time
	// RolledOut says that all its pods have its present template, and have been available.
	RolledOut bool
	// UnhealthySince is zero while it has enough available pods.
	UnhealthySince time.Time
	// deadline is how long its rollout may go without progress. It is zero while Kubernetes keeps the deadline itself,
	// and pastDeadline then says that the rollout has failed.
	deadline     time.Duration
	pastDeadline bool
	// progressAt is when its rollout was last seen to move on, which is when one more pod had the new template.
	progressAt         time.Time
	generation         int64
	updated, available int32
	// refusal is Kubernetes' reason why it cannot create a pod.
	refusal string
	// lostAt is when it last became unhealthy by losing a pod, with no rollout or scaling under way.
	lostAt time.Time
	// undone counts how often the restart for undoneFor has been taken off the template again.
	undone    int
	undoneFor world.Stamp
	// sinceUnknown says that the object does not tell since when it has been unhealthy.
	sinceUnknown bool
	// ignored has the objects that the annotation ignore-changes names. badIgnored says what is wrong with it, if anything.
	ignored    []object.Name
	badIgnored string
	// argo is nil unless it is a Rollout.
	argo *argoRestart
}

var kindNames = map[kinds.ID]string{kinds.Deployments: "Deployment", kinds.StatefulSets: "StatefulSet", kinds.DaemonSets: "DaemonSet", kinds.Rollouts: "Rollout"}

// KindOf returns the kind that an owner reference names, or "" if that cannot be restarted.
func KindOf(name string) kinds.ID {
	for id, kind := range kindNames {
		if kind == name {
			return id
		}
	}
	return ""
}

// KindName is "Deployment", "StatefulSet", "DaemonSet" or "Rollout".
func (w *Workload) KindName() string { return kindNames[w.Kind] }

// String names the workload as messages do: Deployment "api".
func (w *Workload) String() string { return fmt.Sprintf("%s %q", w.KindName(), w.Name) }

// Skipped says why the controller does not restart the workload although it has the label, if it does not.
// One that reloads is not skipped, since it has asked for no restart.
func (w *Workload) Skipped() string {
	if w.OnRotation == v1alpha1.OnRotationReload {
		return ""
	}
	return cmp.Or(w.Misspelt(), w.Unrestartable)
}

// Misspelt says what is wrong with the workload's label or annotation, if anything is.
func (w *Workload) Misspelt() string {
	switch {
	case w.asksForRestarts():
		return w.badIgnored
	case w.OnRotation == v1alpha1.OnRotationReload:
		return ""
	default:
		return fmt.Sprintf("its label %s is %q, and not restart, restart-any or reload", v1alpha1.LabelOnRotation, w.OnRotation)
	}
}

func (w *Workload) asksForRestarts() bool {
	return w.OnRotation == v1alpha1.OnRotationRestart || w.OnRotation == v1alpha1.OnRotationRestartAny
}

// isRestartedFor says whether a change of an object leads to a restart by the controller.
func (w *Workload) isRestartedFor(name object.Name) bool {
	return w.asksForRestarts() && w.Skipped() == "" && !w.Ignores(name)
}

// IsScaledToZero says whether the workload wants no pod.
func (w *Workload) IsScaledToZero() bool { return w.Unrestartable == scaledToZero }

// WasRestartedFor says whether a restart has begun that replaces every pod from before the change at a stamp.
func (w *Workload) WasRestartedFor(stamp world.Stamp) bool {
	return w.RestartedFor >= stamp && (w.argo == nil || !w.argo.mayBeCancelled)
}

// DescribeRestartPolicy words what the controller does for a labelled workload when a copy that it uses changes, and says whether that is enough.
func (w *Workload) DescribeRestartPolicy(rules *settings.Rules, copied object.Name) (words string, enough bool) {
	switch {
	case w.Skipped() != "":
		return "is not restarted: " + w.Skipped(), false
	case w.OnRotation == v1alpha1.OnRotationReload:
		return "reloads by itself", true
	case w.Ignores(copied):
		return "is not restarted: " + whyIgnored, false
	case !rules.RestartWorkloads:
		return "is not restarted: the controller runs without --restart-workloads", false
	default:
		return "is restarted", true
	}
}

// Remember adds what only a comparison with the previous version of the workload shows, such as a lost pod or an undone
// restart. earlier may be nil.
func (w *Workload) Remember(earlier *Workload, now time.Time) {
	if earlier == nil || earlier.UID != w.UID {
		return
	}
	w.rememberRestart(earlier)
	lastPodsStillGo := w.argo.remember(earlier.argo, now)
	sameSpec := w.generation == earlier.generation
	stalled := sameSpec && !earlier.RolledOut && w.updated <= earlier.updated
	if stalled {
		w.progressAt = earlier.progressAt
	}
	w.lostAt = earlier.lostAt
	wasRolledOut := earlier.RolledOut && !lastPodsStillGo
	lostPod := sameSpec && wasRolledOut && w.available < earlier.available
	if lostPod && !w.UnhealthySince.IsZero() {
		w.lostAt = now
	}
	// A restart that has finished stays so when the workload is scaled, or loses a pod.
	rolledOut := w.RolledOut
	sameRestart := w.RestartedFor != 0 && w.RestartedFor == earlier.RestartedFor
	w.RolledOut = rolledOut || (sameRestart && wasRolledOut)
	// A new rollout clears a Deployment's failure, but makes it well only once it has finished.
	stillUnhealthy := !earlier.UnhealthySince.IsZero() && (!w.UnhealthySince.IsZero() || !rolledOut)
	earlierKnowsBetter := w.sinceUnknown || w.UnhealthySince.IsZero() || earlier.UnhealthySince.Before(w.UnhealthySince)
	if stillUnhealthy && earlierKnowsBetter {
		w.UnhealthySince = earlier.UnhealthySince
	}
}

// rememberRestart keeps the time of the last restart when somebody takes our annotation off the template, as a
// deployment tool or `kubectl rollout undo` does, and counts how often that has happened.
func (w *Workload) rememberRestart(earlier *Workload) {
	w.undone, w.undoneFor = earlier.undone, earlier.undoneFor
	if w.RestartedFor < earlier.RestartedFor {
		if earlier.RestartedFor > w.undoneFor {
			w.undone, w.undoneFor = 0, earlier.RestartedFor
		}
		w.undone++
	}
	if w.RestartedFor < w.undoneFor {
		w.RestartedAt = earlier.RestartedAt
	}
}

// UnhealthyBeforeRestarts says that the workload is unhealthy, and that no restart of ours has made it so.
func (w *Workload) UnhealthyBeforeRestarts() bool {
	return !w.UnhealthySince.IsZero() && (w.RestartedFor == 0 || w.UnhealthySince.Before(w.RestartedFor.Time()))
}

// Refers says whether the workload's template refers to an object.
func (w *Workload) Refers(name object.Name) bool {
	return slices.ContainsFunc(w.Uses, func(use Use) bool { return use.Name == name })
}

// SameProgressAs says whether another version of the workload has the same spec, is as far with the same restart,
// is as healthy, and is as open to restarts.
func (w *Workload) SameProgressAs(other *Workload) bool {
	sameSpec := w.UID == other.UID && w.generation == other.generation
	sameRestart := w.RestartedFor == other.RestartedFor && w.RolledOut == other.RolledOut && w.pastDeadline == other.pastDeadline
	sameHealth := w.lostAt.Equal(other.lostAt) && w.refusal == other.refusal && w.UnhealthySince.IsZero() == other.UnhealthySince.IsZero()
	samePolicy := w.OnRotation == other.OnRotation && w.Skipped() == other.Skipped() && slices.Equal(w.ignored, other.ignored)
	return sameSpec && sameRestart && sameHealth && samePolicy && w.argo.sameAs(other.argo)
}

// Size is about how many bytes the workload takes in memory.
func (w *Workload) Size() int {
	size := 400 + len(w.Name) + len(w.Selector) + len(w.Unrestartable) + len(w.refusal) + len(w.badIgnored)
	for _, use := range w.Uses {
		size += 88 + len(use.Name.Name)
		for _, key := range use.Keys {
			size += 16 + len(key)
		}
	}
	for _, need := range w.Needs {
		size += 56 + 16*len(need.Keys)
	}
	for _, name := range w.ignored {
		size += 32 + len(name.Name)
	}
	for _, claim := range w.Claims {
		size += 16 + len(claim)
	}
	return size
}
