package vault

import (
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
	"github.com/allotment-dev/allotment/pkg/internal/text"
	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

const kind = "VaultSecret"

func mark(secret *corev1.Secret) {
	metav1.SetMetaDataLabel(&secret.ObjectMeta, v1alpha1.LabelVaultManaged, "true")
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, v1alpha1.AnnotationVaultID, secret.Namespace+"/"+secret.Name)
}

func marked(secret *corev1.Secret) bool {
	return secret.Annotations[v1alpha1.AnnotationVaultID] == secret.Namespace+"/"+secret.Name
}

// owned goes by name, not UID, so that the link survives a restore.
func owned(secret *corev1.Secret) bool {
	owner := metav1.GetControllerOfNoCopy(secret)
	return owner != nil && owner.Kind == kind && owner.Name == secret.Name &&
		strings.HasPrefix(owner.APIVersion, v1alpha1.GroupVersion.Group+"/")
}

func ours(secret *corev1.Secret) bool {
	return owned(secret) || marked(secret) && metav1.GetControllerOfNoCopy(secret) == nil
}

func conflict(name string) error {
	return vault.Failf(v1alpha1.ReasonVaultSecretConflict,
		"Secret %q is not managed by this VaultSecret; delete it, or give the VaultSecret another name", name)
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
	if t := typeOf(template); t == corev1.SecretTypeServiceAccountToken || t == recordType {
		problems = append(problems, field.Forbidden(path.Child("type"), fmt.Sprintf("%s cannot come from Vault", t)))
	}
	if len(problems) == 0 {
		return nil
	}
	// The first in order of text, since maps have no order of their own.
	first := slices.MinFunc(problems, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	return vault.Failf(v1alpha1.ReasonVaultInvalidSpec, "%s", text.Line(first.Error(), 500))
}

func typeOf(template v1alpha1.VaultTemplate) corev1.SecretType {
	t := tidy(string(template.Type))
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
	if !metav1.IsControlledBy(secret, vs) {
		secret.OwnerReferences = append(
			slices.DeleteFunc(secret.OwnerReferences, func(o metav1.OwnerReference) bool { return ptr.Deref(o.Controller, false) }),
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

// publish makes the Secret hold data, and writes nothing if it does.
func (p *pass) publish(ctx context.Context, data map[string][]byte) error {
	if err := checkData(data); err != nil {
		return err
	}
	return p.apply(ctx, render(p.vs, p.live, typeOf(p.vs.Spec.Template), data))
}

// relabel lets a narrowed audience take effect even though Vault cannot be read.
func (p *pass) relabel(ctx context.Context) error {
	if p.live == nil {
		return nil
	}
	return p.apply(ctx, render(p.vs, p.live, p.live.Type, p.live.Data))
}

func (p *pass) apply(ctx context.Context, want *corev1.Secret) error {
	live := p.live
	if live == nil || !metav1.IsControlledBy(live, p.vs) {
		// An orphaning delete takes the owner reference off; it must not come back.
		if err := p.stillThere(ctx); err != nil {
			return err
		}
	}
	if live != nil {
		sameContent := live.Type == want.Type && equality.Semantic.DeepEqual(live.Data, want.Data)
		if sameContent && equality.Semantic.DeepEqual(live.ObjectMeta, want.ObjectMeta) {
			return nil
		}
		if live.Type != want.Type || !sameContent && ptr.Deref(live.Immutable, false) {
			if err := p.makeWay(ctx, want); err != nil {
				return err
			}
		}
	}
	if err := p.writeSecret(ctx, want); err != nil {
		return err
	}
	p.live = want
	return nil
}

// makeWay deletes a Secret that the API server will not change, once a dry
// run has shown that its successor is valid.
func (p *pass) makeWay(ctx context.Context, want *corev1.Secret) error {
	want.ObjectMeta = metav1.ObjectMeta{
		Namespace: want.Namespace, Name: want.Name,
		Labels: want.Labels, Annotations: want.Annotations, OwnerReferences: want.OwnerReferences,
	}
	if err := p.kube.Create(ctx, want.DeepCopy(), client.DryRunAll); client.IgnoreAlreadyExists(err) != nil {
		return kubeFailure(fmt.Sprintf("replacing Secret %q", want.Name), err)
	}
	if err := p.deleteSecret(ctx, p.live); err != nil {
		return err
	}
	p.live = nil
	return nil
}

func (p *pass) stillThere(ctx context.Context) error {
	var now v1alpha1.VaultSecret
	err := p.kube.Get(ctx, client.ObjectKeyFromObject(p.vs), &now)
	if apierrors.IsNotFound(err) || err == nil && (now.UID != p.vs.UID || now.DeletionTimestamp != nil) {
		return errStale
	}
	return kubeFailure("reading the VaultSecret", err)
}
