package rotation

import (
	"fmt"
	"math"
	"regexp"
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

// Workload is the part of a Deployment, StatefulSet or DaemonSet that restarts depend on. It is not changed once it is shared.
type Workload struct {
	object.Key
	UID     types.UID
	Version string
	Created time.Time
	// OnRotation is the value of the label, in lower case.
	OnRotation string
	// Uses are the Secrets and ConfigMaps that its pod template refers to.
	Uses []Use
	// Claims are patterns for the names of its pods' PersistentVolumeClaims.
	Claims []string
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
	// deadline is how long its rollout may go without progress. It is zero while Kubernetes times that, and
	// pastDeadline then says that the rollout has failed.
	deadline     time.Duration
	pastDeadline bool
	// progressAt is when its rollout was last seen to move on, which is when one more pod had the new template.
	progressAt         time.Time
	generation         int64
	updated, available int32
	// refusal is Kubernetes' reason why it cannot create a pod.
	refusal string
	// lostAt is when it last became unwell by losing a pod, with no rollout or scaling under way.
	lostAt time.Time
	// undone counts how often the restart for undoneFor has been taken off the template again.
	undone    int
	undoneFor plan.Stamp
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

// ReadWorkload takes an object of kube.Client.Workloads, which was seen at the time now.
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
		w.readDeployment(o, now)
	case *appsv1.StatefulSet:
		w.Kind, selector, template = kinds.StatefulSets, o.Spec.Selector, &o.Spec.Template
		w.readStatefulSet(o, now)
	case *appsv1.DaemonSet:
		w.Kind, selector, template = kinds.DaemonSets, o.Spec.Selector, &o.Spec.Template
		w.readDaemonSet(o, now)
	}
	w.Selector, w.RestartedFor = metav1.FormatLabelSelector(selector), plan.ParseStamp(template.Annotations[v1alpha1.AnnotationRestartedFor])
	w.Uses, w.Claims = UsesOf(&template.Spec), append(w.Claims, ClaimsOf(w.Name+"-*", &template.Spec)...)
	for i := range w.Uses {
		w.Uses[i].Needs = nil // Those are read from the pods.
	}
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

// podName is in Kubernetes' message about a pod that was refused. It differs from try to try.
var podName = regexp.MustCompile(`^pods "[^"]*"`)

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
	// Old pods can keep a Deployment available while all the new ones crash, so none of them may be left. While Recreate
	// waits for the old pods to stop, all counts are zero, and the reason is still that of the last rollout.
	finished := progressing.Reason == "NewReplicaSetAvailable"
	w.updated, w.available = status.UpdatedReplicas, status.AvailableReplicas
	w.RolledOut = observed && status.Replicas == w.updated && w.updated >= replicas && (finished || w.available >= replicas)
	// Kubernetes does not time a rollout that it takes for finished.
	if seconds := ptr.Deref(d.Spec.ProgressDeadlineSeconds, math.MaxInt32); seconds != math.MaxInt32 && finished {
		w.deadline = time.Duration(seconds) * time.Second
	} else if seconds != math.MaxInt32 {
		w.deadline = 0
	}
	if failure := conditions[appsv1.DeploymentReplicaFailure]; failure.Status == corev1.ConditionTrue {
		w.refusal = text.Line(podName.ReplaceAllString(failure.Message, "a pod"), 300)
	}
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
	for _, claim := range s.Spec.VolumeClaimTemplates {
		w.Claims = append(w.Claims, claim.Name+"-"+s.Name+"-[0-9]*")
	}
	w.updated, w.available = s.Status.UpdatedReplicas, s.Status.AvailableReplicas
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
	w.updated, w.available = d.Status.UpdatedNumberScheduled, d.Status.NumberAvailable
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
func (w *Workload) Remember(earlier *Workload, now time.Time) {
	if earlier == nil || earlier.UID != w.UID {
		return
	}
	w.rememberRestart(earlier)
	if w.generation == earlier.generation && w.updated <= earlier.updated && !earlier.RolledOut {
		w.progressAt = earlier.progressAt
	}
	lostPod := earlier.RolledOut && w.generation == earlier.generation && w.available < earlier.available && !w.UnwellSince.IsZero()
	if w.lostAt = earlier.lostAt; lostPod {
		w.lostAt = now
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

// UnwellBeforeRestarts says that the workload is unwell, and that no restart of ours has made it so.
func (w *Workload) UnwellBeforeRestarts() bool {
	return !w.UnwellSince.IsZero() && (w.RestartedFor == 0 || w.UnwellSince.Before(w.RestartedFor.Time()))
}

// Refers says whether the workload's template refers to an object.
func (w *Workload) Refers(name object.Name) bool {
	return slices.ContainsFunc(w.Uses, func(use Use) bool { return use.Name == name })
}

// StandsAs says whether another version of the workload has the same spec, is as far with the same restart,
// is as healthy, and is as open to restarts.
func (w *Workload) StandsAs(other *Workload) bool {
	return w.UID == other.UID && w.generation == other.generation && w.lostAt.Equal(other.lostAt) && w.refusal == other.refusal && w.RestartedFor == other.RestartedFor &&
		w.RolledOut == other.RolledOut && w.pastDeadline == other.pastDeadline && w.UnwellSince.IsZero() == other.UnwellSince.IsZero() &&
		w.OnRotation == other.OnRotation && w.Unrestartable == other.Unrestartable
}

// Size is about how many bytes the workload takes in memory.
func (w *Workload) Size() int {
	size := 400 + len(w.Name) + len(w.Selector) + len(w.Unrestartable) + len(w.refusal)
	for _, use := range w.Uses {
		size += 88 + len(use.Name.Name)
		for _, key := range use.Keys {
			size += 16 + len(key)
		}
	}
	for _, claim := range w.Claims {
		size += 16 + len(claim)
	}
	return size
}
