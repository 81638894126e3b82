package simulate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// DeleteTenant deletes a Tenant with the namespaces and the self-made Tenants that it owns. It assumes that the Tenant's
// protection has been lifted first. The namespaces that stay are named in impact.
func (s *Simulation) DeleteTenant(impact *Impact, name string) {
	if t := s.World.Tree.Tenants[name]; t != nil {
		s.deleteTenant(impact, s.liftProtection(t))
	}
}

// DeleteMember deletes a MemberCluster. Nothing is deleted in the member itself.
func (s *Simulation) DeleteMember(impact *Impact, name string) {
	delete(s.World.Members, name)
	s.Clusters = slices.DeleteFunc(s.Clusters, func(c *snapshot.ClusterView) bool { return c.ID == cluster.Member(name) })
	impact.AddDetail("its namespaces, copies and access stay, and are no longer updated")
}

func (s *Simulation) deleteTenant(impact *Impact, t *tenancy.Tenant) {
	// The hub comes last, because its namespace decides what becomes of those in members.
	for _, view := range slices.Backward(s.Clusters) {
		if offboard.GoesWith(s.World, view.ClusterContents, t) {
			s.DeleteNamespace(view, t.NamespaceName)
		} else if s.outlives(view, t) {
			impact.AddDetail(fmt.Sprintf("namespace %s stays, with copies and access that are no longer updated", place{view.ID, t.NamespaceName}))
		}
	}
	for _, id := range cluster.Members(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers)) {
		if s.World.Members[id.MemberName()] != nil && s.ClusterOf(id) == nil {
			impact.AddDetail(fmt.Sprintf("namespace %s was not read, and follows the hub's", place{id, t.NamespaceName}))
		}
	}
	for _, name := range s.World.Tree.Children(t.Name) {
		if child := s.World.Tree.Tenants[name]; tenancy.HasOwner(child.OwnerReferences, t.Tenant) {
			s.deleteSelfMade(child, "")
		}
	}
	s.World.Tree.DeleteTenant(t.Name)
}

// outlives says whether a namespace that is not deleted with its Tenant really stays. The same change may delete it
// directly.
func (s *Simulation) outlives(view *snapshot.ClusterView, t *tenancy.Tenant) bool {
	pruned := view.ID.IsHub() && s.PrunedNamespaces.Has(t.NamespaceName)
	return !pruned && view.Namespaces[t.NamespaceName] != nil && s.World.TenantOf(view.ClusterContents, t.NamespaceName) == t
}

// deleteSelfMade deletes a self-made Tenant, and records that. why may be empty if the rest of the result shows the
// cause.
func (s *Simulation) deleteSelfMade(t *tenancy.Tenant, why string) {
	change := PlannedWrite{Kind: "Tenant", Name: t.Name, Impact: Impact{Detail: why}}
	s.deleteTenant(&change.Impact, t)
	s.record(change, decide.Delete)
}

// DeleteSubtenant deletes a Subtenant, and its Tenant unless the controller would hold that.
func (s *Simulation) DeleteSubtenant(impact *Impact, namespace, name string) {
	s.forgetSubtenant(namespace, name)
	switch step := provision.Subtenant(s.World, namespace, name, nil); {
	case step.Action == decide.Update:
		// The controller passes a switch to Retain on first, and then deletes the Tenant.
		s.World.Tree.SetTenant(step.Want)
		fallthrough
	case step.Action == decide.Delete:
		s.deleteSelfMade(s.World.Tree.Tenants[step.Have.Name], "")
	case step.Have != nil:
		impact.AddDetail(fmt.Sprintf("Tenant %q is held, and goes once it no longer is", step.Have.Name))
	}
}

// DeleteNamespace deletes a namespace with all that is in it.
func (s *Simulation) DeleteNamespace(view *snapshot.ClusterView, name string) {
	if view.Namespaces[name] == nil {
		return
	}
	for _, key := range slices.Concat(view.Copies(name), slices.Collect(maps.Keys(view.Others))) {
		if key.Namespace == name {
			view.Forget(key)
		}
	}
	for account := range view.Accounts[name] {
		view.SetAccount(name, account, nil)
	}
	if view.ID.IsHub() {
		for key := range s.World.Sources.SourcesIn(name).Clone() {
			s.Unstage(key)
		}
		s.subtenants = slices.DeleteFunc(s.subtenants, func(sub *v1alpha1.Subtenant) bool { return sub.Namespace == name })
	}
	s.World.SetNamespace(view.ClusterContents, name, nil)
	s.record(PlannedWrite{Cluster: view.ID, Kind: namespaceKind, Namespace: name, Impact: Impact{Detail: "is deleted, with all that is in it"}}, decide.Delete)
}

// DeleteObject deletes an object of a kind that is copied, in the hub.
func (s *Simulation) DeleteObject(key object.Key) {
	s.HubView().Forget(key)
	s.Unstage(key)
	s.deleted.Insert(key)
}

// IsDeleted says whether DeleteObject has deleted an object.
func (s *Simulation) IsDeleted(key object.Key) bool { return s.deleted.Has(key) }
