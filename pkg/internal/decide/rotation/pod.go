package rotation

import (
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// UnfinishedPods is the field selector for the pods that may have a running container.
const UnfinishedPods = "status.phase!=Succeeded,status.phase!=Failed"

// startedBefore says whether a container of a pod has certainly started before a moment. The kubelet's times are
// rounded down to seconds.
func startedBefore(pod *corev1.Pod, moment time.Time) bool {
	before := func(t *metav1.Time) bool { return !t.IsZero() && !t.Add(time.Second).After(moment) }
	return slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses), func(c corev1.ContainerStatus) bool {
		runsSince := c.State.Running != nil && before(&c.State.Running.StartedAt)
		ranSince := c.State.Terminated != nil && before(&c.State.Terminated.StartedAt)
		ranEarlier := c.RestartCount > 0 && before(pod.Status.StartTime)
		return runsSince || ranSince || ranEarlier
	})
}

// startsAfter says whether a pod certainly reads nothing before a moment that has passed. It goes by the API server's
// clock and not by the node's, which may be wrong.
func startsAfter(pod *corev1.Pod, moment time.Time) bool {
	return pod.Spec.NodeName == "" || !pod.CreationTimestamp.Time.Before(moment)
}

// mayHaveRead says whether a pod may hold anything of an object. Variables are read as a container starts, but a
// volume is filled before the images are pulled.
func mayHaveRead(pod *corev1.Pod, use Use) bool {
	started := slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses), func(c corev1.ContainerStatus) bool {
		return c.State.Running != nil || c.State.Terminated != nil || c.RestartCount > 0
	})
	return started || (!use.Variable && pod.Spec.NodeName != "")
}

// isReady is false for the pods of a node that has gone silent, whose volumes nobody refreshes.
func isReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// OwnerOf returns the kind and name of what a pod belongs to, or "Pod" and its own name.
func OwnerOf(pod *corev1.Pod) (kind, name string) {
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil {
		return "Pod", pod.Name
	}
	// A ReplicaSet has the name of its owner and a hash, which is also in a label.
	for label, kind := range map[string]string{appsv1.DefaultDeploymentUniqueLabelKey: "Deployment", "rollouts-pod-template-hash": "Rollout"} {
		if name, found := strings.CutSuffix(owner.Name, "-"+pod.Labels[label]); found && owner.Kind == "ReplicaSet" {
			return kind, name
		}
	}
	// Other projects have kinds that are named like Kubernetes' own.
	if group, _, _ := strings.Cut(owner.APIVersion, "/"); KindOf(owner.Kind) != "" && group != appsv1.GroupName {
		return owner.Kind + "." + group, owner.Name
	}
	return owner.Kind, owner.Name
}
