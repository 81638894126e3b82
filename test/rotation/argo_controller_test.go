package rotation_test

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"sync/atomic"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// argoController imitates what Argo Rollouts does for a restart. Each Rollout has one ReplicaSet. A pod that is older
// than spec.restartAt is evicted once all are available, and status.restartedAt is set with the last eviction.
type argoController struct {
	client.Client
	// updating makes it report an update, which cancels a restart that is under way without evicting anything.
	updating atomic.Bool
	// cancelNext has the next restart reported as done in that way.
	cancelNext atomic.Bool
}

func startArgo(c podCluster) *argoController {
	c.T.Helper()
	c.InstallRollouts()
	argo := &argoController{Client: c.Client}
	go wait.UntilWithContext(c.T.Context(), func(ctx context.Context) {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(schema.GroupVersionKind{Group: "argoproj.io", Version: "v1alpha1", Kind: "RolloutList"})
		_ = argo.List(ctx, list) // Whatever fails is tried again in the next round.
		for i := range list.Items {
			_ = argo.sync(ctx, &list.Items[i])
		}
	}, 200*time.Millisecond)
	return argo
}

func (a *argoController) sync(ctx context.Context, obj *unstructured.Unstructured) error {
	var rollout struct {
		Spec struct {
			appsv1.DeploymentSpec `json:",inline"`
			WorkloadRef           corev1.LocalObjectReference `json:"workloadRef"`
			RestartAt             metav1.Time                 `json:"restartAt"`
		} `json:"spec"`
		Status struct {
			RestartedAt metav1.Time `json:"restartedAt"`
		} `json:"status"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &rollout); err != nil {
		return err
	}
	spec := rollout.Spec
	if spec.WorkloadRef.Name != "" {
		var referred appsv1.Deployment
		if err := a.Get(ctx, client.ObjectKey{Namespace: obj.GetNamespace(), Name: spec.WorkloadRef.Name}, &referred); err != nil {
			return err
		}
		spec.Selector, spec.Template = referred.Spec.Selector, referred.Spec.Template
	}
	set, err := a.replicaSet(ctx, obj, spec.DeploymentSpec)
	if err != nil {
		return err
	}
	restartedAt := rollout.Status.RestartedAt
	if !spec.RestartAt.Equal(&restartedAt) && (a.cancelNext.Swap(false) || a.evictNext(ctx, set, spec.RestartAt)) {
		restartedAt = spec.RestartAt
	}
	status, err := json.Marshal(map[string]map[string]any{"status": {
		"observedGeneration": strconv.FormatInt(obj.GetGeneration(), 10), "availableReplicas": set.Status.AvailableReplicas, "restartedAt": restartedAt,
		"stableRS": "stable", "currentPodHash": map[bool]string{false: "stable", true: "canary"}[a.updating.Load()],
	}})
	return cmp.Or(err, a.Status().Patch(ctx, obj, client.RawPatch(types.MergePatchType, status)))
}

func (a *argoController) replicaSet(ctx context.Context, owner client.Object, spec appsv1.DeploymentSpec) (*appsv1.ReplicaSet, error) {
	const hashLabel = "rollouts-pod-template-hash"
	spec.Template.Labels[hashLabel], spec.Selector.MatchLabels[hashLabel] = "stable", "stable"
	set := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: owner.GetNamespace(), Name: owner.GetName() + "-stable",
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GetObjectKind().GroupVersionKind())},
		},
		Spec: appsv1.ReplicaSetSpec{Replicas: spec.Replicas, Selector: spec.Selector, Template: spec.Template},
	}
	if err := a.Get(ctx, client.ObjectKeyFromObject(set), set); !apierrors.IsNotFound(err) {
		return set, err
	}
	return set, a.Create(ctx, set)
}

// evictNext says whether no old pod is left to evict.
func (a *argoController) evictNext(ctx context.Context, set *appsv1.ReplicaSet, restartAt metav1.Time) bool {
	var pods corev1.PodList
	if a.List(ctx, &pods, client.InNamespace(set.Namespace), client.MatchingLabels(set.Spec.Selector.MatchLabels)) != nil {
		return false
	}
	var old []*corev1.Pod
	var ready int32
	for i := range pods.Items {
		pod := &pods.Items[i]
		if pod.CreationTimestamp.Before(&restartAt) {
			old = append(old, pod)
		}
		if pod.DeletionTimestamp == nil && len(pod.Status.ContainerStatuses) > 0 && pod.Status.ContainerStatuses[0].Ready {
			ready++
		}
	}
	if len(old) > 0 && ready >= *set.Spec.Replicas && a.Delete(ctx, old[0]) == nil {
		old = old[1:]
	}
	return len(old) == 0
}
