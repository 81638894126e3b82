package vaultsecret

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
)

// publish makes the Secret hold what Vault has given, and writes nothing if it does.
func (a *attempt) publish(ctx context.Context, value *vault.Reading) error {
	data, err := dataFor(a.vs, value.Data)
	if err := cmp.Or(err, vaultspec.CheckTypeKept(a.vs.Spec.Template, a.live)); err != nil {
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
	addsOwner := live != nil && metav1.IsControlledBy(want, a.vs) && !metav1.IsControlledBy(live, a.vs)
	if live == nil || addsOwner {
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
		cannotUpdate := live.Type != want.Type || (!sameContent && ptr.Deref(live.Immutable, false))
		if cannotUpdate {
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

// confirmOwner returns errOwnerChanged if the VaultSecret has been deleted, or has changed its deletion policy, since the attempt began.
func (a *attempt) confirmOwner(ctx context.Context) error {
	now, err := a.vaultSecrets.Get(ctx, a.vs.Namespace, a.vs.Name)
	changed := err == nil && (now.UID != a.vs.UID || now.DeletionTimestamp != nil || vaultspec.PolicyOf(now) != vaultspec.PolicyOf(a.vs))
	if changed || apierrors.IsNotFound(err) {
		return errOwnerChanged
	}
	return kubeFailure("reading the VaultSecret", err)
}
