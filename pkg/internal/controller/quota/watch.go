package quota

import (
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const (
	// Changes to a subtree wait a moment, so that many share one allocation. The wait is longer for a larger subtree.
	settle          = 5 * time.Millisecond
	settlePerTenant = 200 * time.Microsecond
	// usageDelay is that wait for a change of usage, which pods cause all the time.
	usageDelay = time.Second
)

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[request]) {
	r.leading = ctx
	r.queue = queue
	metrics.Serve(ctx, r.exportGauges, metrics.BudgetLimit, metrics.BudgetGranted, metrics.BudgetUsed, metrics.BudgetWait)
	r.State.Follow(ctx, func(c state.Change) { r.enqueueTenant(c.Cluster, c.Key.Name, settle) }, state.QuotaChanged)
	r.State.Follow(ctx, func(c state.Change) { r.enqueueTenant(c.Cluster, c.Key.Name, usageDelay) }, state.UsageChanged)
	r.State.Follow(ctx, func(c state.Change) { r.namespaceChanged(c.Key.Namespace) }, state.TargetChanged)
	r.State.Follow(ctx, func(state.Change) { r.everythingChanged() }, state.EverythingChanged, state.WatchHealthChanged)
	base.FollowTenants(ctx, r.State, r.tenantChanged)
}

func (r *Reconciler) namespaceChanged(namespace string) {
	for id, c := range r.clusters.All() {
		tenants, gone := c.ledger.ChargeOf(namespace)
		if gone {
			r.queue.Add(request{Cluster: id, Review: true})
			continue
		}
		for _, tenant := range tenants {
			r.enqueueTenant(id, tenant, settle)
		}
	}
}

func (r *Reconciler) everythingChanged() {
	for id, c := range r.clusters.All() {
		r.queue.Add(request{Cluster: id, Review: true})
		for _, tenant := range c.ledger.QuotaOwners() {
			r.enqueueTenant(id, tenant, settle)
		}
	}
}

// tenantChanged enqueues the subtree that a tenant is in now, and the subtree that it was in at the last allocation.
func (r *Reconciler) tenantChanged(name string) {
	for _, id := range r.State.BudgetClusters(name) {
		r.enqueueTenant(id, name, settle)
	}
	for id, c := range r.clusters.All() {
		if last := c.results.of(name); last != nil {
			r.enqueueSubtree(id, last.top, settle)
		} else if !c.loaded.Load() {
			// The tenant may have had the last budget in a cluster whose watch has never worked.
			r.queue.AddAfter(request{Cluster: id, Review: true}, usageDelay)
		}
	}
}

// enqueueTenant enqueues the subtree that a tenant is in now.
func (r *Reconciler) enqueueTenant(id cluster.ID, tenant string, delay time.Duration) {
	if top := r.State.BudgetTop(tenant); top != "" {
		r.enqueueSubtree(id, top, delay)
	}
}

func (r *Reconciler) enqueueSubtree(id cluster.ID, top string, delay time.Duration) {
	if c, watched := r.clusters.Get(id); watched {
		delay = max(delay, time.Duration(c.results.sizeOf(top))*settlePerTenant)
	}
	r.queue.AddAfter(request{Cluster: id, Top: top}, delay)
}
