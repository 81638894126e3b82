package restart

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// newTrial starts at the first wave that has a target.
func newTrial(targets []*target) *rotation.Trial {
	trial := &rotation.Trial{}
	first := slices.MinFunc(targets, func(a, b *target) int { return cmp.Compare(a.wave, b.wave) })
	trial.OpenUpTo(first.wave, nil, time.Now())
	for _, t := range targets {
		if t.excused {
			trial.Excused = append(trial.Excused, t.describe(time.Now()).WorkloadID)
		}
	}
	return trial
}

func evidence(targets []*target, soak time.Duration, now time.Time) rotation.Evidence {
	e := rotation.Evidence{Soak: soak}
	for _, t := range targets {
		e.Workloads = append(e.Workloads, t.describe(now))
	}
	return e
}

// describe returns the same evidence as the controller has of a labelled workload. A workload becomes a target only once
// its copy has the new value.
func (t *target) describe(now time.Time) rotation.WorkloadEvidence {
	status := t.StatusFor(t.stamp, now)
	if t.patched && status.State == rotation.Waiting {
		status = t.Rollout(now) // Argo may have cancelled the restart, which only a later run can tell.
	}
	u := t.Evidence(t.cluster, status, now)
	u.Wave, u.Affected, u.HasTrial, u.Pods = t.wave, true, true, t.pods
	return u
}

// finished says that there is nothing more to wait for.
func (t *target) finished(now time.Time) bool {
	return t.Unrestartable != "" || (t.begun() && (t.excused || (!t.Restarting(now) && t.pods.Seen)))
}

// readPods assumes that each pod has the new value. The verdict is used only once the rollout has replaced all pods,
// and is then right.
func (t *target) readPods(ctx context.Context, margin time.Duration) error {
	t.pods = rotation.PodSummary{Seen: true}
	t.podsAt = time.Now()
	return usage.EachPod(ctx, t.client, t.Workload, func(pod *corev1.Pod) {
		t.pods.Add(pod, rotation.PodVerdict{Value: rotation.Current}, t.stamp.Time().Add(margin), false)
	})
}

func failure(found rotation.Assessment) error {
	remedy := "see to that cause"
	if found.ValueAtFault {
		remedy = "see to it, or revert the source"
	}
	return fmt.Errorf("no more workloads were restarted. %s; %s", rotation.DescribeFirst(found.Failed), remedy)
}
