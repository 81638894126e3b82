package rotation

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// This file knows what the spec and status of Kubernetes' own kinds of workload mean. workload_argo.go has the Rollout.

// ReadWorkload reads a Deployment, StatefulSet, DaemonSet or Rollout, which was seen at the time now.
func ReadWorkload(obj kinds.Object, now time.Time) *Workload {
	w := &Workload{
		Key: object.KeyOf("", obj), UID: obj.GetUID(), Version: obj.GetResourceVersion(), Created: obj.GetCreationTimestamp().Time,
		OnRotation: strings.ToLower(obj.GetLabels()[v1alpha1.LabelOnRotation]),
		deadline:   defaultDeadline, progressAt: now, generation: obj.GetGeneration(),
	}
	var selector *metav1.LabelSelector
	var template *corev1.PodTemplateSpec
	switch o := obj.(type) {
	case *appsv1.Deployment:
		w.Kind, selector, template = kinds.Deployments, o.Spec.Selector, &o.Spec.Template
		w.readRestart(o, template.Annotations)
		w.readDeployment(o, now)
	case *appsv1.StatefulSet:
		w.Kind, selector, template = kinds.StatefulSets, o.Spec.Selector, &o.Spec.Template
		w.readRestart(o, template.Annotations)
		w.readStatefulSet(o, now)
	case *appsv1.DaemonSet:
		w.Kind, selector, template = kinds.DaemonSets, o.Spec.Selector, &o.Spec.Template
		w.readRestart(o, template.Annotations)
		w.readDaemonSet(o, now)
	case *unstructured.Unstructured:
		w.Kind = kinds.Rollouts
		selector, template = w.readRollout(o, now)
	}
	w.ReadTemplate(selector, template)
	w.readIgnored(obj.GetAnnotations()[v1alpha1.AnnotationIgnoreChanges])
	switch owner := metav1.GetControllerOfNoCopy(obj); {
	case obj.GetDeletionTimestamp() != nil:
		w.Unrestartable = "it is being deleted"
	case owner != nil:
		w.Unrestartable = fmt.Sprintf("it belongs to %s %q, which would undo a restart", text.OneLine(owner.Kind, 80), text.OneLine(owner.Name, 253))
	case obj.GetLabels()[v1alpha1.LabelCopy] != "":
		w.Unrestartable = "it is a copy itself"
	}
	return w
}

// ReadTemplate fills in what the workload's pods refer to, and their selector unless that is known.
func (w *Workload) ReadTemplate(selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) {
	if w.Selector == "" && selector != nil {
		w.Selector = metav1.FormatLabelSelector(selector)
	}
	w.Uses, w.Needs = UsesOf(&template.Spec), NeedsOf(&template.Spec)
	w.Claims = append(w.Claims, ClaimsOf(w.Name+"-*", &template.Spec)...)
	for i := range w.Uses {
		w.Uses[i].Needs = nil // Those are read from the pods.
	}
}

func (w *Workload) readRestart(obj metav1.Object, annotations map[string]string) {
	w.RestartedFor = world.ParseStamp(annotations[v1alpha1.AnnotationRestartedFor])
	w.RestartedAt = w.RestartedFor.Time()
	// A restart may write only one annotation. The server notes the time of that write, and so keeps it across a kill.
	for _, entry := range obj.GetManagedFields() {
		if entry.Manager == object.FieldManager && entry.Time != nil && w.RestartedFor != 0 {
			w.RestartedAt = entry.Time.Add(time.Second) // The server has rounded it down.
		}
	}
}

const (
	scaledToZero = "it is scaled to zero"
	onDelete     = "its update strategy is OnDelete, so only deleting its pods restarts it"
)

// podName is in Kubernetes' message about a pod that was refused. It differs from try to try.
var podName = regexp.MustCompile(`^pods "[^"]*"`)

func describeRefusal(message string) string {
	return text.OneLine(podName.ReplaceAllString(message, "a pod"), 300)
}

func (w *Workload) readDeployment(d *appsv1.Deployment, now time.Time) {
	replicas, status := ptr.Deref(d.Spec.Replicas, 1), d.Status
	if d.Spec.Paused {
		w.Unrestartable = "it is paused"
	} else if replicas == 0 {
		w.Unrestartable = scaledToZero
	}
	conditions := map[appsv1.DeploymentConditionType]appsv1.DeploymentCondition{}
	for _, c := range status.Conditions {
		conditions[c.Type] = c
	}
	progressing, available := conditions[appsv1.DeploymentProgressing], conditions[appsv1.DeploymentAvailable]
	observed := status.ObservedGeneration >= d.Generation
	// With the strategy Recreate, the reason is still that of the last rollout while the old pods stop. It even stays so
	// for good if Kubernetes' write that notes the new rollout meets a conflict. So we believe it only if it was written
	// after our restart.
	finished := progressing.Reason == "NewReplicaSetAvailable"
	finishedRestart := finished && (w.RestartedFor == 0 || !progressing.LastUpdateTime.Add(time.Second).Before(w.RestartedAt))
	w.updated, w.available = status.UpdatedReplicas, status.AvailableReplicas
	// Old pods can keep a Deployment available while all the new ones crash, so none of them may be left.
	allUpdated := observed && status.Replicas == w.updated && w.updated >= replicas
	w.RolledOut = allUpdated && (finishedRestart || w.available >= replicas)
	// Kubernetes keeps the progress deadline itself, but not for a rollout that it takes for finished. MaxInt32 means no
	// deadline.
	if seconds := ptr.Deref(d.Spec.ProgressDeadlineSeconds, math.MaxInt32); seconds != math.MaxInt32 {
		w.deadline = 0
		if finished {
			w.deadline = time.Duration(seconds) * time.Second
		}
	}
	if failure := conditions[appsv1.DeploymentReplicaFailure]; failure.Status == corev1.ConditionTrue {
		w.refusal = describeRefusal(failure.Message)
	}
	w.pastDeadline = observed && progressing.Reason == "ProgressDeadlineExceeded"
	switch {
	case available.Status == corev1.ConditionFalse:
		w.UnhealthySince = available.LastTransitionTime.Time
	case available.Status == "":
		w.UnhealthySince = w.Created
	case w.pastDeadline:
		w.UnhealthySince = progressing.LastTransitionTime.Time
	// With a maxUnavailable that covers all its pods, Kubernetes calls a Deployment available that has none.
	case status.AvailableReplicas == 0 && replicas > 0:
		w.markUnhealthy(now)
	}
}

func (w *Workload) readStatefulSet(s *appsv1.StatefulSet, now time.Time) {
	replicas, kept := ptr.Deref(s.Spec.Replicas, 1), int32(0)
	if rolling := s.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
		kept = ptr.Deref(rolling.Partition, 0)
	}
	switch {
	case s.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType:
		w.Unrestartable = onDelete
	case replicas == 0:
		w.Unrestartable = scaledToZero
	case kept >= replicas:
		w.Unrestartable = "its partition keeps every pod as it is"
	}
	for _, claim := range s.Spec.VolumeClaimTemplates {
		w.Claims = append(w.Claims, claim.Name+"-"+s.Name+"-[0-9]*")
	}
	w.updated, w.available = s.Status.UpdatedReplicas, s.Status.AvailableReplicas
	available := s.Status.AvailableReplicas >= replicas
	w.RolledOut = s.Status.ObservedGeneration >= s.Generation && available && s.Status.UpdatedReplicas >= replicas-kept
	if !available {
		w.markUnhealthy(now)
	}
}

func (w *Workload) readDaemonSet(d *appsv1.DaemonSet, now time.Time) {
	wanted, observed := d.Status.DesiredNumberScheduled, d.Status.ObservedGeneration >= d.Generation
	if d.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		w.Unrestartable = onDelete
	} else if wanted == 0 && observed {
		w.Unrestartable = "it runs on no node"
	}
	w.updated, w.available = d.Status.UpdatedNumberScheduled, d.Status.NumberAvailable
	available := d.Status.NumberAvailable >= wanted
	w.RolledOut = observed && available && d.Status.UpdatedNumberScheduled >= wanted
	if !available {
		w.markUnhealthy(now)
	}
}

func (w *Workload) markUnhealthy(now time.Time) { w.UnhealthySince, w.sinceUnknown = now, true }
