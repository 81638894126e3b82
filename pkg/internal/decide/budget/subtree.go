package budget

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// RulesOf returns the rules that budgets go by.
func RulesOf(w *world.World) Rules { return Rules{Copied: w.Kinds} }

// TopOf returns the Tenant under which a tenant's quota is allocated, or nil if it has no budget.
func TopOf(w *world.World, t *tenancy.Tenant) *tenancy.Tenant {
	chain, _ := w.Tree.Chain(t)
	return RulesOf(w).Top(chain)
}

// Any says whether any Tenant has a budget, or had one until just now.
func Any(w *world.World) bool { return AnyIn(w, cluster.Hub) }

// AnyIn asks the same only of the tenants that are in one cluster. All tenants are in the hub.
func AnyIn(w *world.World, id cluster.ID) bool {
	for _, t := range w.Tree.Tenants {
		if t.Status.Quota == nil && TopOf(w, t) == nil {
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
func AllocateSubtree(w *world.World, c *world.Contents, ledger *Ledger, top *tenancy.Tenant) *Allocation {
	tenants := []*tenancy.Tenant{top}
	if TopOf(w, top) != nil {
		tenants = w.Tree.Subtree(top.Name)
	}
	places := make([]Place, len(tenants))
	for i, t := range tenants {
		if target := audience.TargetOf(w, c, t.Home); target.Type == audience.Tenanted && target.Chain[0] == t {
			places[i] = Place{Chain: target.Chain, Here: true, Open: target.Open(), Held: target.Hold.IsSet()}
		} else {
			places[i].Chain, _ = w.Tree.Chain(t)
		}
	}
	return RulesOf(w).Allocate(places, ledger)
}
