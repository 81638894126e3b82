package vaultsecret

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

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
	if err = cmp.Or(err, vaultspec.CheckTypeKept(a.vs.Spec.Template, a.live)); err != nil {
		return err
	}
	secret := vaultspec.Render(a.vs, a.live, vaultspec.TypeOf(a.vs.Spec.Template), data)
	noteStamps(secret, a.live, value)
	return a.apply(ctx, secret)
}

// relabel applies the template's labels and annotations alone, so that an audience can be narrowed while Vault cannot be read.
func (a *attempt) relabel(ctx context.Context) error {
	if a.live == nil {
		return nil
	}
	return a.apply(ctx, vaultspec.Render(a.vs, a.live, a.live.Type, a.live.Data))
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
	if apierrors.IsNotFound(err) || err == nil && (now.UID != a.vs.UID || now.DeletionTimestamp != nil || vaultspec.PolicyOf(now) != vaultspec.PolicyOf(a.vs)) {
		return errStale
	}
	return kubeFailure("reading the VaultSecret", err)
}
