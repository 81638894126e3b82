package plan

import (
	"context"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// removeAll deletes the objects that are missing from the files, unless the guard would refuse.
func (s *applier) removeAll(ctx context.Context, missing []candidate) error {
	guarded := s.ProtectedThroughout()
	for _, c := range missing {
		if c.resource == namespaces {
			s.PrunedNamespaces.Insert(c.GetName())
		}
	}
	for _, c := range missing {
		impact := simulate.Impact{Effect: simulate.Removes, Detail: "is missing from the files"}
		if why := s.whyGuardRefuses(c, guarded); why != "" {
			impact.AddDetail(why)
		} else if err := s.remove(ctx, &impact, c); err != nil {
			return err
		}
		s.NoteApplied(decide.Delete, c.label(), impact)
	}
	return nil
}

// remove deletes an object from the world, with all that the garbage collector would delete after it.
func (s *applier) remove(ctx context.Context, impact *simulate.Impact, c candidate) error {
	switch name := c.GetName(); c.resource {
	case tenants:
		s.DeleteTenant(impact, name)
	case subtenants:
		s.DeleteSubtenant(impact, c.GetNamespace(), name)
	case namespaces:
		s.DeleteNamespace(s.HubView(), name)
	case members:
		s.DeleteMember(impact, name)
	case vaultSecrets:
		return s.removeVaultSecret(ctx, impact, c.GetNamespace(), name)
	default:
		s.DeleteObject(object.KeyOf(c.kind.ID, c))
	}
	if c.leaves != nil {
		impact.AddDetail(s.Label(*c.leaves) + staysBehind)
	}
	for _, key := range s.owned[c.asOwner()] {
		impact.AddDetail(s.Label(key) + " is deleted with it")
		s.DeleteObject(key)
	}
	return nil
}

// whyGuardRefuses says why the guard would not let a prune delete an object, or returns "". guarded are the Tenants
// that are protected both before and after the change. For any other Tenant we assume the worst: protection that the
// same change asks for may come too late, and a refused prune is tried again after protection has been lifted.
func (s *applier) whyGuardRefuses(c candidate, guarded sets.Set[string]) string {
	const refused = "it is protected, so the guard refuses to delete it; without the guard, "
	switch name := c.GetName(); {
	case c.resource == tenants && guarded.Has(name) && (s.World.Tree.Tenants[name].Spec.Folder || s.PrunedNamespaces.Has(s.World.Tree.Tenants[name].NamespaceName)):
		return refused + "it is deleted"
	case c.resource == tenants && guarded.Has(name):
		return refused + "namespace " + s.World.Tree.Tenants[name].NamespaceName + " survives too"
	case c.resource == namespaces && s.World.Hub.Namespaces[name].Protected():
		if owner := s.World.TenantOf(s.World.Hub, name); owner == nil || guarded.Has(owner.Name) {
			return refused + "it is deleted with all that is in it"
		}
	}
	return ""
}
