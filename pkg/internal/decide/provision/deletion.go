package provision

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// TakesMembersAlong says whether a Tenant's namespaces in members go when it is deleted. They follow
// home, its namespace in the hub, so they stay if that is retained, protected or orphaned. Once home is
// going or gone, only the Tenant's status still says what became of it.
func TakesMembersAlong(t *v1alpha1.Tenant, home *tenancy.Namespace) bool {
	switch {
	case tenancy.ChosenPolicy(t) == v1alpha1.DeletionPolicyRetain, slices.Contains(t.Finalizers, metav1.FinalizerOrphanDependents):
		return false
	case ptr.Deref(t.Spec.Protected, t.Status.Protected):
		return false
	case !home.Active():
		return t.Status.DeletionPolicy != v1alpha1.DeletionPolicyRetain
	default:
		return home.OwnedBy(t)
	}
}

// GoesInMember says whether a namespace in a member is one that the Tenant takes along: this hub
// made it for this very Tenant, or the Tenant's policy is Delete.
func GoesInMember(rules *settings.Rules, t *v1alpha1.Tenant, hubID string, ns *tenancy.Namespace) bool {
	return ns != nil && ns.Annotations[v1alpha1.AnnotationHub] == hubID && ns.Annotations[v1alpha1.AnnotationTenantUID] == string(t.UID) &&
		tenancy.PolicyFor(rules, t, ns) == v1alpha1.DeletionPolicyDelete
}
