package kube

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Patch is a JSON merge patch for objects that are not cached whole. A nil
// field is left alone; an empty list clears it.
type Patch struct {
	Metadata         MetadataPatch                 `json:"metadata"`
	Spec             *TenantPatch                  `json:"spec,omitzero"`
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitzero"`
}

// MetadataPatch carries the UID and version that were judged; the server refuses it for any other.
type MetadataPatch struct {
	UID         types.UID               `json:"uid"`
	Version     string                  `json:"resourceVersion"`
	Labels      map[string]*string      `json:"labels,omitempty"`
	Annotations map[string]*string      `json:"annotations,omitempty"`
	Owners      []metav1.OwnerReference `json:"ownerReferences,omitzero"`
	Finalizers  []string                `json:"finalizers,omitzero"`
}

// TenantPatch sets both fields; nil removes one.
type TenantPatch struct {
	Roles          v1alpha1.Roles           `json:"roles"`
	DeletionPolicy *v1alpha1.DeletionPolicy `json:"deletionPolicy"`
}

// PatchFor starts a patch for this version of an object.
func PatchFor(uid types.UID, version string) Patch {
	return Patch{Metadata: MetadataPatch{UID: uid, Version: version}}
}

// ReleasePatch takes our marks off a copy that is retained.
func ReleasePatch(rules *plan.Rules, have *plan.Object) Patch {
	want, patch := rules.Released(have), PatchFor(have.UID, have.Version)
	patch.Metadata.Labels, patch.Metadata.Annotations = Changes(have.Labels, want.Labels), Changes(have.Annotations, want.Annotations)
	patch.Metadata.Annotations[v1alpha1.AnnotationID] = nil // An Object's annotations leave it out.
	return patch
}

// Changes returns the part of a merge patch that turns one map into another.
func Changes(have, want map[string]string) map[string]*string {
	changes := map[string]*string{}
	for key := range have {
		if _, kept := want[key]; !kept {
			changes[key] = nil
		}
	}
	for key, value := range want {
		if old, ok := have[key]; !ok || old != value {
			changes[key] = &value
		}
	}
	return changes
}

// SetOrRemove is the change that gives one key a value, or removes the key if the value is empty.
func SetOrRemove(key, value string) map[string]*string {
	if value == "" {
		return map[string]*string{key: nil}
	}
	return map[string]*string{key: &value}
}
