package rotation

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

var now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func restarted() corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{v1alpha1.AnnotationRestartedFor: world.StampOf(now).String()}}}
}

func deployment(generation int64, replicas, updated, available int32, progress string) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Generation: generation},
		Spec:       appsv1.DeploymentSpec{Replicas: new(int32(2)), ProgressDeadlineSeconds: new(int32(3600)), Template: restarted()},
		Status: appsv1.DeploymentStatus{ObservedGeneration: 1, Replicas: replicas, UpdatedReplicas: updated, AvailableReplicas: available, Conditions: []appsv1.DeploymentCondition{
			{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue}, {Type: appsv1.DeploymentProgressing, Reason: progress, LastUpdateTime: metav1.NewTime(now), LastTransitionTime: metav1.NewTime(now)},
		}},
	}
}

func TestHowARolloutStands(t *testing.T) {
	stuck := &appsv1.StatefulSet{Spec: appsv1.StatefulSetSpec{Template: restarted()}}
	untimed := deployment(1, 2, 2, 0, "NewReplicaSetAvailable")
	untimed.Status.Conditions[1].LastUpdateTime = metav1.NewTime(now.Add(-time.Minute))
	for name, c := range map[string]struct {
		object          kinds.Object
		after           time.Duration
		rolling, failed bool
	}{
		"done":                            {deployment(1, 2, 2, 2, "NewReplicaSetAvailable"), 0, false, false},
		"done, and then it lost a pod":    {deployment(1, 2, 2, 1, "NewReplicaSetAvailable"), 0, false, false},
		"the patch is not observed":       {deployment(2, 2, 2, 2, "NewReplicaSetAvailable"), 0, true, false},
		"old pods keep it available":      {deployment(1, 4, 2, 2, "ReplicaSetUpdated"), 20 * time.Minute, true, false},
		"past its deadline":               {deployment(1, 3, 1, 2, "ProgressDeadlineExceeded"), 0, false, true},
		"the failure is an earlier one's": {deployment(2, 3, 1, 2, "ProgressDeadlineExceeded"), 0, true, false},
		"Recreate waits for the old pods": {deployment(1, 0, 0, 0, "NewReplicaSetAvailable"), 0, true, false},
		"and they never stop":             {deployment(1, 0, 0, 0, "NewReplicaSetAvailable"), time.Hour, false, true},
		"the finish is an earlier one's":  {untimed, 0, true, false},
		"and no pod turns ready":          {untimed, time.Hour, false, true},
		"a StatefulSet in time":           {stuck, 9 * time.Minute, true, false},
		"a StatefulSet after ten minutes": {stuck, 10 * time.Minute, false, true},
	} {
		w, at := ReadWorkload(c.object, now), now.Add(c.after)
		if w.Restarting(at) != c.rolling || w.Failed(at) != c.failed {
			t.Errorf("%s: rolling is %t, and failed %t", name, w.Restarting(at), w.Failed(at))
		}
	}
}

func TestDeadlineCountsFromTheLastProgress(t *testing.T) {
	var w *Workload
	for updated := range int32(5) {
		at := now.Add(time.Duration(updated) * 9 * time.Minute)
		next := ReadWorkload(&appsv1.DaemonSet{Spec: appsv1.DaemonSetSpec{Template: restarted()}, Status: appsv1.DaemonSetStatus{DesiredNumberScheduled: 9, UpdatedNumberScheduled: min(updated, 2)}}, at)
		next.Remember(w, at)
		w = next
		if w.Failed(at) != (updated == 4) {
			t.Errorf("after %s, failed is %t", at.Sub(now), w.Failed(at))
		}
	}
	if patient := ReadWorkload(deployment(1, 3, 1, 2, "ReplicaSetUpdated"), now); !patient.HasSlot(now.Add(9*time.Minute)) || patient.HasSlot(now.Add(10*time.Minute)) {
		t.Error("a rollout with an hour's deadline should keep its slot for ten minutes")
	}
}

func TestNewRolloutDoesNotHideAnOldIllness(t *testing.T) {
	failed, again, healed := ReadWorkload(deployment(1, 3, 1, 2, "ProgressDeadlineExceeded"), now), ReadWorkload(deployment(1, 3, 1, 2, "ReplicaSetUpdated"), now), ReadWorkload(deployment(1, 2, 2, 2, ""), now)
	again.Remember(failed, now)
	healed.Remember(again, now)
	if !again.UnhealthySince.Equal(now) || !healed.UnhealthySince.IsZero() {
		t.Errorf("it is unhealthy since %s, and then since %s", again.UnhealthySince, healed.UnhealthySince)
	}
}
