package quota

import (
	"context"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// chargeTerminating charges the namespaces whose quota Kubernetes had deleted before we began to watch. It does
// so once, after the first list.
func (c *clusterQuotas) chargeTerminating() {
	if c.charged.Load() || !c.store.Health().Listed {
		return
	}
	c.EditLedger(func(w *world.World, cached *world.Contents) {
		if c.charged.Swap(true) {
			return
		}
		for top, lines := range c.uncharged(w, cached) {
			for namespace, estimate := range budget.AllocateSubtree(w, cached, c.LockedLedger(), top).Estimate(lines) {
				c.LockedLedger().SetLeaving(namespace, estimate)
			}
		}
	})
}

// uncharged returns the lines of the terminating namespaces that have no charge, under their outermost budgets.
func (c *clusterQuotas) uncharged(w *world.World, cached *world.Contents) map[*tenancy.Tenant]map[string][]string {
	found := map[*tenancy.Tenant]map[string][]string{}
	for name, ns := range cached.Namespaces {
		if !ns.Terminating || c.LockedLedger().Charge(name) != nil {
			continue
		}
		if nearest := w.Tree.NearestOf(ns.Line()); nearest != nil && budget.TopOf(w, nearest) != nil {
			top := budget.TopOf(w, nearest)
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
	c.Read(func(_ *world.World, cached *world.Contents) {
		for name, q := range c.LockedLedger().Leaving() {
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
	c.EditLedger(func(_ *world.World, cached *world.Contents) {
		for name, q := range active {
			if c.LockedLedger().Charge(name) == q && cached.Namespaces[name].Active() {
				c.LockedLedger().Set(name, nil)
			}
		}
	})
	return nil
}

// release ends the charge of a namespace that has gone at last. It returns the tenants that a namespace is or was charged to.
func (c *clusterQuotas) release(namespace string) (chargedTo []string) {
	isGone := func(cached *world.Contents) bool {
		return c.LockedLedger().IsLeaving(namespace) && cached.Namespaces[namespace] == nil
	}
	gone := false
	c.Read(func(_ *world.World, cached *world.Contents) {
		if q := c.LockedLedger().Charge(namespace); q != nil {
			chargedTo, gone = q.ChargedTo, isGone(cached)
		}
	})
	if gone {
		c.EditLedger(func(_ *world.World, cached *world.Contents) {
			if isGone(cached) {
				c.LockedLedger().Set(namespace, nil)
			}
		})
	}
	return chargedTo
}
