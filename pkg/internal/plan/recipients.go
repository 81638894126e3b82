package plan

import (
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Recipient is a tenant in one cluster, or a plain namespace. It goes by UID, because names are used again.
type Recipient struct {
	Cluster cluster.ID
	UID     types.UID
}

// Recipient returns who has the target.
func (t Target) Recipient() Recipient {
	if len(t.Chain) > 0 {
		return Recipient{t.Cluster.ID, t.Chain[0].UID}
	}
	return Recipient{t.Cluster.ID, t.Namespace.UID}
}

// Reach returns all namespaces that are entitled to a source, and possibly some more. It uses the tree's
// indexes, so its cost follows the size of the audience and not that of the cluster.
func (w *World) Reach(src *source.Source) sets.Set[string] {
	return w.reach(src, anyTenant)
}

// ReachIn is Reach for the hub or one member. It leaves out the tenants that get no copy in that cluster.
func (w *World) ReachIn(id cluster.ID, src *source.Source) sets.Set[string] {
	return w.reach(src, func(t *tenancy.Tenant) bool {
		chain, _ := w.Chain(t)
		if id.IsHub() {
			return src.Required || chain.MembersOnly() == nil
		}
		selected, _ := w.selects(chain, id)
		return selected
	})
}

func anyTenant(*tenancy.Tenant) bool { return true }

func (w *World) reach(src *source.Source, counts func(*tenancy.Tenant) bool) sets.Set[string] {
	if src.Namespace != w.Garden {
		return w.below(src.Namespace, counts)
	}
	reach := sets.Set[string]{}
	for _, share := range src.Shares {
		if share.Tenants != nil {
			for _, t := range w.MayMatch(share.Tenants) {
				if counts(t) {
					reach.Insert(t.Home)
				}
			}
		}
		w.reachPlain(share, reach)
	}
	return reach
}

// reachPlain adds the namespaces that a share selects by their name or labels.
func (w *World) reachPlain(share *source.Share, reach sets.Set[string]) {
	switch names, selector := share.Namespaces, share.NamespaceSelector; {
	case names != nil && names.OnlyLiterals():
		reach.Insert(names.Literals...)
	case names != nil || selector != nil:
		for name, ns := range w.Hub.Namespaces {
			if w.judgePlain(Target{Name: name, Namespace: ns}, share) == Granted {
				reach.Insert(name)
			}
		}
	}
}

// below returns the namespaces of the descendants of the tenant that has a namespace, as far as they count.
func (w *World) below(namespace string, counts func(*tenancy.Tenant) bool) sets.Set[string] {
	below := sets.Set[string]{}
	for _, sharer := range w.Claimants(namespace) {
		for _, t := range w.Subtree(sharer)[1:] {
			if counts(t) {
				below.Insert(t.Home)
			}
		}
	}
	return below
}

// Dependencies are the objects that decide what some recipients may get. Each maps to the
// resourceVersion that the world has of it, which is empty for one that does not exist.
type Dependencies struct {
	Recipients                   sets.Set[Recipient]
	Tenants, Namespaces, Members map[string]string
}

// Len counts the objects.
func (d Dependencies) Len() int { return len(d.Tenants) + len(d.Namespaces) + len(d.Members) }

// DependenciesOf returns what decides whether the targets may get the sources of the supplying namespaces.
func (w *World) DependenciesOf(targets, suppliers sets.Set[string]) Dependencies {
	d := Dependencies{sets.Set[Recipient]{}, map[string]string{}, map[string]string{}, map[string]string{}}
	addNamespace := func(name string) {
		d.Namespaces[name] = ""
		if ns := w.Hub.Namespaces[name]; ns != nil {
			d.Namespaces[name] = ns.Version
		}
	}
	addNamespace(w.Garden)
	for name := range suppliers {
		addNamespace(name)
	}
	for name := range targets {
		t := w.Target(w.Hub, name)
		// The ancestors of an unplaced tenant are not all known, so nothing can be confirmed for it.
		if t.Type == Ignored || t.unplaced {
			continue
		}
		addNamespace(name)
		d.Recipients.Insert(t.Recipient())
		for _, tenant := range t.Chain {
			d.Tenants[tenant.Name] = tenant.ResourceVersion
		}
		members, _ := w.MembersOf(t.Chain)
		for _, id := range members {
			d.Members[id.MemberName()] = w.Members[id.MemberName()].ResourceVersion
			d.Recipients.Insert(Recipient{id, t.Chain[0].UID})
		}
	}
	return d
}
