package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Role says what a namespace is to Allotment.
type Role int

const (
	// Ignored is left as it is: the garden, a namespace being deleted, or one without its Tenant.
	Ignored Role = iota
	// Plain has no tenant, and gets what is shared by namespace name or label.
	Plain
	// Tenanted belongs to a tenant.
	Tenanted
	// Deselected is a tenant's namespace in a member that the tenant no longer selects.
	Deselected
)

// Target is a namespace that may get copies. It is valid until the World changes.
type Target struct {
	Cluster *Cluster
	Name    string
	Role    Role
	// Namespace is nil until a tenant's namespace has been made.
	Namespace *Namespace
	// Chain is empty for a plain namespace.
	Chain Chain
	// Hold says why nothing may be written but revocations that are certain.
	Hold Problem
	// adrift says that the tenant's place in the tree, and so what it should get, is unknown.
	adrift bool
	// origins are the namespaces whose sources are offered, the garden first.
	origins []origin
}

type origin struct {
	namespace string
	stamp     Stamp
	// depth is how many tenants of the chain lie below the origin.
	depth int
}

// Targets returns the names of all namespaces in a cluster that exist or are asked for.
func (w *World) Targets(c *Cluster) sets.Set[string] {
	names := sets.KeySet(c.Namespaces)
	for name := range w.claimants {
		names.Insert(name)
	}
	return names
}

// Target works out what a namespace is.
func (w *World) Target(c *Cluster, name string) Target {
	t := Target{Cluster: c, Name: name, Namespace: c.Namespaces[name]}
	if owner := w.Owner(c, name); owner != nil {
		w.place(&t, owner)
	} else if c.Member == "" && t.Namespace.active() && name != w.Garden && w.holder(t.Namespace, name) == "" &&
		!labels.Set(t.Namespace.Labels).Has(v1alpha1.LabelTenant) {
		t.Role = Plain
		if w.GardenPaused() {
			t.Hold = w.GardenPause()
		}
	}
	if t.Role == Plain || (t.Role == Tenanted && !t.adrift) {
		w.findOrigins(&t)
	}
	return t
}

func (w *World) place(t *Target, owner *Tenant) {
	if owner.DeletionTimestamp != nil {
		return
	}
	t.Role = Tenanted
	t.Chain, t.Hold = w.standing(owner)
	t.adrift = t.Hold.Exists() && t.Hold.Reason != v1alpha1.ReasonPaused
	if t.Cluster.Member == "" {
		if t.Namespace == nil && !t.Hold.Exists() {
			_, t.Hold = t.Chain.namespaceMetadata()
			t.adrift = t.Hold.Exists()
		}
		return
	}
	selected, problem := w.MembersOf(t.Chain)
	switch {
	case t.adrift:
	case problem.Exists():
		t.Hold, t.adrift = problem, true
	case slices.Contains(selected, t.Cluster.Member):
		if t.Namespace == nil && w.Owner(w.Hub, t.Name) != owner {
			t.Role = Ignored
		}
	case t.Namespace != nil && t.Namespace.Annotations[v1alpha1.AnnotationHub] == t.Cluster.Hub:
		t.Role = Deselected
	default:
		t.Role = Ignored
	}
}

func (w *World) findOrigins(t *Target) {
	t.origins = make([]origin, 0, 2)
	if garden := w.Hub.Namespaces[w.Garden]; garden.active() {
		t.origins = append(t.origins, origin{w.Garden, Stamp{garden.UID, "", t.Cluster.Hub}, len(t.Chain)})
	}
	for depth := len(t.Chain) - 1; depth > 0; depth-- {
		ancestor := t.Chain[depth]
		if len(w.offers[ancestor.Home]) > 0 && w.hasHome(ancestor) {
			t.origins = append(t.origins, origin{ancestor.Home, Stamp{w.Hub.Namespaces[ancestor.Home].UID, ancestor.Name, t.Cluster.Hub}, depth})
		}
	}
}

// hasHome says whether the tenant's namespace in the hub is there, active and its own.
func (w *World) hasHome(t *Tenant) bool {
	return w.Hub.Namespaces[t.Home] != nil && !w.Claim(w.Hub, t).Exists()
}

// Open says whether objects can be written into the target now. A tenant's
// namespace is open once it has been taken up, and so bears its owner's marks.
func (t Target) Open() bool {
	if t.Namespace == nil || t.Cluster.Offline {
		return false
	}
	return t.Role != Tenanted || t.Namespace.Annotations[v1alpha1.AnnotationTenantUID] == string(t.Chain[0].UID)
}

// Enrolled says whether a Tenant records that it may have a namespace in a member.
// The record comes first, so that deleting the Tenant cannot miss the namespace.
func Enrolled(t *v1alpha1.Tenant, member string) bool {
	return slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) && slices.Contains(ListIn(t.Annotations, v1alpha1.AnnotationMembers), member)
}

// MemberNamespace plans a target's namespace in a member. In the hub that is the Tenant reconciler's job.
func (w *World) MemberNamespace(t Target) NamespaceStep {
	if t.Cluster.Member == "" || t.Cluster.Offline || t.Role != Tenanted || !Enrolled(t.Chain[0].Tenant, t.Cluster.Member) {
		return NamespaceStep{Name: t.Name}
	}
	return w.NamespaceFor(t.Cluster, t.Chain[0])
}
