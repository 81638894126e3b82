package rotation

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// An Argo Rollout is restarted through spec.restartAt, because a change of its template would start a canary. Argo then
// evicts the pods that are older than that time, a few at a time, whether or not the Rollout is paused. It copies the
// time to status.restartedAt as it evicts the last one.

// rollout has the fields of an Argo Rollout that we read.
type rollout struct {
	Spec struct {
		Replicas    *int32                 `json:"replicas"`
		Selector    *metav1.LabelSelector  `json:"selector"`
		Template    corev1.PodTemplateSpec `json:"template"`
		WorkloadRef *struct {
			Kind string `json:"kind"`
			Name string `json:"name"`
		} `json:"workloadRef"`
		RestartAt               metav1.Time `json:"restartAt"`
		ProgressDeadlineSeconds int32       `json:"progressDeadlineSeconds"`
	} `json:"spec"`
	Status struct {
		// ObservedGeneration is a number, written as a string.
		ObservedGeneration string             `json:"observedGeneration"`
		AvailableReplicas  int32              `json:"availableReplicas"`
		RestartedAt        metav1.Time        `json:"restartedAt"`
		CurrentPodHash     string             `json:"currentPodHash"`
		StableRS           string             `json:"stableRS"`
		Conditions         []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

// countsLag is how long after the end of a restart the loss of a pod is still put down to that restart. Argo reports
// the end with counts from before its last eviction.
const countsLag = 10 * time.Second

// argoRestart is what only a Rollout has to say about its restart.
type argoRestart struct {
	// restartAt and restartedAt are the fields of those names.
	restartAt, restartedAt time.Time
	// endSeenAt is when we saw restartedAt change.
	endSeenAt time.Time
	// mayBeCancelled says that the restart was reported as done during an update. Argo reports that too when an update
	// cancels a restart, and the stable pods then stay as they are. So only the pods can tell.
	mayBeCancelled bool
	// templateFrom is the Deployment that spec.workloadRef names.
	templateFrom string
}

// TemplateFrom returns the Deployment from which a Rollout takes its pod template, or "". The caller must pass that
// Deployment's template to ReadTemplate.
func (w *Workload) TemplateFrom() string {
	if w.argo == nil {
		return ""
	}
	return w.argo.templateFrom
}

func (w *Workload) readRollout(obj *unstructured.Unstructured, now time.Time) (*metav1.LabelSelector, *corev1.PodTemplateSpec) {
	var r rollout
	w.argo = &argoRestart{}
	// Argo's CRD leaves parts of the template unchecked.
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &r); err != nil {
		w.Unrestartable = "its spec is not valid: " + text.OneLine(err.Error(), 200)
		return nil, &corev1.PodTemplateSpec{}
	}
	replicas, status := ptr.Deref(r.Spec.Replicas, 1), r.Status
	w.argo.restartAt, w.argo.restartedAt = r.Spec.RestartAt.Time, status.RestartedAt.Time
	// The annotation says which change a restart was for, but means nothing once spec.restartAt has been taken back.
	if stamp := world.ParseStamp(obj.GetAnnotations()[v1alpha1.AnnotationRestartedFor]); !w.argo.restartAt.Before(stamp.Time()) {
		w.readRestart(obj, obj.GetAnnotations())
	}
	evicted := !w.argo.restartedAt.Before(w.RestartedFor.Time())
	anotherIsDue := w.argo.restartAt.After(w.argo.restartedAt) && !w.argo.restartAt.After(now)
	w.argo.mayBeCancelled = w.RestartedFor != 0 && w.argo.restartedAt.Equal(w.argo.restartAt) && status.CurrentPodHash != status.StableRS

	// A restart leaves the count of updated pods alone, so each pod that is available again counts as progress.
	w.updated, w.available = status.AvailableReplicas, status.AvailableReplicas
	observed := status.ObservedGeneration == strconv.FormatInt(obj.GetGeneration(), 10)
	w.RolledOut = observed && evicted && !anotherIsDue && w.available >= replicas
	if w.available < replicas {
		w.markUnhealthy(now)
	}
	// Argo's own deadline does not run during a pause, or while a disruption budget refuses an eviction.
	w.deadline = cmp.Or(time.Duration(r.Spec.ProgressDeadlineSeconds)*time.Second, defaultDeadline)
	if failure := meta.FindStatusCondition(status.Conditions, "ReplicaFailure"); failure != nil && failure.Status == metav1.ConditionTrue {
		w.refusal = describeRefusal(failure.Message)
	}

	switch ref := r.Spec.WorkloadRef; {
	case ref != nil && ref.Kind != "Deployment":
		w.Unrestartable = fmt.Sprintf("its workloadRef names a %s, and only a Deployment's template is read", text.OneLine(ref.Kind, 80))
	case ref != nil:
		w.argo.templateFrom = ref.Name
	}
	switch {
	case meta.IsStatusConditionTrue(status.Conditions, "InvalidSpec"):
		w.Unrestartable = "Argo Rollouts finds its spec invalid, and would not act on a restart"
	case replicas == 0:
		w.Unrestartable = scaledToZero
	}
	return r.Spec.Selector, &r.Spec.Template
}

// remember carries over what the previous version showed. It says whether pods may still be going because of a restart,
// although that version said that the rollout had finished. a is nil for the other kinds.
func (a *argoRestart) remember(earlier *argoRestart, now time.Time) (podsStillGo bool) {
	if a == nil {
		return false
	}
	sameRestart := a.restartAt.Equal(earlier.restartAt)
	a.mayBeCancelled = a.mayBeCancelled || (sameRestart && earlier.mayBeCancelled)
	a.endSeenAt = earlier.endSeenAt
	if !a.restartedAt.Equal(earlier.restartedAt) {
		a.endSeenAt = now
	}
	return !sameRestart || now.Before(a.endSeenAt.Add(countsLag))
}

func (a *argoRestart) sameAs(other *argoRestart) bool {
	// The template of a workloadRef can change while the Rollout's generation stays.
	return a == nil || other == nil || (a.mayBeCancelled == other.mayBeCancelled && a.templateFrom == "")
}
