package tenancy

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Adopted says whether a Tenant's namespaces count as adopted, even those that Allotment made. By default they then
// outlive the Tenant. Any value of the annotation counts, so that a typo cannot get a namespace deleted.
func Adopted(t *v1alpha1.Tenant) bool {
	_, marked := t.Annotations[v1alpha1.AnnotationAdopted]
	return marked
}

// Abandoned says whether a namespace is labelled for a Tenant that is gone, or that has another namespace.
func (tr *Tree) Abandoned(ns *Namespace, name string) bool {
	holder := tr.MarkedTenant(ns, name)
	t := tr.Tenants[holder]
	return holder != "" && (t == nil || t.NamespaceName != name)
}

// AdoptionProblem says why a Tenant could not have its namespace in a cluster, even if that were labelled for it.
// The namespace must exist, and the Tenant must have been added to the tree.
func (tr *Tree) AdoptionProblem(c *ClusterNamespaces, t *Tenant) condition.Condition {
	ns := *c.Namespaces[t.NamespaceName]
	if tr.MarkedTenant(&ns, t.NamespaceName) == "" || tr.Abandoned(&ns, t.NamespaceName) {
		ns.Metadata = ns.Clone()
		LabelFor(ns.Metadata, t.Tenant)
	}
	return tr.NamespaceProblem(&ClusterNamespaces{ID: c.ID, HubID: c.HubID, Namespaces: map[string]*Namespace{t.NamespaceName: &ns}}, t)
}

// LabelFor marks a namespace as a Tenant's. If Allotment made the namespace for another Tenant, it counts as adopted
// from now on. Otherwise a namespace that was kept when the old Tenant went would be deleted with the new one.
func LabelFor(ns object.Metadata, t *v1alpha1.Tenant) {
	ns.Labels[v1alpha1.LabelTenant] = t.Name
	if t.UID == "" || ns.Annotations[v1alpha1.AnnotationTenantUID] != string(t.UID) {
		delete(ns.Annotations, v1alpha1.AnnotationCreated)
	}
}
