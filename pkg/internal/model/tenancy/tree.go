// Package tenancy knows the tree of Tenants. It decides which Tenant has which namespace, what a tenant inherits from
// its ancestors, and whether a namespace is deleted with its Tenant. It has no client, clock or I/O.
//
// Start reading at Tree, and then at Chain, which is a tenant with its ancestors.
package tenancy

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Tenant is a Tenant object, together with values that are computed from it once.
type Tenant struct {
	*v1alpha1.Tenant
	// NamespaceName is the name of the namespace that the Tenant has or asks for. It is the same in every cluster.
	// It is empty for a folder. A request takes that to mean all namespaces, so ask about Spec.Folder first.
	NamespaceName string
	// AccessBindings are the RoleBindings of spec.access, by name.
	AccessBindings map[string]object.Template
	// Remembered is what status.remembered should be. lost has the remembered fields that are missing from the spec, for
	// which the tenant is held.
	Remembered, lost []string
	// contradicted is a field that is set in the spec, and is also listed in the annotation unset.
	contradicted string
	members      labels.Selector
	// possibleNamespaces is set if several namespaces are labelled for the tenant, and nothing says which is meant.
	possibleNamespaces []string
	// badMembers says why memberSelector cannot be understood.
	badMembers error
}

// Tree is all Tenants, with indexes.
type Tree struct {
	// Tenants is changed only through SetTenant and DeleteTenant, which keep the indexes.
	Tenants map[string]*Tenant
	// RecentlyDeleted has the Tenants that were deleted within the prune delay. A Tenant that is made again, as by `kubectl
	// replace --force`, is compared with its predecessor to find lost fields.
	RecentlyDeleted map[string]*Tenant

	rules *settings.Rules
	hub   *ClusterNamespaces
	// These index the Tenants' names by their parent, by the namespace that they have or ask for, and by their labels.
	children    index.Sets[string, string]
	byNamespace index.Sets[string, string]
	byLabel     index.Sets[label, string]
	// selfMade has the self-made Tenants of each team, and selfMadeNamespaces the hub's namespaces that are labelled for one.
	selfMade, selfMadeNamespaces index.Sets[string, string]
	// underOtherPrefix has, for each tenant's name, the hub's namespaces that it may have got under an earlier
	// --namespace-prefix.
	underOtherPrefix index.Sets[string, string]
}

type label struct{ key, value string }

// NewTree returns a tree without Tenants. The hub's namespaces must be changed through SetNamespace.
func NewTree(rules *settings.Rules, hub *ClusterNamespaces) *Tree {
	type names = index.Sets[string, string]
	return &Tree{
		Tenants: map[string]*Tenant{}, RecentlyDeleted: map[string]*Tenant{}, rules: rules, hub: hub, children: names{}, byNamespace: names{},
		byLabel: index.Sets[label, string]{}, selfMade: names{}, selfMadeNamespaces: names{}, underOtherPrefix: names{},
	}
}

// SetTenant adds or replaces a Tenant, which must not be changed afterwards.
func (tr *Tree) SetTenant(obj *v1alpha1.Tenant) {
	t := &Tenant{Tenant: obj}
	t.findLostFields(cmp.Or(tr.Tenants[obj.Name], tr.RecentlyDeleted[obj.Name]))
	tr.DeleteTenant(obj.Name)
	t.NamespaceName, t.possibleNamespaces = tr.findNamespace(obj)
	t.AccessBindings = grantsOf(t)
	if obj.Spec.MemberSelector != nil {
		t.members, t.badMembers = metav1.LabelSelectorAsSelector(obj.Spec.MemberSelector)
	}
	tr.Tenants[t.Name] = t
	tr.children.Insert(t.Spec.Parent, t.Name)
	if !t.Spec.Folder {
		tr.byNamespace.Insert(t.NamespaceName, t.Name)
	}
	for key, value := range t.Labels {
		tr.byLabel.Insert(label{key, value}, t.Name)
	}
	if SelfMade(t.Name) {
		tr.selfMade.Insert(TeamOf(t.Name), t.Name)
	}
}

// DeleteTenant forgets a Tenant.
func (tr *Tree) DeleteTenant(name string) {
	t := tr.Tenants[name]
	if t == nil {
		return
	}
	delete(tr.Tenants, name)
	tr.children.Delete(t.Spec.Parent, name)
	tr.byNamespace.Delete(t.NamespaceName, name)
	for key, value := range t.Labels {
		tr.byLabel.Delete(label{key, value}, name)
	}
	tr.selfMade.Delete(TeamOf(name), name)
}

// SetNamespace records a namespace of the hub or of a member, or forgets it if ns is nil. That can change which
// namespace a Tenant gets if its status names none yet. It returns such Tenants as they were before.
func (tr *Tree) SetNamespace(c *ClusterNamespaces, name string, ns *Namespace) (moved []*Tenant) {
	old := c.Namespaces[name]
	ns.rememberFormerTenant(old)
	if ns == nil {
		delete(c.Namespaces, name)
	} else {
		c.Namespaces[name] = ns
	}
	if c != tr.hub {
		return nil
	}
	was, is := old.tenant(), ns.tenant()
	tr.selfMadeNamespaces.Delete(TeamOf(was), name)
	tr.underOtherPrefix.Delete(was, name)
	if SelfMade(is) {
		tr.selfMadeNamespaces.Insert(TeamOf(is), name)
	}
	hasOtherPrefix := is != "" && name != tr.rules.NamespacePrefix+is && strings.HasSuffix(name, is)
	if hasOtherPrefix {
		tr.underOtherPrefix.Insert(is, name)
	}
	for _, tenant := range [...]string{was, is} {
		if t := tr.Tenants[tenant]; t != nil {
			if namespace, possible := tr.findNamespace(t.Tenant); namespace != t.NamespaceName || !slices.Equal(possible, t.possibleNamespaces) {
				moved = append(moved, t)
				tr.SetTenant(t.Tenant)
			}
		}
	}
	return moved
}

// Children returns the names of the Tenants with this parent, sorted; "" gives the roots.
func (tr *Tree) Children(name string) []string { return sets.List(tr.children[name]) }

// TenantsRequesting returns the names of the Tenants that have or ask for a namespace, sorted.
func (tr *Tree) TenantsRequesting(namespace string) []string {
	return sets.List(tr.byNamespace[namespace])
}

// Subtree returns the Tenant of this name, if there is one, and all below it. Parents come first, and siblings in the
// order of their names, so that whatever is printed from it reads the same every time.
func (tr *Tree) Subtree(name string) (tenants []*Tenant) {
	if t := tr.Tenants[name]; t != nil {
		tenants = append(tenants, t)
	}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		for _, child := range tr.Children(queue[0]) {
			// Each tenant has one parent, so a cycle can only lead back to the start.
			if child != name {
				tenants = append(tenants, tr.Tenants[child])
				queue = append(queue, child)
			}
		}
	}
	return tenants
}

// FirstExisting returns the first of the named Tenants that exists, or nil.
func (tr *Tree) FirstExisting(names []string) *Tenant {
	for _, name := range names {
		if t := tr.Tenants[name]; t != nil {
			return t
		}
	}
	return nil
}

// HasNamespace says whether the tenant's namespace in the hub is there, active and its own.
func (tr *Tree) HasNamespace(t *Tenant) bool {
	return tr.hub.Namespaces[t.NamespaceName] != nil && !tr.NamespaceProblem(tr.hub, t).IsSet()
}

// RequestedNamespaces yields every namespace that a Tenant has or asks for.
func (tr *Tree) RequestedNamespaces() iter.Seq[string] { return maps.Keys(tr.byNamespace) }
