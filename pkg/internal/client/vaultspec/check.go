package vaultspec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Conflict is the error that says that somebody else's Secret is in the way. Handing it over is named first, because
// the Secret and its copies then keep their value even if Vault turns out not to answer.
func Conflict(secret *corev1.Secret, forRecord bool) error {
	remedy := "delete it"
	if !forRecord && metav1.GetControllerOfNoCopy(secret) == nil {
		remedy = fmt.Sprintf("hand it over with `kubectl annotate secret %[2]s -n %[1]s --overwrite %[3]s=%[1]s/%[2]s`, delete it",
			secret.Namespace, secret.Name, v1alpha1.AnnotationVaultID)
	}
	return vault.Failf(v1alpha1.ReasonVaultSecretConflict,
		"Secret %q is not managed by this VaultSecret; %s, or give the VaultSecret another name", secret.Name, remedy)
}

// Check refuses a stray annotation too, since an audience in the wrong place would let the Secret go to every tenant.
func Check(vs *v1alpha1.VaultSecret) error {
	if key := StrayAnnotation(vs); key != "" {
		return vault.Failf(v1alpha1.ReasonVaultInvalidSpec,
			"the annotation %s means nothing on a VaultSecret, which knows only %s and %s; those for its Secret go in spec.template.annotations",
			key, v1alpha1.AnnotationRefresh, v1alpha1.AnnotationDeletionPolicy)
	}
	return checkTemplate(vs.Spec.Template)
}

// CheckTypeKept refuses to make a Secret Opaque merely because the template names no type. That would delete it and
// every copy, and make them anew in a form that their users cannot read.
func CheckTypeKept(template v1alpha1.VaultTemplate, live *corev1.Secret) error {
	if live == nil || live.Type == corev1.SecretTypeOpaque || Tidy(string(template.Type)) != "" || template.DockerConfig != nil {
		return nil
	}
	return vault.Failf(v1alpha1.ReasonVaultInvalidSpec,
		"Secret %q has the type %s, and the template names none; put back spec.template.type or dockerConfig, or set the type to Opaque",
		live.Name, text.OneLine(string(live.Type), 80))
}

func checkTemplate(template v1alpha1.VaultTemplate) error {
	path := field.NewPath("spec", "template")
	problems := append(metavalidation.ValidateLabels(template.Labels, path.Child("labels")),
		apivalidation.ValidateAnnotations(template.Annotations, path.Child("annotations"))...)
	for _, key := range slices.Concat(slices.Collect(maps.Keys(template.Labels)), slices.Collect(maps.Keys(template.Annotations))) {
		if strings.HasPrefix(key, v1alpha1.VaultPrefix) {
			problems = append(problems, field.Forbidden(path, fmt.Sprintf("the key %q is reserved", key)))
		}
	}
	if t := TypeOf(template); t == corev1.SecretTypeServiceAccountToken || t == LeaseRecordType || kinds.IsRecord(t) {
		problems = append(problems, field.Forbidden(path.Child("type"), fmt.Sprintf("%s cannot come from Vault", t)))
	}
	if len(problems) == 0 {
		return nil
	}
	// Maps have no order, so the problems are sorted to keep the status the same from try to try.
	first := slices.MinFunc(problems, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	return vault.Failf(v1alpha1.ReasonVaultInvalidSpec, "%s", text.OneLine(first.Error(), 500))
}

// NotInGarden is the error for a VaultSecret outside the garden.
func NotInGarden(garden string) error {
	return vault.Failf(v1alpha1.ReasonVaultNotInGarden, "a VaultSecret is honoured only in namespace %q; create it there", garden)
}
