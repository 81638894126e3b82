package plancmd

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// removeAll deletes the objects that are missing from the files, unless the guard would refuse.
func (s *Simulation) removeAll(ctx context.Context, missing []candidate) error {
	guarded := s.before.protected.Intersection(s.protectedTenants())
	for _, c := range missing {
		if c.resource == namespaces {
			s.prunedNamespaces.Insert(c.GetName())
		}
	}
	for _, c := range missing {
		impact := Impact{Effect: Removes, Detail: "is missing from the files"}
		if why := s.refusal(c, guarded); why != "" {
			impact.say(why)
		} else if err := s.remove(ctx, &impact, c); err != nil {
			return err
		}
		s.out.Applied = append(s.out.Applied, Applied{decide.Delete.String(), c.label(), impact})
	}
	return nil
}

// remove deletes an object from the world, with all that the garbage collector would delete after it.
func (s *Simulation) remove(ctx context.Context, impact *Impact, c candidate) error {
	switch name := c.GetName(); c.resource {
	case tenants:
		if t := s.Snapshot.World.Tree.Tenants[name]; t != nil {
			s.removeTenant(impact, s.unprotected(t))
		}
	case subtenants:
		s.removeSubtenant(impact, c.GetNamespace(), name)
	case namespaces:
		s.removeNamespace(s.Clusters[0], name)
	case members:
		delete(s.Members, name)
		s.Clusters = slices.DeleteFunc(s.Clusters, func(c *snapshot.Cluster) bool { return c.ID == cluster.Member(name) })
		impact.say("its namespaces, copies and access stay, and are no longer updated")
	case vaultSecrets:
		return s.removeVaultSecret(ctx, impact, c.GetNamespace(), name)
	default:
		s.removeObject(object.KeyOf(c.kind.ID, c))
	}
	for _, key := range c.sources {
		impact.say(s.Label(key) + " is deleted with it")
		s.removeObject(key)
	}
	return nil
}

func (s *Simulation) removeTenant(impact *Impact, t *tenancy.Tenant) {
	// The hub comes last, because its namespace decides what becomes of those in members.
	for _, cluster := range slices.Backward(s.Clusters) {
		if offboard.GoesWith(s.Snapshot.World, cluster.Contents, t) {
			s.removeNamespace(cluster, t.Home)
		} else if s.outlives(cluster, t) {
			impact.say(fmt.Sprintf("namespace %s stays, with copies and access that are no longer updated", place{cluster.ID, t.Home}))
		}
	}
	for _, id := range cluster.Members(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers)) {
		if s.Members[id.MemberName()] != nil && s.ClusterOf(id) == nil {
			impact.say(fmt.Sprintf("namespace %s was not read, and follows the hub's", place{id, t.Home}))
		}
	}
	for _, name := range s.Snapshot.World.Tree.Children(t.Name) {
		if child := s.Snapshot.World.Tree.Tenants[name]; tenancy.HasOwner(child.OwnerReferences, t.Tenant) {
			s.removeSelfMade(child, "")
		}
	}
	s.Snapshot.World.Tree.DeleteTenant(t.Name)
}

// outlives says whether a namespace that does not go with its Tenant is left at all. The same prune may delete it directly.
func (s *Simulation) outlives(cluster *snapshot.Cluster, t *tenancy.Tenant) bool {
	pruned := cluster.ID.IsHub() && s.prunedNamespaces.Has(t.Home)
	return !pruned && cluster.Namespaces[t.Home] != nil && s.Owner(cluster.Contents, t.Home) == t
}

// removeSelfMade takes the reason, if that is not shown by the rest of the plan.
func (s *Simulation) removeSelfMade(t *tenancy.Tenant, why string) {
	change := Change{Kind: tenants.gvk.Kind, Name: t.Name, Impact: Impact{Detail: why}}
	s.removeTenant(&change.Impact, t)
	s.record(change, decide.Delete)
}

func (s *Simulation) removeSubtenant(impact *Impact, namespace, name string) {
	s.forgetSubtenant(namespace, name)
	switch step := provision.Subtenant(s.Snapshot.World, namespace, name, nil); {
	case step.Action == decide.Update:
		// The controller passes a switch to Retain on first, and then deletes the Tenant.
		s.Snapshot.World.Tree.SetTenant(step.Want)
		fallthrough
	case step.Action == decide.Delete:
		s.removeSelfMade(s.Snapshot.World.Tree.Tenants[step.Have.Name], "")
	case step.Have != nil:
		impact.say(fmt.Sprintf("Tenant %q is held, and goes once it no longer is", step.Have.Name))
	}
}

func (s *Simulation) removeNamespace(cluster *snapshot.Cluster, name string) {
	if cluster.Namespaces[name] == nil {
		return
	}
	for _, key := range slices.Concat(cluster.Copies(name), slices.Collect(maps.Keys(cluster.Others))) {
		if key.Namespace == name {
			cluster.Forget(key)
		}
	}
	for account := range cluster.Accounts[name] {
		cluster.SetAccount(name, account, nil)
	}
	if cluster.ID.IsHub() {
		for key := range s.Snapshot.World.Sources.SourcesIn(name).Clone() {
			s.Unstage(key)
		}
		s.subtenants = slices.DeleteFunc(s.subtenants, func(sub *v1alpha1.Subtenant) bool { return sub.Namespace == name })
	}
	s.SetNamespace(cluster.Contents, name, nil)
	s.record(Change{Cluster: cluster.ID, Kind: namespaceKind, Namespace: name, Impact: Impact{Detail: "is deleted, with all that is in it"}}, decide.Delete)
}

// removeObject deletes an object of a kind that is copied, in the hub.
func (s *Simulation) removeObject(key object.Key) {
	s.Clusters[0].Forget(key)
	s.Unstage(key)
	s.deleted.Insert(key)
}
