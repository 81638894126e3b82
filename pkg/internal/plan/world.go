// Package plan decides who gets what, and what must be written to get there.
// It has no client, no clock and no I/O: a World goes in, and steps come out,
// each with its reason. The controller, `explain` and `plan` all ask it.
package plan

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// World is all that has been observed. Tenants and Sources are changed only
// through its methods, which keep the indexes. It has no lock of its own.
type World struct {
	*Rules
	// Kinds has the kinds whose objects have been read in full.
	Kinds   map[kinds.ID]kinds.Kind
	Tenants map[string]*Tenant
	Sources map[Ref]*Source
	// Gone has the sources whose absence was confirmed after the prune delay.
	Gone    sets.Set[Ref]
	Hub     *Cluster
	Members map[string]*Member

	children  map[string]sets.Set[string]
	claimants map[string]sets.Set[string]
	recalled  map[types.UID]string
	// offers has the shares made in each namespace, by the name they give, winner first.
	offers map[string]map[Name][]*Share
}

// NewWorld returns an empty world.
func NewWorld(rules *Rules) *World {
	return &World{
		Rules: rules, Kinds: map[kinds.ID]kinds.Kind{}, Tenants: map[string]*Tenant{}, Sources: map[Ref]*Source{},
		Gone: sets.Set[Ref]{}, Hub: NewCluster("", ""), Members: map[string]*Member{},
		children: map[string]sets.Set[string]{}, claimants: map[string]sets.Set[string]{}, offers: map[string]map[Name][]*Share{},
	}
}

// Tenant is a Tenant with what can be worked out from it alone.
type Tenant struct {
	*v1alpha1.Tenant
	// Home is the namespace that it has or asks for.
	Home string
	// grants are the RoleBindings of spec.access, by name.
	grants  map[string]*Template
	members labels.Selector
	// badMembers says why memberSelector cannot be understood.
	badMembers error
}

// SetTenant adds or replaces a Tenant, which must not be changed afterwards.
func (w *World) SetTenant(obj *v1alpha1.Tenant) {
	w.DeleteTenant(obj.Name)
	t := &Tenant{Tenant: obj, Home: w.NamespaceOf(obj)}
	if home := w.recalled[obj.UID]; home != "" && obj.Status.Namespace == "" {
		t.Home = home
	}
	t.grants = grantsOf(t)
	if obj.Spec.MemberSelector != nil {
		t.members, t.badMembers = metav1.LabelSelectorAsSelector(obj.Spec.MemberSelector)
	}
	w.Tenants[t.Name] = t
	link(w.children, t.Spec.Parent, t.Name)
	link(w.claimants, t.Home, t.Name)
}

// RecallHomes finds namespaces that were made under another prefix, for Tenants whose
// status did not get to say so. It is called once, when both have been loaded.
func (w *World) RecallHomes() {
	w.recalled = map[types.UID]string{}
	for name, ns := range w.Hub.Namespaces {
		t := w.Tenants[ns.Labels[v1alpha1.LabelTenant]]
		if t != nil && t.Status.Namespace == "" && t.Spec.Namespace == "" && string(t.UID) == ns.Annotations[v1alpha1.AnnotationTenantUID] {
			w.recalled[t.UID] = name
			w.SetTenant(t.Tenant)
		}
	}
}

// DeleteTenant forgets a Tenant.
func (w *World) DeleteTenant(name string) {
	if t := w.Tenants[name]; t != nil {
		delete(w.Tenants, name)
		unlink(w.children, t.Spec.Parent, name)
		unlink(w.claimants, t.Home, name)
	}
}

func link(index map[string]sets.Set[string], key, item string) {
	if index[key] == nil {
		index[key] = sets.Set[string]{}
	}
	index[key].Insert(item)
}

func unlink(index map[string]sets.Set[string], key, item string) {
	if index[key].Delete(item).Len() == 0 {
		delete(index, key)
	}
}

// SetSource adds or replaces a source.
func (w *World) SetSource(s *Source) {
	w.DeleteSource(s.Ref)
	w.Sources[s.Ref] = s
	w.Gone.Delete(s.Ref)
	for _, share := range s.Shares {
		if w.offers[s.Namespace] == nil {
			w.offers[s.Namespace] = map[Name][]*Share{}
		}
		name := Name{s.Kind, share.Name}
		rivals := append(w.offers[s.Namespace][name], share) //nolint:gocritic // Stored again below.
		slices.SortFunc(rivals, func(a, b *Share) int {
			return cmp.Or(cmp.Compare(a.Source.Name, b.Source.Name), cmp.Compare(a.Suffix, b.Suffix))
		})
		w.offers[s.Namespace][name] = rivals
	}
}

// DeleteSource forgets a source. Its copies are held until it is in Gone too.
func (w *World) DeleteSource(ref Ref) {
	s := w.Sources[ref]
	if s == nil {
		return
	}
	delete(w.Sources, ref)
	offers := w.offers[ref.Namespace]
	for _, share := range s.Shares {
		name := Name{s.Kind, share.Name}
		if offers[name] = slices.DeleteFunc(offers[name], func(o *Share) bool { return o == share }); len(offers[name]) == 0 {
			delete(offers, name)
		}
	}
	if len(offers) == 0 {
		delete(w.offers, ref.Namespace)
	}
}

// Children returns the names of the Tenants with this parent, sorted; "" gives the roots.
func (w *World) Children(name string) []string { return sets.List(w.children[name]) }

// Claimants returns the names of the Tenants that have or ask for a namespace, sorted.
func (w *World) Claimants(namespace string) []string { return sets.List(w.claimants[namespace]) }

// Subtree returns the Tenant of this name, if there is one, and all below it, parents first.
func (w *World) Subtree(name string) (tenants []*Tenant) {
	if t := w.Tenants[name]; t != nil {
		tenants = append(tenants, t)
	}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		for child := range w.children[queue[0]] {
			// Each tenant has one parent, so a cycle can only lead back to the start.
			if child != name {
				tenants, queue = append(tenants, w.Tenants[child]), append(queue, child)
			}
		}
	}
	return tenants
}

// Offered says whether the role label means anything where this source stands.
func (w *World) Offered(source Ref) bool {
	if source.Namespace == w.Garden {
		return w.Hub.Namespaces[w.Garden].active()
	}
	return w.Kinds[source.Kind].FromTenants && w.Hub.Namespaces[source.Namespace].active() && w.Owner(w.Hub, source.Namespace) != nil
}
