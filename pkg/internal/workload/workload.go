// Package workload knows Deployments, StatefulSets and DaemonSets: which copies one uses, how its rollout stands,
// and when and how it is restarted. The controller and `allotment restart` both go by it.
package workload

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// defaultDeadline is for the kinds that have no progress deadline of their own.
const defaultDeadline = 10 * time.Minute

// Workload is the part of a Deployment, StatefulSet or DaemonSet that restarts depend on. It is not changed once it is shared.
type Workload struct {
	object.Key
	UID     types.UID
	Version string
	Created time.Time
	// OnRotation is the value of the label, in lower case.
	OnRotation string
	// Uses are the Secrets and ConfigMaps that its pod template refers to.
	Uses []object.Name
	// Selector finds its pods.
	Selector string
	// Unrestartable says why it is never restarted, if it is not.
	Unrestartable string

	// RestartedFor is the stamp for which it was last restarted, and RestartedAt when that was.
	RestartedFor plan.Stamp
	RestartedAt  time.Time
	// RolledOut says that all its pods have its present template, and have been available.
	RolledOut bool
	// UnwellSince is zero while it has enough available pods.
	UnwellSince time.Time
	// hasDeadline says that Kubernetes times its rollouts, and pastDeadline that the present one has failed.
	hasDeadline, pastDeadline bool
	// sinceUnknown says that the object does not tell since when it has been unwell.
	sinceUnknown bool
}

var kindNames = map[kinds.ID]string{kinds.Deployments: "Deployment", kinds.StatefulSets: "StatefulSet", kinds.DaemonSets: "DaemonSet"}

// KindOf returns the kind that an owner reference names, or "" if that cannot be restarted.
func KindOf(name string) kinds.ID {
	for id, kind := range kindNames {
		if kind == name {
			return id
		}
	}
	return ""
}

// KindName is "Deployment", "StatefulSet" or "DaemonSet".
func (w *Workload) KindName() string { return kindNames[w.Kind] }

// String names the workload as messages do: Deployment "api".
func (w *Workload) String() string { return fmt.Sprintf("%s %q", w.KindName(), w.Name) }

// Read takes an object of kube.Client.Workloads, which was seen at the time now.
func Read(obj kinds.Object, now time.Time) *Workload {
	w := &Workload{
		Key: object.KeyOf("", obj), UID: obj.GetUID(), Version: obj.GetResourceVersion(), Created: obj.GetCreationTimestamp().Time,
		OnRotation: strings.ToLower(obj.GetLabels()[v1alpha1.LabelOnRotation]),
	}
	var selector *metav1.LabelSelector
	var template *corev1.PodTemplateSpec
	switch o := obj.(type) {
	case *appsv1.Deployment:
		w.Kind, selector, template = kinds.Deployments, o.Spec.Selector, &o.Spec.Template
		w.readDeployment(o, now)
	case *appsv1.StatefulSet:
		w.Kind, selector, template = kinds.StatefulSets, o.Spec.Selector, &o.Spec.Template
		w.readStatefulSet(o, now)
	case *appsv1.DaemonSet:
		w.Kind, selector, template = kinds.DaemonSets, o.Spec.Selector, &o.Spec.Template
		w.readDaemonSet(o, now)
	}
	w.Selector, w.RestartedFor = metav1.FormatLabelSelector(selector), plan.ParseStamp(template.Annotations[v1alpha1.AnnotationRestartedFor])
	w.Uses = slices.SortedFunc(maps.Keys(UsesOf(&template.Spec)), func(a, b object.Name) int { return a.In("").Compare(b.In("")) })
	// A restart may write only one annotation. The server notes the time of that write, and so keeps it across a kill.
	for _, entry := range obj.GetManagedFields() {
		if entry.Manager == object.FieldManager && entry.Time != nil && w.RestartedFor != 0 {
			w.RestartedAt = entry.Time.Add(time.Second) // The server has rounded it down.
		}
	}
	if w.RestartedAt.IsZero() {
		w.RestartedAt = w.RestartedFor.Time()
	}
	switch owner := metav1.GetControllerOfNoCopy(obj); {
	case obj.GetDeletionTimestamp() != nil:
		w.Unrestartable = "it is being deleted"
	case owner != nil:
		w.Unrestartable = fmt.Sprintf("it belongs to %s %q, which would undo a restart", text.Line(owner.Kind, 80), text.Line(owner.Name, 253))
	case obj.GetLabels()[v1alpha1.LabelCopy] != "":
		w.Unrestartable = "it is a copy itself"
	}
	return w
}

const (
	scaledToZero = "it is scaled to zero"
	onDelete     = "its update strategy is OnDelete, so only deleting its pods restarts it"
)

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
	// Old pods can keep a Deployment available while all the new ones crash, so none of them may be left.
	w.RolledOut = observed && status.Replicas == status.UpdatedReplicas &&
		(progressing.Reason == "NewReplicaSetAvailable" || (status.UpdatedReplicas >= replicas && status.AvailableReplicas >= replicas))
	w.hasDeadline = ptr.Deref(d.Spec.ProgressDeadlineSeconds, math.MaxInt32) != math.MaxInt32
	w.pastDeadline = observed && progressing.Reason == "ProgressDeadlineExceeded"
	switch {
	case available.Status == corev1.ConditionFalse:
		w.UnwellSince = available.LastTransitionTime.Time
	case available.Status == "":
		w.UnwellSince = w.Created
	case w.pastDeadline:
		w.UnwellSince = progressing.LastTransitionTime.Time
	// With a maxUnavailable that covers all its pods, Kubernetes calls a Deployment available that has none.
	case status.AvailableReplicas == 0 && replicas > 0:
		w.unwell(now)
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
	available := s.Status.AvailableReplicas >= replicas
	w.RolledOut = s.Status.ObservedGeneration >= s.Generation && available && s.Status.UpdatedReplicas >= replicas-kept
	if !available {
		w.unwell(now)
	}
}

func (w *Workload) readDaemonSet(d *appsv1.DaemonSet, now time.Time) {
	wanted, observed := d.Status.DesiredNumberScheduled, d.Status.ObservedGeneration >= d.Generation
	if d.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		w.Unrestartable = onDelete
	} else if wanted == 0 && observed {
		w.Unrestartable = "it runs on no node"
	}
	available := d.Status.NumberAvailable >= wanted
	w.RolledOut = observed && available && d.Status.UpdatedNumberScheduled >= wanted
	if !available {
		w.unwell(now)
	}
}

func (w *Workload) unwell(now time.Time) { w.UnwellSince, w.sinceUnknown = now, true }

// Skipped says why the controller does not restart the workload although it has the label, if it does not.
// One that reloads is not skipped, since it has asked for no restart.
func (w *Workload) Skipped() string {
	switch w.OnRotation {
	case v1alpha1.OnRotationReload:
		return ""
	case v1alpha1.OnRotationRestart:
		return w.Unrestartable
	default:
		return fmt.Sprintf("its label %s is %q, and neither restart nor reload", v1alpha1.LabelOnRotation, w.OnRotation)
	}
}

// Outlook words what the controller does for a labelled workload when a copy that it uses changes, and says whether that is enough.
func (w *Workload) Outlook(rules *settings.Rules) (words string, enough bool) {
	switch {
	case w.Skipped() != "":
		return "is not restarted: " + w.Skipped(), false
	case w.OnRotation == v1alpha1.OnRotationReload:
		return "reloads by itself", true
	case !rules.RestartWorkloads:
		return "is not restarted: the controller runs without --restart-workloads", false
	default:
		return "is restarted", true
	}
}

// Remember adds what only an earlier version of the same workload shows. earlier may be nil.
func (w *Workload) Remember(earlier *Workload) {
	if earlier == nil || earlier.UID != w.UID {
		return
	}
	// A restart that has finished stays so when the workload is scaled, or loses a pod.
	rolledOut := w.RolledOut
	w.RolledOut = rolledOut || (earlier.RolledOut && earlier.RestartedFor == w.RestartedFor && w.RestartedFor != 0)
	// A new rollout clears a Deployment's failure, but makes it well only once it has finished.
	stillUnwell := !w.UnwellSince.IsZero() || !rolledOut
	if !earlier.UnwellSince.IsZero() && stillUnwell && (w.sinceUnknown || w.UnwellSince.IsZero() || earlier.UnwellSince.Before(w.UnwellSince)) {
		w.UnwellSince = earlier.UnwellSince
	}
}

// StandsAs says whether another version of the workload uses the same objects, is as far with the same restart,
// is as healthy, and is as open to restarts.
func (w *Workload) StandsAs(other *Workload) bool {
	return w.UID == other.UID && slices.Equal(w.Uses, other.Uses) && w.RestartedFor == other.RestartedFor &&
		w.RolledOut == other.RolledOut && w.pastDeadline == other.pastDeadline && w.UnwellSince.IsZero() == other.UnwellSince.IsZero() &&
		w.OnRotation == other.OnRotation && w.Unrestartable == other.Unrestartable
}

// Size is about how many bytes the workload takes in memory.
func (w *Workload) Size() int {
	size := 384 + len(w.Name) + len(w.Selector) + len(w.Unrestartable)
	for _, use := range w.Uses {
		size += 32 + len(use.Name)
	}
	return size
}
