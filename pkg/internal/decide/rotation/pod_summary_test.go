package rotation

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestWhichExitsCountAgainstTheNewContent(t *testing.T) {
	at := func(seconds int) metav1.Time { return metav1.NewTime(now.Add(time.Duration(seconds) * time.Second)) }
	ran := func(from, to int, code int32) corev1.ContainerState {
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{StartedAt: at(from), FinishedAt: at(to), ExitCode: code}}
	}
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: at(20)}}
	for name, c := range map[string]struct {
		created               int
		status                corev1.ContainerStatus
		init, reloads, counts bool
	}{
		"it runs":                            {status: corev1.ContainerStatus{State: running}},
		"it has just exited":                 {status: corev1.ContainerStatus{State: ran(1, 12, 1)}, counts: true},
		"it has exited without an error":     {status: corev1.ContainerStatus{State: ran(1, 12, 0)}, counts: true},
		"it runs again":                      {status: corev1.ContainerStatus{State: running, LastTerminationState: ran(1, 12, 1), RestartCount: 1}, counts: true},
		"the kubelet has forgotten how":      {status: corev1.ContainerStatus{State: running, RestartCount: 1}, counts: true},
		"it had the earlier content":         {created: -60, status: corev1.ContainerStatus{State: ran(-1, 12, 1)}},
		"it reloads":                         {created: -60, status: corev1.ContainerStatus{State: ran(-60, 12, 1)}, reloads: true, counts: true},
		"an old pod has read the new one":    {created: -60, status: corev1.ContainerStatus{State: ran(1, 12, 1)}, counts: true},
		"an init container has done its job": {status: corev1.ContainerStatus{State: ran(1, 2, 0)}, init: true},
		"an init container has failed":       {status: corev1.ContainerStatus{State: ran(1, 2, 1)}, init: true, counts: true},
	} {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: at(c.created)}}
		if c.init {
			pod.Status.InitContainerStatuses = []corev1.ContainerStatus{c.status}
		} else {
			pod.Status.ContainerStatuses = []corev1.ContainerStatus{c.status}
		}
		var pods PodSummary
		pods.Add(pod, PodVerdict{}, now, c.reloads)
		if pods.ExitedAt.IsZero() == c.counts {
			t.Errorf("%s: got %+v", name, pods)
		}
	}
}
