package quota

import (
	"context"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/internal/budget"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// chargeTerminating charges the namespaces whose quota Kubernetes had deleted before we began to watch. It does
// so once, after the first list.
func (c *clusterQuotas) chargeTerminating() {
	if c.charged.Load() || !c.store.Health().Listed {
		return
	}
	c.EditLedger(func(w *plan.World, cached *plan.Cluster) {
		if c.charged.Swap(true) {
			return
		}
		for top, lines := range uncharged(w, cached) {
			for namespace, estimate := range w.Allocate(cached, cached.Ledger, top).Estimate(lines) {
				cached.Ledger.SetLeaving(namespace, estimate)
			}
		}
	})
}

// uncharged returns the lines of the terminating namespaces that have no charge, under their outermost budgets.
func uncharged(w *plan.World, cached *plan.Cluster) map[*tenancy.Tenant]map[string][]string {
	found := map[*tenancy.Tenant]map[string][]string{}
	for name, ns := range cached.Namespaces {
		if !ns.Terminating || cached.Ledger.Charge(name) != nil {
			continue
		}
		if nearest := w.NearestOf(ns.Line()); nearest != nil && w.BudgetOf(nearest) != nil {
			top := w.BudgetOf(nearest)
			if found[top] == nil {
				found[top] = map[string][]string{}
			}
			found[top][name] = ns.Line()
		}
	}
	return found
}

// releaseActive ends the charge of the namespaces that have lost their quota without being deleted. It first catches up
// on namespaces, because the news that a quota has gone can come before the news that its namespace is terminating.
func (c *clusterQuotas) releaseActive(ctx context.Context) error {
	active := map[string]*budget.Quota{}
	c.Read(func(_ *plan.World, cached *plan.Cluster) {
		for name, q := range cached.Ledger.Leaving() {
			if cached.Namespaces[name].Active() {
				active[name] = q
			}
		}
	})
	if len(active) == 0 {
		return nil
	}
	if err := c.Namespaces.CatchUp(ctx); err != nil {
		return fmt.Errorf("checking whether a namespace that has lost its quota is terminating: %w", err)
	}
	c.EditLedger(func(_ *plan.World, cached *plan.Cluster) {
		for name, q := range active {
			if cached.Ledger.Charge(name) == q && cached.Namespaces[name].Active() {
				cached.Ledger.Set(name, nil)
			}
		}
	})
	return nil
}

// release ends the charge of a namespace that has gone at last. It returns the tenants that a namespace is or was charged to.
func (c *clusterQuotas) release(namespace string) (chargedTo []string) {
	isGone := func(cached *plan.Cluster) bool {
		return cached.Ledger.IsLeaving(namespace) && cached.Namespaces[namespace] == nil
	}
	gone := false
	c.Read(func(_ *plan.World, cached *plan.Cluster) {
		if q := cached.Ledger.Charge(namespace); q != nil {
			chargedTo, gone = q.ChargedTo, isGone(cached)
		}
	})
	if gone {
		c.EditLedger(func(_ *plan.World, cached *plan.Cluster) {
			if isGone(cached) {
				cached.Ledger.Set(namespace, nil)
			}
		})
	}
	return chargedTo
}
