package plan

import (
	"github.com/allotment-dev/allotment/pkg/internal/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Budgets returns the rules that budgets go by.
func (w *World) Budgets() budget.Rules { return budget.Rules{Copied: w.Kinds} }

// BudgetOf returns the Tenant under which a tenant's quota is allocated, or nil if it has no budget.
func (w *World) BudgetOf(t *tenancy.Tenant) *tenancy.Tenant {
	chain, _ := w.Chain(t)
	return w.Budgets().Top(chain)
}

// HasBudgets says whether any Tenant has a budget, or had one until just now.
func (w *World) HasBudgets() bool { return w.HasBudgetsIn(cluster.Hub) }

// HasBudgetsIn is HasBudgets for the tenants that select a member. All are in the hub.
func (w *World) HasBudgetsIn(id cluster.ID) bool {
	for _, t := range w.Tenants {
		if t.Status.Quota == nil && w.BudgetOf(t) == nil {
			continue
		}
		chain, _ := w.Chain(t)
		if selected, _ := w.selects(chain, id); id.IsHub() || selected {
			return true
		}
	}
	return false
}

// Allocate divides the budgets of a subtree in one cluster. top is what BudgetOf returns for its tenants.
// For a tenant without a budget it covers that tenant alone, whose quota is then to go.
func (w *World) Allocate(c *Cluster, ledger *budget.Ledger, top *tenancy.Tenant) *budget.Allocation {
	tenants := []*tenancy.Tenant{top}
	if w.BudgetOf(top) != nil {
		tenants = w.Subtree(top.Name)
	}
	places := make([]budget.Place, len(tenants))
	for i, t := range tenants {
		if target := w.Target(c, t.Home); target.Type == Tenanted && target.Chain[0] == t {
			places[i] = budget.Place{Chain: target.Chain, Here: true, Open: target.Open(), Held: target.Hold.IsSet()}
		} else {
			places[i].Chain, _ = w.Chain(t)
		}
	}
	return w.Budgets().Allocate(places, ledger)
}

// awaitsQuota says that a target must not get access yet, because nothing would limit what its users start.
func (w *World) awaitsQuota(t Target) bool {
	return t.Cluster.Ledger != nil && !w.Budgets().InForce(t.Chain, t.Cluster.Ledger.Quotas[t.Name])
}

// OpensAccess says that the step lets users into a namespace, which must wait for its quota.
func (s Step) OpensAccess() bool { return s.Action == Create && isAccess(s.Key.Local()) }
