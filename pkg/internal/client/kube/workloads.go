package kube

import (
	"context"
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

var workloadKinds = map[kinds.ID]struct {
	kind  string
	empty func() kinds.Object
}{
	kinds.Deployments:  {"Deployment", func() kinds.Object { return &appsv1.Deployment{} }},
	kinds.StatefulSets: {"StatefulSet", func() kinds.Object { return &appsv1.StatefulSet{} }},
	kinds.DaemonSets:   {"DaemonSet", func() kinds.Object { return &appsv1.DaemonSet{} }},
}

// APIVersionOf returns the group and version of a kind of workload.
func APIVersionOf(id kinds.ID) string {
	if id == kinds.Rollouts {
		return kinds.Rollout.GVK.GroupVersion().String()
	}
	return appsv1.SchemeGroupVersion.String()
}

// ServesRollouts says whether the cluster has the CRD of Argo Rollouts. Asking needs no right.
func (c *Client) ServesRollouts(ctx context.Context) (bool, error) {
	var served metav1.APIResourceList
	err := send(ctx, c.discovery.RESTClient().Get().AbsPath("/apis", kinds.Rollout.GVK.GroupVersion().String())).Into(&served)
	// Argo CD has the same API group, so the group alone says nothing.
	return slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == kinds.Rollout.Resource().Resource }), client.IgnoreNotFound(err)
}

// Workloads returns the resource of a kind of workload. Its objects are typed, unless they are Rollouts.
func (c *Client) Workloads(id kinds.ID) *Resource[kinds.Object] {
	if id == kinds.Rollouts {
		return c.For(kinds.Rollout)
	}
	of := workloadKinds[id]
	r, err := newResource(c, appsv1.SchemeGroupVersion.WithKind(of.kind), id.GroupResource().Resource, of.empty)
	// Only a faulty configuration can fail here, and New has made other resources from the same one.
	utilruntime.Must(err)
	return r
}

// Restart has a workload replace its pods, and notes the change that this is for. The server refuses the patch if the
// workload has changed since it was read, so two callers cannot both restart it.
func Restart(ctx context.Context, api *Resource[kinds.Object], key object.Key, uid types.UID, version, stamp string) (kinds.Object, error) {
	type template struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
	}
	var patch struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Template  *template    `json:"template,omitempty"`
			RestartAt *metav1.Time `json:"restartAt,omitempty"`
		} `json:"spec"`
	}
	patch.Metadata.UID, patch.Metadata.ResourceVersion = uid, version
	annotations := map[string]string{v1alpha1.AnnotationRestartedFor: stamp}
	if key.Kind == kinds.Rollouts {
		// Any change of a Rollout's template would start a canary.
		patch.Metadata.Annotations, patch.Spec.RestartAt = annotations, new(metav1.Now())
	} else {
		patch.Spec.Template = &template{metav1.ObjectMeta{Annotations: annotations}}
	}
	body, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	return api.RawPatch(ctx, key.Namespace, key.Name, types.MergePatchType, body)
}
