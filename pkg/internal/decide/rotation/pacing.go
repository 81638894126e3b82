package rotation

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// minInterval is the least time between two restarts of one workload.
const minInterval = time.Minute

const (
	// defaultDeadline is for the kinds that have no progress deadline of their own.
	defaultDeadline = 10 * time.Minute
	// longestStall is how long a rollout keeps its restart slot without making progress, whatever its deadline.
	longestStall = 10 * time.Minute
	// maxUndone is how often another tool may undo a restart before the restart counts as failed.
	maxUndone = 2
)

// DueAt returns the earliest time to restart the workload for the change at a stamp. The new pods must be created after
// the margin, and the API server rounds their creation time down to seconds.
func (w *Workload) DueAt(rules *settings.Rules, stamp world.Stamp) time.Time {
	return later(stamp.Time().Add(max(rules.RestartDelay.Duration, rules.Margin()+time.Second)), w.RestartedAt.Add(minInterval))
}

// KeepsBeingUndone says whether to give up on restarting the workload for a stamp.
func (w *Workload) KeepsBeingUndone(stamp world.Stamp) bool {
	return w.undone >= maxUndone && stamp <= w.undoneFor
}

// failsAt is when the rollout fails unless it makes progress. It is zero if Kubernetes keeps the deadline itself.
func (w *Workload) failsAt() time.Time {
	if w.deadline == 0 {
		return time.Time{}
	}
	return w.progressAt.Add(w.deadline)
}

// Failed says whether its rollout has made no progress for its deadline.
func (w *Workload) Failed(now time.Time) bool {
	return !w.RolledOut && (w.pastDeadline || (w.deadline != 0 && !now.Before(w.failsAt())))
}

// Restarting says whether a restart of ours is under way, and has not failed.
func (w *Workload) Restarting(now time.Time) bool {
	restarted := w.RestartedFor != 0 && w.RestartedFor >= w.undoneFor
	return restarted && !w.RolledOut && !w.Failed(now) && w.Unrestartable == ""
}

// HasSlot says whether the workload takes one of the cluster's restart slots.
func (w *Workload) HasSlot(now time.Time) bool {
	return w.Restarting(now) && now.Before(w.progressAt.Add(longestStall))
}

// HasFreeSlot says whether a restart may begin in a namespace. rolling has the namespaces that hold a restart slot, and
// each may hold only one. A team with its previews gets another slot only while more are free than it holds. So one
// team takes half at most, and the last slot is kept for a team that has none.
func HasFreeSlot(rules *settings.Rules, rolling sets.Set[string], namespace string) bool {
	ofTeam, team := 0, tenancy.TeamOfNamespace(rules, namespace)
	for other := range rolling {
		if tenancy.TeamOfNamespace(rules, other) == team {
			ofTeam++
		}
	}
	free, half := rules.MaxConcurrentRestarts-rolling.Len(), max(rules.MaxConcurrentRestarts/2, 1)
	return !rolling.Has(namespace) && ofTeam < free && ofTeam < half
}

// Due returns the workloads of one namespace that may be restarted now, longest waiting first, and the next
// moment at which that may change. While one of them rolls, only that one may be restarted again.
func Due(rules *settings.Rules, all []LabelledWorkload, now time.Time) (due []LabelledWorkload, next time.Time) {
	busy := slices.ContainsFunc(all, func(c LabelledWorkload) bool { return c.HasSlot(now) })
	for _, c := range all {
		if !c.RolledOut {
			next = soonestAfter(now, next, c.failsAt(), c.progressAt.Add(longestStall))
		}
		stamp := c.RestartNeededFor()
		if stamp == 0 || (busy && !c.HasSlot(now)) {
			continue
		}
		if at := later(c.DueAt(rules, stamp), c.SeenRestart.Add(minInterval)); at.After(now) {
			next = soonestAfter(now, next, at)
		} else {
			due = append(due, c)
		}
	}
	slices.SortFunc(due, func(a, b LabelledWorkload) int {
		return cmp.Or(cmp.Compare(a.RestartNeededFor(), b.RestartNeededFor()), a.Compare(b.Key))
	})
	return due, next
}

// soonestAfter returns the first of the moments that is still to come, or the zero time.
func soonestAfter(now time.Time, moments ...time.Time) (first time.Time) {
	for _, moment := range moments {
		if moment.After(now) && (first.IsZero() || moment.Before(first)) {
			first = moment
		}
	}
	return first
}

// UndoneRestartAt returns when a pod was created by a restart that the workload's template no longer shows, or the zero
// time. A new leader needs it to keep minInterval between that restart and the next.
func (w *Workload) UndoneRestartAt(pod *corev1.Pod) time.Time {
	if w.undone > 0 || world.ParseStamp(pod.Annotations[v1alpha1.AnnotationRestartedFor]) <= w.RestartedFor {
		return time.Time{}
	}
	return pod.CreationTimestamp.Time
}
