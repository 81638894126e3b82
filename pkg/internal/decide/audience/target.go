package audience

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// TargetType says what a namespace is to Allotment.
type TargetType int

const (
	// Ignored is left as it is: the garden, a namespace being deleted, or one without its Tenant.
	Ignored TargetType = iota
	// Plain has no tenant, and gets what is shared by namespace name or label.
	Plain
	// Tenanted belongs to a tenant.
	Tenanted
	// Deselected is a tenant's namespace in a member that the tenant no longer selects.
	Deselected
)

// Target is a namespace that may get copies. It is valid until the World changes.
type Target struct {
	Cluster *world.ClusterContents
	Name    string
	Type    TargetType
	// Namespace is nil until a tenant's namespace has been made.
	Namespace *tenancy.Namespace
	// Chain is empty for a plain namespace.
	Chain tenancy.Chain
	// Hold says why nothing may be written here. Copies and access that are certainly revoked are still removed.
	Hold condition.Condition
	// Undetermined says that it is unknown what the tenant should get, as when its parent is missing or it has lost a field.
	Undetermined bool
	// membersOnly says that spec.membersOnly keeps all but the required copies out. It is set in the hub alone.
	membersOnly bool
	// Suppliers has the garden first, and then the ancestors from the root down.
	Suppliers []Supplier
}

// Supplier is a namespace whose sources a target may get.
type Supplier struct {
	Namespace string
	UID       types.UID
	// Tenant is the ancestor that has the namespace. It is empty for the garden.
	Tenant string
	// depth is how many tenants of the chain lie below the namespace.
	depth int
}

// Targets returns the names of all namespaces in a cluster that exist or are asked for.
func Targets(w *world.World, c *world.ClusterContents) sets.Set[string] {
	names := sets.KeySet(c.Namespaces)
	for name := range w.Tree.RequestedNamespaces() {
		names.Insert(name)
	}
	return names
}

// TargetOf works out what a namespace is.
func TargetOf(w *world.World, c *world.ClusterContents, name string) Target {
	t := Target{Cluster: c, Name: name, Namespace: c.Namespaces[name]}
	if owner := w.TenantOf(c, name); owner != nil {
		FillFromTenant(w, &t, owner)
	} else if isPlain(w, &t) {
		t.Type = Plain
		if w.GardenPaused() {
			t.Hold = w.GardenPause()
		}
	}
	if t.Type == Plain || (t.Type == Tenanted && !t.Undetermined) {
		FindSuppliers(w, &t)
	}
	return t
}

// isPlain says whether a namespace that no Tenant has is a plain namespace. One that has been a Tenant's is not.
func isPlain(w *world.World, t *Target) bool {
	if !t.Cluster.ID.IsHub() || !t.Namespace.Active() || t.Name == w.Rules.Garden {
		return false
	}
	marked := w.Tree.MarkedTenant(t.Namespace, t.Name) != "" || labels.Set(t.Namespace.Labels).Has(v1alpha1.LabelTenant)
	return !marked && !w.Tree.HasLostItsMarks(t.Name)
}

// FillFromTenant fills in a target's type, chain and hold from the tenant that has the namespace. It leaves the target as it
// is if that Tenant is being deleted.
func FillFromTenant(w *world.World, t *Target, owner *tenancy.Tenant) {
	if owner.DeletionTimestamp != nil {
		return
	}
	t.Type = Tenanted
	t.Chain, t.Hold = w.ChainAndHold(owner)
	t.Undetermined = t.Hold.IsSet() && t.Hold.Reason != v1alpha1.ReasonPaused
	if t.Cluster.ID.IsHub() {
		t.membersOnly = t.Chain.MembersOnly() != nil
		if t.Namespace == nil && !t.Hold.IsSet() {
			_, t.Hold = t.Chain.NamespaceMetadata()
			t.Undetermined = t.Hold.IsSet()
		}
		return
	}
	selected, problem := w.Selects(t.Chain, t.Cluster.ID)
	switch {
	case t.Undetermined:
	case problem.IsSet():
		t.Hold = problem
		t.Undetermined = true
	case selected:
		// A tenant gets a new namespace in a member only if it can have that name in the hub.
		if t.Namespace == nil && w.TenantOf(w.Hub, t.Name) != owner {
			t.Type = Ignored
		}
	case t.Namespace != nil && t.Namespace.Annotations[v1alpha1.AnnotationHub] == t.Cluster.HubID:
		t.Type = Deselected
	default:
		t.Type = Ignored
	}
}

// FindSuppliers fills in a target's Suppliers from its chain. It leaves out the ancestors that share nothing.
func FindSuppliers(w *world.World, t *Target) {
	t.Suppliers = make([]Supplier, 0, 2)
	if garden := w.Hub.Namespaces[w.Rules.Garden]; garden.Active() {
		t.Suppliers = append(t.Suppliers, Supplier{w.Rules.Garden, garden.UID, "", len(t.Chain)})
	}
	for depth := len(t.Chain) - 1; depth > 0; depth-- {
		ancestor := t.Chain[depth]
		if len(w.Sources.SharesIn(ancestor.NamespaceName)) > 0 && w.Tree.HasNamespace(ancestor) {
			t.Suppliers = append(t.Suppliers, Supplier{ancestor.NamespaceName, w.Hub.Namespaces[ancestor.NamespaceName].UID, ancestor.Name, depth})
		}
	}
}

// InAnyCluster returns the target without regard to spec.membersOnly, for asking what a tenant gets in any of its clusters.
func (t Target) InAnyCluster() Target {
	t.membersOnly = false
	return t
}

// Excludes says whether spec.membersOnly keeps a source's copies out of the target.
func (t Target) Excludes(src *source.Source) bool { return t.membersOnly && !src.Required }

// Writable says whether objects can be written into the target now. A tenant's namespace is open once the controller
// has put the Tenant's UID on it.
func (t Target) Writable() bool {
	if t.Namespace == nil || t.Cluster.Offline {
		return false
	}
	return t.Type != Tenanted || t.Namespace.Annotations[v1alpha1.AnnotationTenantUID] == string(t.Chain[0].UID)
}

// Recipient is a tenant in one cluster, or a plain namespace. It goes by UID, because names are used again.
type Recipient struct {
	Cluster cluster.ID
	UID     types.UID
}

// Recipient returns the tenant that has the target, or the plain namespace itself.
func (t Target) Recipient() Recipient {
	if len(t.Chain) > 0 {
		return Recipient{t.Cluster.ID, t.Chain[0].UID}
	}
	return Recipient{t.Cluster.ID, t.Namespace.UID}
}
