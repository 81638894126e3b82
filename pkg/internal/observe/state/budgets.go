package state

import (
	"cmp"
	"context"

	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// HasBudgets says whether any tenant in a cluster has a budget, or had one until just now.
func (s *State) HasBudgets(id cluster.ID) bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return budget.InUseIn(s.world, id)
}

// BudgetTop names the Tenant under which a tenant's quota is allocated. For a tenant without a budget that is the
// tenant itself, and for a tenant that does not exist it is empty.
func (s *State) BudgetTop(tenant string) string {
	s.guard.RLock()
	defer s.guard.RUnlock()
	t := s.world.Tree.Tenants[tenant]
	if t == nil {
		return ""
	}
	return cmp.Or(budget.OutermostOf(s.world, t), t).Name
}

// BudgetClusters returns the clusters in which a tenant needs a quota, or may have one left from a budget that has
// been removed. A status.quota is the trace of such a budget.
func (s *State) BudgetClusters(tenant string) []cluster.ID {
	s.guard.RLock()
	defer s.guard.RUnlock()
	t := s.world.Tree.Tenants[tenant]
	if t == nil || (t.Status.Quota == nil && budget.OutermostOf(s.world, t) == nil) {
		return nil
	}
	chain, _ := s.world.Tree.Chain(t)
	members, _ := s.world.MembersOf(chain)
	return cluster.WithHub(members)
}

// QuotaInForce says whether Connection.ConfirmQuota succeeds in the hub or in a member. It is false for a member
// that is offline.
func (s *State) QuotaInForce(ctx context.Context, id cluster.ID, namespace string) bool {
	c := s.Connection(id)
	return c != nil && c.ConfirmQuota(ctx, namespace) == nil
}

// Allocate divides the budgets of the subtree below top, and returns the writes that are safe now. It returns nothing
// if that Tenant is not at the top of a subtree any more. known is false if the member has lost this connection, or if
// the Tenants, the namespaces or the quotas cannot be seen.
func (c *Connection) Allocate(top string) (shares []*budget.TenantShare, steps []budget.QuotaStep, known bool) {
	v := c.view()
	defer v.close()
	if !v.online() || !c.state.live.Health.Of(c.mattersToBudgets).Healthy() {
		return nil, nil, false
	}
	t := v.World.Tree.Tenants[top]
	if t == nil || cmp.Or(budget.OutermostOf(v.World, t), t) != t {
		return nil, nil, true
	}
	allocation := budget.AllocateSubtree(v.World, v.contents, c.ledger, t)
	return allocation.Shares, allocation.Steps(), true
}

func (c *Connection) mattersToBudgets(watched health.Watched) bool {
	here := watched.Cluster == c.ID() && (watched.Resource == kinds.ResourceQuotas || watched.Resource == kinds.Namespaces)
	return here || watched.Resource == kinds.Tenants
}

// QuotaOwners returns the tenants that have a quota in the cluster.
func (c *Connection) QuotaOwners() (tenants []string) {
	v := c.view()
	defer v.close()
	for namespace := range c.ledger.Quotas {
		tenants = append(tenants, v.World.Tree.TenantsRequesting(namespace)...)
	}
	return tenants
}
