package kube

import (
	"context"
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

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

// Workloads returns the resource of one of kinds.Workloads. Its objects are typed.
func (c *Client) Workloads(id kinds.ID) *Resource[kinds.Object] {
	of := workloadKinds[id]
	r, err := newResource(c, appsv1.SchemeGroupVersion.WithKind(of.kind), id.GroupResource().Resource, of.empty)
	// Only a faulty configuration can fail here, and New has made other resources from the same one.
	utilruntime.Must(err)
	return r
}

// Restart sets an annotation on a workload's pod template, which makes Kubernetes roll its pods. The server refuses the
// patch if the workload has changed since it was read, so two callers cannot both restart it.
func Restart(ctx context.Context, api *Resource[kinds.Object], key object.Key, uid types.UID, version, stamp string) (kinds.Object, error) {
	var patch struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Template struct {
				Metadata metav1.ObjectMeta `json:"metadata"`
			} `json:"template"`
		} `json:"spec"`
	}
	patch.Metadata.UID, patch.Metadata.ResourceVersion = uid, version
	patch.Spec.Template.Metadata.Annotations = map[string]string{v1alpha1.AnnotationRestartedFor: stamp}
	body, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	return api.RawPatch(ctx, key.Namespace, key.Name, types.MergePatchType, body)
}
