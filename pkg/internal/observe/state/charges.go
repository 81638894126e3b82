package state

import (
	"context"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
)

// Kubernetes may delete a namespace's quota long before the pods and volumes that the quota counted. The ledger
// therefore goes on charging a terminating namespace until it is gone. This file starts and ends those charges.

// ChargeTerminating charges the namespaces whose quotas were deleted before the watch on quotas began. Call it once,
// after the first list.
func (c *Connection) ChargeTerminating() {
	withWorld{c}.Write(func() { budget.ChargeTerminating(c.state.world, c.contents, c.ledger) })
}

// ChargeOf returns the tenants that a namespace is charged to. gone says that ReleaseGone would end the charge.
func (c *Connection) ChargeOf(namespace string) (tenants []string, gone bool) {
	v := c.view()
	defer v.close()
	q := c.ledger.ChargedQuota(namespace)
	if q == nil {
		return nil, false
	}
	return q.ChargedTo, c.ledger.IsTerminating(namespace) && v.contents.Namespaces[namespace] == nil
}

// ReleaseGone ends the charges of the namespaces that have finished terminating, and returns the tenants that were charged.
func (c *Connection) ReleaseGone() (tenants []string) {
	withWorld{c}.Write(func() {
		for namespace, q := range c.ledger.Terminating() {
			if c.contents.Namespaces[namespace] == nil {
				tenants = append(tenants, q.ChargedTo...)
				c.ledger.Set(namespace, nil)
			}
		}
	})
	return tenants
}

// ReleaseActive ends the charges of the namespaces that have lost their quota without being deleted, or that have been
// made again, and returns the tenants that were charged. It first catches up on namespaces, because the news that a
// quota has gone can come before the news that its namespace is terminating.
func (c *Connection) ReleaseActive(ctx context.Context) (tenants []string, err error) {
	active := c.activeWithoutQuota()
	if len(active) == 0 {
		return nil, nil
	}
	if err := c.Namespaces.CatchUp(ctx); err != nil {
		return nil, fmt.Errorf("checking whether a namespace that has lost its quota is terminating: %w", err)
	}
	withWorld{c}.Write(func() {
		for namespace, q := range active {
			if c.ledger.ChargedQuota(namespace) == q && c.contents.Namespaces[namespace].Active() {
				tenants = append(tenants, q.ChargedTo...)
				c.ledger.Set(namespace, nil)
			}
		}
	})
	return tenants, nil
}

// activeWithoutQuota returns the last quota of each namespace that has lost it, and that looks active in the cache.
func (c *Connection) activeWithoutQuota() map[string]*budget.Quota {
	v := c.view()
	defer v.close()
	active := map[string]*budget.Quota{}
	for namespace, q := range c.ledger.Terminating() {
		if v.contents.Namespaces[namespace].Active() {
			active[namespace] = q
		}
	}
	return active
}
