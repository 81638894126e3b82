package quota

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const (
	// Changes to a subtree wait a moment, so that many share one allocation. That takes longer for a larger subtree.
	settle, settlePerTenant = 5 * time.Millisecond, 200 * time.Microsecond
	// usageDelay is that moment for a change of usage, which pods cause all the time.
	usageDelay = time.Second
)

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[request]) {
	r.queue = queue
	r.start = func(c *clusterQuotas) {
		var watching context.Context
		watching, c.stop = context.WithCancel(ctx)
		// Watch tells the listeners, which take the lock that our caller holds.
		go c.Watch(watching, kinds.ResourceQuotas, c.store)
	}
	metrics.Serve(ctx, r.count, metrics.BudgetLimit, metrics.BudgetGranted, metrics.BudgetUsed, metrics.BudgetWait)
	r.State.FollowAll(ctx, r.changed)
	r.WatchTenants(ctx, r.tenantChanged)
}

func (r *Reconciler) changed(change state.Change) {
	switch change.Type {
	case state.QuotaChanged:
		r.enqueue(change.Cluster, change.Key.Name, settle)
	case state.UsageChanged:
		r.enqueue(change.Cluster, change.Key.Name, usageDelay)
	case state.TargetChanged:
		for id, c := range r.watched() {
			for _, tenant := range c.release(change.Key.Namespace) {
				r.enqueue(id, tenant, settle)
			}
		}
	case state.EverythingChanged, state.WatchHealthChanged:
		for id, c := range r.watched() {
			r.queue.Add(request{Cluster: id, Review: true})
			for _, tenant := range c.owners() {
				r.enqueue(id, tenant, settle)
			}
		}
	default:
	}
}

// tenantChanged is all that runs while no Tenant has a budget. A status.quota is the trace of one that was removed.
func (r *Reconciler) tenantChanged(name string) {
	var clusters []cluster.ID
	r.State.Read(func(w *world.World) {
		if t := w.Tree.Tenants[name]; t != nil && (t.Status.Quota != nil || budget.TopOf(w, t) != nil) {
			chain, _ := w.Tree.Chain(t)
			members, _ := w.MembersOf(chain)
			clusters = cluster.WithHub(members)
		}
	})
	for _, id := range clusters {
		r.enqueue(id, name, settle)
	}
	for id, c := range r.watched() {
		if old := c.standing(name); old != nil {
			r.queue.AddAfter(request{Cluster: id, Top: old.top}, c.delay(old.top, settle))
		} else if !c.charged.Load() {
			r.queue.AddAfter(request{Cluster: id, Review: true}, usageDelay)
		}
	}
}

// enqueue asks for the subtree that a tenant is in now.
func (r *Reconciler) enqueue(id cluster.ID, tenant string, after time.Duration) {
	top := ""
	r.State.Read(func(w *world.World) {
		if t := w.Tree.Tenants[tenant]; t != nil {
			top = cmp.Or(budget.TopOf(w, t), t).Name
		}
	})
	if top != "" {
		r.queue.AddAfter(request{Cluster: id, Top: top}, r.watched()[id].delay(top, after))
	}
}

// delay may be called on a nil cluster.
func (c *clusterQuotas) delay(top string, least time.Duration) time.Duration {
	if c == nil {
		return least
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	return max(least, time.Duration(len(c.subtrees[top]))*settlePerTenant)
}

// owners returns the tenants that have a quota in the cluster.
func (c *clusterQuotas) owners() (tenants []string) {
	c.Read(func(w *world.World, cached *world.Contents) {
		for namespace := range c.LockedLedger().Quotas {
			tenants = append(tenants, w.Tree.Claimants(namespace)...)
		}
	})
	return tenants
}

func (r *Reconciler) watched() map[cluster.ID]*clusterQuotas {
	r.lock.Lock()
	defer r.lock.Unlock()
	if len(r.clusters) == 0 {
		return nil
	}
	return maps.Clone(r.clusters)
}
