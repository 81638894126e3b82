package budget

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// KeyRulesOf returns the rules that budgets go by.
func KeyRulesOf(w *world.World) KeyRules { return KeyRules{Copied: w.Kinds} }

// OutermostOf returns the Tenant under which a tenant's quota is allocated, or nil if it has no budget.
func OutermostOf(w *world.World, t *tenancy.Tenant) *tenancy.Tenant {
	chain, _ := w.Tree.Chain(t)
	return KeyRulesOf(w).Outermost(chain)
}

// InUse says whether any Tenant has a budget, or had one until just now.
func InUse(w *world.World) bool { return InUseIn(w, cluster.Hub) }

// InUseIn asks the same only of the tenants that are in one cluster. All tenants are in the hub.
func InUseIn(w *world.World, id cluster.ID) bool {
	for _, t := range w.Tree.Tenants {
		if t.Status.Quota == nil && OutermostOf(w, t) == nil {
			continue
		}
		chain, _ := w.Tree.Chain(t)
		if selected, _ := w.Selects(chain, id); id.IsHub() || selected {
			return true
		}
	}
	return false
}

// AllocateSubtree divides the budgets of a subtree in one cluster. top is the tenant with the outermost budget. If top
// has no budget, the allocation covers that tenant alone, and its ResourceQuota is to be deleted.
func AllocateSubtree(w *world.World, c *world.ClusterContents, ledger *Ledger, top *tenancy.Tenant) *Allocation {
	tenants := []*tenancy.Tenant{top}
	if OutermostOf(w, top) != nil {
		tenants = w.Tree.Subtree(top.Name)
	}
	subtree := make([]TenantInCluster, len(tenants))
	for i, t := range tenants {
		if t.Spec.Folder {
			subtree[i] = folderIn(w, c.ID, t)
		} else if target := audience.TargetOf(w, c, t.NamespaceName); target.Type == audience.Tenanted && target.Chain[0] == t {
			subtree[i] = TenantInCluster{Chain: target.Chain, InCluster: true, Writable: target.Writable(), Held: target.Hold.IsSet()}
		} else {
			subtree[i].Chain, _ = w.Tree.Chain(t)
		}
		if !subtree[i].Writable {
			_, broken := w.Tree.Chain(t)
			subtree[i].Unplaced = broken.IsSet()
		}
	}
	return KeyRulesOf(w).Allocate(subtree, ledger)
}
