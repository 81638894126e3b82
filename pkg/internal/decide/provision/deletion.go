package provision

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// TakesMembersAlong says whether a Tenant's namespaces in members are deleted with it. They share the fate of inHub,
// its namespace in the hub, so they stay if that is retained, protected or orphaned. Once inHub is terminating or gone,
// only the Tenant's status still says which policy applied.
func TakesMembersAlong(t *v1alpha1.Tenant, inHub *tenancy.Namespace) bool {
	switch {
	case tenancy.ChosenPolicy(t) == v1alpha1.DeletionPolicyRetain, slices.Contains(t.Finalizers, metav1.FinalizerOrphanDependents):
		return false
	case ptr.Deref(t.Spec.Protected, t.Status.Protected):
		return false
	case !inHub.Active():
		return t.Status.DeletionPolicy != v1alpha1.DeletionPolicyRetain
	default:
		return inHub.OwnedBy(t)
	}
}

// GoesInMember says whether one namespace in a member is deleted with a Tenant. It must be marked for this hub and this
// very Tenant, and have the policy Delete.
func GoesInMember(rules *settings.Rules, t *v1alpha1.Tenant, hubID string, ns *tenancy.Namespace) bool {
	isTenants := ns != nil && ns.Annotations[v1alpha1.AnnotationHub] == hubID && ns.Annotations[v1alpha1.AnnotationTenantUID] == string(t.UID)
	return isTenants && tenancy.PolicyFor(rules, t, ns) == v1alpha1.DeletionPolicyDelete
}
