package plan

import "github.com/allotment-dev/allotment/pkg/apis/v1alpha1"

// GoesWith says whether deleting a Tenant, as things stand, deletes its namespace in a cluster.
// A member's goes only if the hub's does.
func (w *World) GoesWith(c *Cluster, t *Tenant) bool {
	ns := c.Namespaces[t.Home]
	if ns == nil || PolicyFor(t.Tenant, ns) != v1alpha1.DeletionPolicyDelete {
		return false
	}
	home := w.Hub.Namespaces[t.Home]
	if c.Member == "" {
		return home.OwnedBy(t.Tenant)
	}
	if !Enrolled(t.Tenant, c.Member) || ns.Annotations[v1alpha1.AnnotationTenantUID] != string(t.UID) {
		return false
	}
	if !home.active() {
		return t.Status.DeletionPolicy != v1alpha1.DeletionPolicyRetain
	}
	return home.OwnedBy(t.Tenant)
}

// MustOrphan says whether a Tenant is to retain its namespace, but may not have let go of it yet.
func (w *World) MustOrphan(t *Tenant) bool {
	return t.Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain &&
		(w.OwnsAnything(t) || t.Status.DeletionPolicy != v1alpha1.DeletionPolicyRetain || t.Status.ObservedGeneration != t.Generation)
}

// Adoption says why a Tenant that is in the world could not take up its namespace, even once that is labelled for it.
func (w *World) Adoption(t *Tenant) Problem {
	have := w.Hub.Namespaces[t.Home]
	labelled := *have
	labelled.Metadata = have.clone()
	if labelled.Labels[v1alpha1.LabelTenant] == "" {
		labelled.Labels[v1alpha1.LabelTenant] = t.Name
	}
	return w.Claim(&Cluster{Namespaces: map[string]*Namespace{t.Home: &labelled}}, t)
}
