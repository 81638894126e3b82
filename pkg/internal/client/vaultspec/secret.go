// Package vaultspec says what the Secret of a VaultSecret looks like, and which VaultSecrets are refused. It makes no
// request. The reconciler and the commands both use it, so that they agree.
package vaultspec

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Kind is the kind of a VaultSecret.
const Kind = "VaultSecret"

// LeaseRecordType is the type of the Secret that holds the leases of a VaultSecret.
const LeaseRecordType corev1.SecretType = v1alpha1.VaultPrefix + "leases"

// Mark labels and annotates a Secret as one that was written for a VaultSecret.
func Mark(secret *corev1.Secret) {
	metav1.SetMetaDataLabel(&secret.ObjectMeta, v1alpha1.LabelVaultManaged, "true")
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, v1alpha1.AnnotationVaultID, secret.Namespace+"/"+secret.Name)
}

// IsMarked says whether Mark was applied to this very Secret, and not to one that it was copied from.
func IsMarked(secret *corev1.Secret) bool {
	return secret.Annotations[v1alpha1.AnnotationVaultID] == secret.Namespace+"/"+secret.Name
}

// Owns says whether a Secret's controller is the VaultSecret of the same name. It ignores the UID, which a restore changes.
func Owns(secret *corev1.Secret) bool {
	owner := metav1.GetControllerOfNoCopy(secret)
	return owner != nil && owner.Kind == Kind && owner.Name == secret.Name &&
		strings.HasPrefix(owner.APIVersion, v1alpha1.GroupVersion.Group+"/")
}

// IsOurs says whether a VaultSecret owns the Secret, or has written it and is no longer its owner.
func IsOurs(secret *corev1.Secret) bool {
	return Owns(secret) || IsMarked(secret) && metav1.GetControllerOfNoCopy(secret) == nil
}

// TypeOf returns the type of the Secret that a template asks for.
func TypeOf(template v1alpha1.VaultTemplate) corev1.SecretType {
	t := Tidy(string(template.Type))
	if t == "" && template.DockerConfig != nil {
		return corev1.SecretTypeDockerConfigJson
	}
	if t == "" || strings.EqualFold(t, string(corev1.SecretTypeOpaque)) {
		return corev1.SecretTypeOpaque
	}
	return corev1.SecretType(t)
}

// Render returns the Secret as it should be. Labels and annotations that others added stay.
func Render(vs *v1alpha1.VaultSecret, live *corev1.Secret, secretType corev1.SecretType, data map[string][]byte) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: vs.Namespace, Name: vs.Name}}
	if live != nil {
		secret.ObjectMeta, secret.Immutable = *live.ObjectMeta.DeepCopy(), live.Immutable
	}
	secret.Type, secret.Data = secretType, data
	Mark(secret)
	applyKeys(secret.Labels, vs.Spec.Template.Labels, secret.Annotations, v1alpha1.AnnotationVaultSetLabels)
	applyKeys(secret.Annotations, vs.Spec.Template.Annotations, secret.Annotations, v1alpha1.AnnotationVaultSetAnnotations)
	isController := func(o metav1.OwnerReference) bool { return ptr.Deref(o.Controller, false) }
	if Retains(vs) || StaysRetained(vs, secret.ObjectMeta) {
		secret.Annotations[v1alpha1.AnnotationVaultRetained] = "true"
		secret.OwnerReferences = slices.DeleteFunc(secret.OwnerReferences, isController)
		return secret
	}
	delete(secret.Annotations, v1alpha1.AnnotationVaultRetained)
	if !metav1.IsControlledBy(secret, vs) {
		secret.OwnerReferences = append(slices.DeleteFunc(secret.OwnerReferences, isController),
			metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: Kind, Name: vs.Name, UID: vs.UID, Controller: new(true)})
	}
	return secret
}

// applyKeys swaps the keys that were set last time, as listed in notes[note], for those wanted now.
func applyKeys(to, wanted, notes map[string]string, note string) {
	for key := range strings.SplitSeq(notes[note], ",") {
		delete(to, key)
	}
	delete(notes, note)
	if len(wanted) > 0 {
		maps.Copy(to, wanted)
		notes[note] = strings.Join(slices.Sorted(maps.Keys(wanted)), ",")
	}
}

// Tidy drops what echo and editors add: new lines, spaces and a byte-order mark.
func Tidy(value string) string { return strings.TrimSpace(strings.TrimPrefix(value, "\ufeff")) }
