package vaultspec

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// PolicyOf returns the deletion policy that a VaultSecret states, or "". One that cannot be understood counts as Retain.
func PolicyOf(vs *v1alpha1.VaultSecret) v1alpha1.DeletionPolicy {
	policy, set := vs.Annotations[v1alpha1.AnnotationDeletionPolicy]
	if !set {
		return ""
	}
	if _, err := parse.Word(policy, string(v1alpha1.DeletionPolicyDelete)); err != nil {
		return v1alpha1.DeletionPolicyRetain
	}
	return v1alpha1.DeletionPolicyDelete
}

// Retains says whether a VaultSecret asks for its Secret to outlive it.
func Retains(vs *v1alpha1.VaultSecret) bool { return PolicyOf(vs) == v1alpha1.DeletionPolicyRetain }

// StaysRetained says that a VaultSecret has lost its policy Retain, and has not said Delete. Deployment tools drop
// annotations that they do not know, such as the one that `allotment release` sets just before the CRDs are deleted.
func StaysRetained(vs *v1alpha1.VaultSecret, secret metav1.ObjectMeta) bool {
	return PolicyOf(vs) == "" && metav1.HasAnnotation(secret, v1alpha1.AnnotationVaultRetained)
}

// StrayAnnotation returns the first annotation of a VaultSecret that looks like one of ours and means nothing there, or "".
func StrayAnnotation(vs *v1alpha1.VaultSecret) string {
	for _, key := range slices.Sorted(maps.Keys(vs.Annotations)) {
		if key != v1alpha1.AnnotationRefresh && key != v1alpha1.AnnotationDeletionPolicy && source.LooksLikeOurs(key) {
			return key
		}
	}
	return ""
}
