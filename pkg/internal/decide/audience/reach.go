package audience

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Reach returns all namespaces that are entitled to a source, and possibly some more. It uses the tree's
// indexes, so its cost follows the size of the audience and not that of the cluster.
func Reach(w *world.World, src *source.Source) sets.Set[string] {
	return reach(w, src, anyTenant)
}

// ReachIn is Reach for the hub or one member. It leaves out the tenants that get no copy in that cluster.
func ReachIn(w *world.World, id cluster.ID, src *source.Source) sets.Set[string] {
	return reach(w, src, func(t *tenancy.Tenant) bool {
		chain, _ := w.Tree.Chain(t)
		if id.IsHub() {
			return src.Required || chain.MembersOnly() == nil
		}
		selected, _ := w.Selects(chain, id)
		return selected
	})
}

func anyTenant(*tenancy.Tenant) bool { return true }

// reach leaves out the tenants for which counts is false.
func reach(w *world.World, src *source.Source, counts func(*tenancy.Tenant) bool) sets.Set[string] {
	if src.Namespace != w.Rules.Garden {
		return descendantNamespaces(w, src.Namespace, counts)
	}
	reach := sets.Set[string]{}
	for _, share := range src.Shares {
		if share.Tenants != nil {
			for _, t := range w.Tree.MayMatch(share.Tenants) {
				if !t.Spec.Folder && counts(t) {
					reach.Insert(t.NamespaceName)
				}
			}
		}
		reachPlain(w, share, reach)
	}
	return reach
}

// reachPlain adds the namespaces that a share selects by their name or labels.
func reachPlain(w *world.World, share *source.Share, reach sets.Set[string]) {
	switch names, selector := share.Namespaces, share.NamespaceSelector; {
	case names != nil && names.OnlyLiterals():
		reach.Insert(names.Literals...)
	case names != nil || selector != nil:
		for name, ns := range w.Hub.Namespaces {
			if judgePlain(w, Target{Name: name, Namespace: ns}, share) == Granted {
				reach.Insert(name)
			}
		}
	}
}

// descendantNamespaces returns the namespaces of all tenants below the one that has a namespace. It leaves out the
// tenants for which counts is false.
func descendantNamespaces(w *world.World, namespace string, counts func(*tenancy.Tenant) bool) sets.Set[string] {
	below := sets.Set[string]{}
	for _, sharer := range w.Tree.TenantsRequesting(namespace) {
		for _, t := range w.Tree.Subtree(sharer)[1:] {
			if !t.Spec.Folder && counts(t) {
				below.Insert(t.NamespaceName)
			}
		}
	}
	return below
}
