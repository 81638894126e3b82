package rotation

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

func TestWorkloadThatStaysDownWithoutARolloutFailsAtItsDeadline(t *testing.T) {
	down := ReadWorkload(&appsv1.StatefulSet{}, now)
	for _, state := range []WorkloadState{Reloads, RolledOut} {
		u := down.Evidence(cluster.Hub, WorkloadStatus{State: state}, now)
		u.Wave, u.Affected, u.HasTrial, u.Pods.Seen = 1, true, true, true
		opened := now.Add(time.Hour)
		trial, evidence := Trial{Open: 1, OpenedAt: opened}, Evidence{Workloads: []WorkloadEvidence{u}}
		early := trial.Assess(evidence, opened.Add(time.Minute))
		if len(early.Awaited) != 1 || len(early.Failed) != 0 || !early.RecheckAt.Equal(opened.Add(defaultDeadline)) {
			t.Fatalf("before the deadline, the assessment is %+v", early)
		}
		if late := trial.Assess(evidence, early.RecheckAt); len(late.Failed) != 1 || !late.ValueAtFault {
			t.Errorf("at the deadline, the assessment is %+v", late)
		}
	}
}
