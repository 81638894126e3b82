package vaultsecret

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const kind = "VaultSecret"

func mark(secret *corev1.Secret) {
	metav1.SetMetaDataLabel(&secret.ObjectMeta, v1alpha1.LabelVaultManaged, "true")
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, v1alpha1.AnnotationVaultID, secret.Namespace+"/"+secret.Name)
}

func marked(secret *corev1.Secret) bool {
	return secret.Annotations[v1alpha1.AnnotationVaultID] == secret.Namespace+"/"+secret.Name
}

// Owns says whether a Secret's controller is the VaultSecret of the same name. It ignores the UID, which a restore changes.
func Owns(secret *corev1.Secret) bool {
	owner := metav1.GetControllerOfNoCopy(secret)
	return owner != nil && owner.Kind == kind && owner.Name == secret.Name &&
		strings.HasPrefix(owner.APIVersion, v1alpha1.GroupVersion.Group+"/")
}

// ours is also true of a Secret that we wrote and that has lost its owner.
func ours(secret *corev1.Secret) bool {
	return Owns(secret) || marked(secret) && metav1.GetControllerOfNoCopy(secret) == nil
}

// conflict words that somebody else's Secret is in the way. Handing it over is named first, because
// the Secret and its copies then keep their value even if Vault turns out not to answer.
func conflict(secret *corev1.Secret, forRecord bool) error {
	remedy := "delete it"
	if !forRecord && metav1.GetControllerOfNoCopy(secret) == nil {
		remedy = fmt.Sprintf("hand it over with `kubectl annotate secret %[2]s -n %[1]s --overwrite %[3]s=%[1]s/%[2]s`, delete it",
			secret.Namespace, secret.Name, v1alpha1.AnnotationVaultID)
	}
	return vault.Failf(v1alpha1.ReasonVaultSecretConflict,
		"Secret %q is not managed by this VaultSecret; %s, or give the VaultSecret another name", secret.Name, remedy)
}

// checkSpec refuses a stray annotation too, since an audience in the wrong place would let the Secret go to every tenant.
func checkSpec(vs *v1alpha1.VaultSecret) error {
	if key := strayAnnotation(vs); key != "" {
		return vault.Failf(v1alpha1.ReasonVaultInvalidSpec,
			"the annotation %s means nothing on a VaultSecret, which knows only %s and %s; those for its Secret go in spec.template.annotations",
			key, v1alpha1.AnnotationRefresh, v1alpha1.AnnotationDeletionPolicy)
	}
	return checkTemplate(vs.Spec.Template)
}

// checkTypeKept refuses to make a Secret Opaque merely because the template names no type. That would delete it and
// every copy, and make them anew in a form that their users cannot read.
func checkTypeKept(template v1alpha1.VaultTemplate, live *corev1.Secret) error {
	if live == nil || live.Type == corev1.SecretTypeOpaque || tidy(string(template.Type)) != "" || template.DockerConfig != nil {
		return nil
	}
	return vault.Failf(v1alpha1.ReasonVaultInvalidSpec,
		"Secret %q has the type %s, and the template names none; put back spec.template.type or dockerConfig, or set the type to Opaque",
		live.Name, text.Line(string(live.Type), 80))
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
	if t := typeOf(template); t == corev1.SecretTypeServiceAccountToken || t == recordType || t == v1alpha1.SecretTypeRotation || t == v1alpha1.SecretTypeHistory {
		problems = append(problems, field.Forbidden(path.Child("type"), fmt.Sprintf("%s cannot come from Vault", t)))
	}
	if len(problems) == 0 {
		return nil
	}
	// Maps have no order, so the problems are sorted to keep the status the same from try to try.
	first := slices.MinFunc(problems, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	return vault.Failf(v1alpha1.ReasonVaultInvalidSpec, "%s", text.Line(first.Error(), 500))
}

func typeOf(template v1alpha1.VaultTemplate) corev1.SecretType {
	t := tidy(string(template.Type))
	if t == "" && template.DockerConfig != nil {
		return corev1.SecretTypeDockerConfigJson
	}
	if t == "" || strings.EqualFold(t, string(corev1.SecretTypeOpaque)) {
		return corev1.SecretTypeOpaque
	}
	return corev1.SecretType(t)
}

func checkData(data map[string][]byte) error {
	size, badKeys := 0, []string(nil)
	for key, value := range data {
		size += len(value)
		if len(validation.IsConfigMapKey(key)) > 0 {
			badKeys = append(badKeys, strconv.Quote(text.Line(key, 80)))
		}
	}
	switch {
	case len(data) == 0:
		return vault.Failf(v1alpha1.ReasonVaultEmpty, "Vault's answer has no keys; check spec.path")
	case len(badKeys) > 0:
		return vault.Failf(v1alpha1.ReasonVaultInvalidKey,
			"a Secret cannot have the key %s; rename it in Vault, with only letters, digits, '-', '_' and '.'", text.Few(badKeys, ", "))
	case size > corev1.MaxSecretSize:
		return vault.Failf(v1alpha1.ReasonVaultTooLarge, "the values come to %d bytes, over the 1 MiB that a Secret can hold", size)
	default:
		return nil
	}
}

// render is the Secret as it should be. Labels and annotations that others added stay.
func render(vs *v1alpha1.VaultSecret, live *corev1.Secret, secretType corev1.SecretType, data map[string][]byte) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: vs.Namespace, Name: vs.Name}}
	if live != nil {
		secret.ObjectMeta, secret.Immutable = *live.ObjectMeta.DeepCopy(), live.Immutable
	}
	secret.Type, secret.Data = secretType, data
	mark(secret)
	applyKeys(secret.Labels, vs.Spec.Template.Labels, secret.Annotations, v1alpha1.AnnotationVaultSetLabels)
	applyKeys(secret.Annotations, vs.Spec.Template.Annotations, secret.Annotations, v1alpha1.AnnotationVaultSetAnnotations)
	isController := func(o metav1.OwnerReference) bool { return ptr.Deref(o.Controller, false) }
	if Retains(vs) || staysRetained(vs, secret.ObjectMeta) {
		secret.Annotations[v1alpha1.AnnotationVaultRetained] = "true"
		secret.OwnerReferences = slices.DeleteFunc(secret.OwnerReferences, isController)
		return secret
	}
	delete(secret.Annotations, v1alpha1.AnnotationVaultRetained)
	if !metav1.IsControlledBy(secret, vs) {
		secret.OwnerReferences = append(slices.DeleteFunc(secret.OwnerReferences, isController),
			metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: kind, Name: vs.Name, UID: vs.UID, Controller: new(true)})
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

// dataFor returns what the Secret is to hold of Vault's answer, or why it cannot.
func dataFor(vs *v1alpha1.VaultSecret, read map[string][]byte) (map[string][]byte, error) {
	if len(read) == 0 {
		return nil, checkData(read)
	}
	data, err := shape(vs.Spec.Template, read)
	if err != nil {
		return nil, err
	}
	return data, checkData(data)
}

// publish makes the Secret hold what Vault has given, and writes nothing if it does.
func (a *attempt) publish(ctx context.Context, value *vault.Reading) error {
	data, err := dataFor(a.vs, value.Data)
	if err = cmp.Or(err, checkTypeKept(a.vs.Spec.Template, a.live)); err != nil {
		return err
	}
	secret := render(a.vs, a.live, typeOf(a.vs.Spec.Template), data)
	noteStamps(secret, a.live, value)
	return a.apply(ctx, secret)
}

// relabel applies the template's labels and annotations alone, so that an audience can be narrowed while Vault cannot be read.
func (a *attempt) relabel(ctx context.Context) error {
	if a.live == nil {
		return nil
	}
	return a.apply(ctx, render(a.vs, a.live, a.live.Type, a.live.Data))
}

func (a *attempt) apply(ctx context.Context, want *corev1.Secret) error {
	live := a.live
	if live == nil || metav1.IsControlledBy(want, a.vs) && !metav1.IsControlledBy(live, a.vs) {
		// A delete with --cascade=orphan removes the owner reference, as `allotment release` does, and we must not put it back.
		if err := a.confirmOwner(ctx); err != nil {
			return err
		}
	}
	if live != nil {
		sameContent := live.Type == want.Type && equality.Semantic.DeepEqual(live.Data, want.Data)
		if sameContent && equality.Semantic.DeepEqual(live.ObjectMeta, want.ObjectMeta) {
			return nil
		}
		if live.Type != want.Type || !sameContent && ptr.Deref(live.Immutable, false) {
			if err := a.deleteToRecreate(ctx, want); err != nil {
				return err
			}
		}
	}
	stored, err := a.writeSecret(ctx, want)
	if err != nil {
		return err
	}
	a.live = stored
	return nil
}

// deleteToRecreate deletes a Secret that is immutable or has another type, so that it can be created
// anew. A dry run must first show that the new one is valid.
func (a *attempt) deleteToRecreate(ctx context.Context, want *corev1.Secret) error {
	want.ObjectMeta = metav1.ObjectMeta{
		Namespace: want.Namespace, Name: want.Name,
		Labels: want.Labels, Annotations: want.Annotations, OwnerReferences: want.OwnerReferences,
	}
	if _, err := a.secrets.DryRunCreate(ctx, want); client.IgnoreAlreadyExists(err) != nil {
		return kubeFailure(fmt.Sprintf("replacing Secret %q", want.Name), err)
	}
	if err := a.deleteSecret(ctx, a.live); err != nil {
		return err
	}
	a.live = nil
	return nil
}

// confirmOwner returns errStale if the VaultSecret has been deleted, or has changed its deletion policy, since the attempt began.
func (a *attempt) confirmOwner(ctx context.Context) error {
	now, err := a.vaultSecrets.Get(ctx, a.vs.Namespace, a.vs.Name)
	if apierrors.IsNotFound(err) || err == nil && (now.UID != a.vs.UID || now.DeletionTimestamp != nil || PolicyOf(now) != PolicyOf(a.vs)) {
		return errStale
	}
	return kubeFailure("reading the VaultSecret", err)
}
