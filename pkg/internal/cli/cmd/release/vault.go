package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// vaultOwnership is a VaultSecret whose Secret would go with it.
type vaultOwnership struct {
	*v1alpha1.VaultSecret
	// secret is set if the VaultSecret owns it.
	secret *metav1.ObjectMeta
}

// findVaultSecrets looks in every namespace, because a VaultSecret in a former garden still owns its Secret.
func findVaultSecrets(ctx context.Context, hub *connection.Hub) (found []releasable, err error) {
	var all []*v1alpha1.VaultSecret
	_, err = hub.VaultSecrets.Each(ctx, metav1.NamespaceAll, "", func(vs *v1alpha1.VaultSecret) { all = append(all, vs) })
	if errors.Is(err, kube.ErrNotServed) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("looking for Secrets from Vault: %w", err)
	}
	secrets := map[string][]metav1.PartialObjectMetadata{}
	for _, vs := range all {
		in, read := secrets[vs.Namespace]
		if !read {
			if in, err = hub.ListMetadataIn(ctx, hub.Secrets.GroupVersionResource, vs.Namespace, metav1.ListOptions{}); err != nil {
				return nil, fmt.Errorf("looking for Secrets from Vault: %w", err)
			}
			secrets[vs.Namespace] = in
		}
		v := vaultOwnership{VaultSecret: vs}
		for i := range in {
			if in[i].Name == vs.Name && metav1.IsControlledBy(&in[i], vs) {
				v.secret = &in[i].ObjectMeta
			}
		}
		// A VaultSecret in the garden may write its Secret at any moment, and would then own it.
		mayComeToOwn := vs.Namespace == hub.Rules.Garden && !vaultspec.Retains(vs)
		if v.secret != nil || mayComeToOwn {
			found = append(found, v)
		}
	}
	return found, nil
}

func (v vaultOwnership) name() string { return v.Namespace + "/" + v.Name }

func (v vaultOwnership) words() string {
	var parts []string
	if v.secret != nil {
		parts = append(parts, "gives up Secret "+v.Name)
	}
	if !vaultspec.Retains(v.VaultSecret) {
		parts = append(parts, "gets "+v1alpha1.AnnotationDeletionPolicy+" Retain")
	}
	if v.Status.LeaseExpiresAt != nil {
		return strings.Join(parts, ", ") + "; its credential is leased, and expires once Allotment no longer renews it"
	}
	return strings.Join(parts, ", ")
}

// release sets the policy first, so that a running controller does not put the owner reference back.
func (v vaultOwnership) release(ctx context.Context, hub *kube.Client) (err error) {
	if !vaultspec.Retains(v.VaultSecret) {
		_, err = hub.VaultSecrets.PatchMetadata(ctx, v.ObjectMeta, func(meta object.Metadata) {
			meta.Annotations[v1alpha1.AnnotationDeletionPolicy] = string(v1alpha1.DeletionPolicyRetain)
		})
	}
	if err == nil && v.secret != nil {
		_, err = hub.Secrets.Patch(ctx, &corev1.Secret{ObjectMeta: *v.secret}, func(secret *corev1.Secret) {
			secret.OwnerReferences = slices.DeleteFunc(secret.OwnerReferences, func(o metav1.OwnerReference) bool { return o.UID == v.UID })
			metav1.SetMetaDataAnnotation(&secret.ObjectMeta, v1alpha1.AnnotationVaultRetained, "true")
		})
	}
	return err
}
