package release

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// ownership is what has to be removed so that one tenant's namespace outlives its Tenant.
type ownership struct {
	*tenancy.Tenant
	// parent is set if the parent owns this self-made Tenant.
	parent *tenancy.Tenant
	// namespace is set if this Tenant owns its namespace.
	namespace *tenancy.Namespace
	finalizer bool
}

func (t ownership) changesTenant() bool {
	return t.Spec.DeletionPolicy != v1alpha1.DeletionPolicyRetain || t.parent != nil || t.finalizer
}

func ownershipOf(seen *snapshot.Snapshot, tenant *tenancy.Tenant, finalizers bool) ownership {
	t := ownership{Tenant: tenant, finalizer: finalizers && slices.Contains(tenant.Finalizers, v1alpha1.FinalizerMembers)}
	if parent := seen.World.Tree.Tenants[t.Spec.Parent]; parent != nil && metav1.IsControlledBy(t, parent) {
		t.parent = parent
	}
	if namespace := seen.World.Hub.Namespaces[t.NamespaceName]; namespace.OwnedBy(tenant.Tenant) {
		t.namespace = namespace
	}
	return t
}

func (t ownership) name() string { return t.Name }

func (t ownership) words() string {
	var parts []string
	if t.namespace != nil {
		parts = append(parts, "gives up namespace "+t.NamespaceName)
	}
	if t.parent != nil {
		parts = append(parts, "is freed from Tenant "+t.parent.Name)
	}
	if t.Spec.DeletionPolicy != v1alpha1.DeletionPolicyRetain {
		parts = append(parts, "gets deletionPolicy Retain")
	}
	if t.finalizer {
		parts = append(parts, "loses its finalizer")
	}
	return strings.Join(parts, ", ")
}

// release changes the policy first, so that a running controller does not put the owner reference back.
func (t ownership) release(ctx context.Context, hub *kube.Client) (err error) {
	if t.changesTenant() {
		_, err = hub.Tenants.Patch(ctx, t.Tenant.Tenant, func(next *v1alpha1.Tenant) {
			next.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain
			if t.parent != nil {
				next.OwnerReferences = tenancy.WithOwner(next.OwnerReferences, t.parent.Tenant, false)
			}
			if t.finalizer {
				controllerutil.RemoveFinalizer(next, v1alpha1.FinalizerMembers)
			}
		})
	}
	if err == nil && t.namespace != nil {
		_, err = hub.Namespaces.Patch(ctx, t.namespace.Object(t.NamespaceName), func(ns *corev1.Namespace) {
			ns.OwnerReferences = tenancy.WithOwner(ns.OwnerReferences, t.Tenant.Tenant, false)
		})
	}
	return err
}
