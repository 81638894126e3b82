package tenancy

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// PolicyFor returns the deletion policy of one of a Tenant's namespaces. It disregards protection, which can keep a
// namespace whose policy is Delete.
func PolicyFor(rules *settings.Rules, t *v1alpha1.Tenant, ns *Namespace) v1alpha1.DeletionPolicy {
	switch {
	case ChosenPolicy(t) != "":
		return ChosenPolicy(t)
	case Adopted(t), ns.Annotations[v1alpha1.AnnotationCreated] != "true", ns.HasOutlived(t):
		return v1alpha1.DeletionPolicyRetain
	// A default of Retain would otherwise leave a namespace behind for every preview.
	case SelfMade(t.Name):
		return v1alpha1.DeletionPolicyDelete
	default:
		return rules.DefaultDeletionPolicy
	}
}

// ShouldOwnNamespace says whether a Tenant should own its namespace in the hub, so that Kubernetes deletes the two together.
func (tr *Tree) ShouldOwnNamespace(t *Tenant, ns *Namespace) bool {
	// Someone may try to call a rename off by deleting either Tenant.
	return PolicyFor(tr.rules, t.Tenant, ns) == v1alpha1.DeletionPolicyDelete && !tr.Protected(t) && !RenameOf(t.Tenant).IsSet()
}

// Protected says whether a Tenant and its namespaces are protected from deletion. The nearest tenant
// on the way to the root that makes a choice decides.
func (tr *Tree) Protected(t *Tenant) bool {
	chain, _ := tr.Chain(t)
	if protected, chosen := chain.Protection(); chosen {
		return protected
	}
	// No tenant on the chain sets spec.protected. Only an explicit false ends protection, so it stays in force if a
	// tenant was moved or the field was lost. The namespace's label counts beside the status, because a restored backup
	// has no status.
	return slices.ContainsFunc(chain, func(t *Tenant) bool {
		return t.Status.Protected || (tr.hub.Namespaces[t.NamespaceName].Protected() && tr.HasNamespace(t))
	})
}

// Protection returns the nearest spec.protected on the chain, and whether there is one. A self-made tenant counts as
// setting it to false.
func (c Chain) Protection() (protected, chosen bool) {
	for _, t := range c {
		if SelfMade(t.Name) {
			return false, true
		}
		if t.Spec.Protected != nil {
			return *t.Spec.Protected, true
		}
	}
	return false, false
}

// HasOutlived says whether a namespace in the hub was left behind by an earlier Tenant, and so counts as adopted. A
// namespace that was restored from a backup has an earlier Tenant's UID too. We tell the two apart by whether the
// controller has written this very object.
func (n *Namespace) HasOutlived(t *v1alpha1.Tenant) bool {
	uid := n.Annotations[v1alpha1.AnnotationTenantUID]
	ofAnotherTenant := uid != "" && uid != string(t.UID)
	return ofAnotherTenant && n.writtenByUs && n.Annotations[v1alpha1.AnnotationHub] == ""
}

// Protected says whether the namespace is labelled as that of a protected Tenant.
func (n *Namespace) Protected() bool { return n != nil && n.Labels[v1alpha1.LabelProtected] == "true" }

// OwnsAnything says whether Kubernetes would delete the Tenant's namespace, or a self-made child, together with the
// Tenant.
func (tr *Tree) OwnsAnything(t *Tenant) bool {
	for child := range tr.children[t.Name] {
		if HasOwner(tr.Tenants[child].OwnerReferences, t.Tenant) {
			return true
		}
	}
	return tr.hub.Namespaces[t.NamespaceName].OwnedBy(t.Tenant)
}
