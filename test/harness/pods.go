package harness

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// RunningPod creates a pod that reads a Secret, and sets its status to say that it has been running for an hour. It is for clusters
// that have no node. owner may be nil. RunningPod first waits for the namespace's default ServiceAccount.
func (c *Cluster) RunningPod(namespace, name, secret string, owner *appsv1.StatefulSet) *corev1.Pod {
	c.T.Helper()
	template := standin.Template(name, secret)
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: template.Labels}, Spec: template.Spec}
	pod.Spec.NodeName, pod.Spec.TerminationGracePeriodSeconds = standin.Name, new(int64(0))
	if owner != nil {
		pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, appsv1.SchemeGroupVersion.WithKind("StatefulSet"))}
	}
	c.AwaitPresent(ServiceAccount(namespace, "default"))
	c.Create(pod)
	started := metav1.NewTime(time.Now().Add(-time.Hour))
	pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, StartTime: &started, ContainerStatuses: []corev1.ContainerStatus{
		{Name: "app", Image: "app", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: started}}},
	}}
	c.Must(c.Client.Status().Update(c.Context(), pod))
	return pod
}

// Restarting gives a workload the label that asks for restarts, and returns it.
func Restarting[T client.Object](workload T) T {
	return Labelled(workload, v1alpha1.LabelOnRotation+"="+v1alpha1.OnRotationRestart)
}

// RestartingForAny gives a workload the label that asks for restarts whatever it reads, and returns it.
func RestartingForAny[T client.Object](workload T) T {
	return Labelled(workload, v1alpha1.LabelOnRotation+"="+v1alpha1.OnRotationRestartAny)
}

// AgeRestart moves the time of a workload's last restart a minute into the past. The controller reads that time from managedFields.
// AgeRestart changes only the object in memory, so the caller has to write it.
func AgeRestart(workload client.Object) {
	// The API server ignores an update that changes nothing but these times, so change a label too.
	Labelled(workload, "aged="+workload.GetResourceVersion())
	entries := workload.GetManagedFields()
	for _, entry := range entries {
		if entry.Manager == "allotment" {
			entry.Time.Time = entry.Time.Add(-time.Minute)
		}
	}
	workload.SetManagedFields(entries)
}
