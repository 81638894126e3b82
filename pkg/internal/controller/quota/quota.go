// Package quota keeps the ResourceQuotas that budgets are cut into. It watches them in a cluster
// only once a tenant there has a budget.
package quota

import (
	"context"
	"errors"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

const workers = 4

// request asks for the budgets of one subtree to be divided in one cluster, or for a review of that cluster.
type request struct {
	Cluster cluster.ID
	// Top is the Tenant at the top of a subtree with budgets. It may also be a Tenant that has no budget any more, so
	// that its quota goes.
	Top string
	// Review asks only whether the cluster must still be watched. Such a request has no Top.
	Review bool
}

func (req request) logFields() []any {
	if req.Review {
		return []any{"member", req.Cluster.MemberName(), "review", true}
	}
	return []any{"member", req.Cluster.MemberName(), "tenant", req.Top}
}

// Reconciler reconciles budgets.
type Reconciler struct {
	base.Deps
	queue base.Queue[request]
	// start begins to watch a cluster, for as long as we lead.
	start func(*clusterQuotas)

	lock sync.Mutex
	// clusters has those that are watched.
	clusters map[cluster.ID]*clusterQuotas
	// listener is told of each Tenant that stands differently than before.
	listener func(tenant string)
}

// Add has the manager reconcile budgets.
func Add(mgr manager.Manager, deps base.Deps) (*Reconciler, error) {
	r := &Reconciler{Deps: deps, clusters: map[cluster.ID]*clusterQuotas{}, listener: func(string) {}}
	byTeam := func(req request) string { return tenancy.TeamOf(req.Top) }
	return r, base.Add(mgr, base.Controller[request]{
		Name: "quota", Workers: workers, GroupOf: byTeam, LogFields: request.logFields, After: deps.Syncer.Started(), Watch: r.watch,
	}, r)
}

// Reconcile divides a subtree's budgets in one cluster, and makes the writes that are safe now.
// Each write comes back through the watch, and so leads to the next.
func (r *Reconciler) Reconcile(ctx context.Context, req request) (reconcile.Result, error) {
	if req.Review {
		r.review(req.Cluster)
		return reconcile.Result{}, nil
	}
	c := r.connect(req.Cluster)
	if c == nil {
		return reconcile.Result{}, nil
	}
	// While this fails the charges stay, which takes nothing from anyone.
	unconfirmed := c.releaseActive(ctx)
	steps := r.plan(c, req.Top)
	due, again := c.attempts.due(steps, time.Now())
	due, err := r.confirmBudgets(ctx, due)
	failed := c.writeAll(ctx, due)
	if failed != nil {
		r.plan(c, req.Top) // The Tenants' status names the failures.
	}
	if err = errors.Join(unconfirmed, err, failed); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: again}, nil
}

// plan allocates, records how each tenant stands, and returns the steps. While it cannot see, it does nothing.
func (r *Reconciler) plan(c *clusterQuotas, name string) (steps []budget.Step) {
	var changed []string
	c.chargeTerminating()
	c.ReadOnline(func(w *world.World, cached *world.Contents) {
		if !c.charged.Load() || !c.sees(w) {
			return // A change of visibility brings it round again.
		}
		var shares []*budget.Share
		if t := w.Tree.Tenants[name]; t != nil && (budget.TopOf(w, t) == nil || budget.TopOf(w, t) == t) {
			allocation := budget.AllocateSubtree(w, cached, c.LockedLedger(), t)
			shares, steps = allocation.Shares, allocation.Steps()
		}
		// This is recorded while the world stands still, so that a tenant which has moved is not claimed by its old subtree.
		changed = c.record(name, shares, c.attempts.refusals(steps))
	})
	r.lock.Lock()
	listener := r.listener
	r.lock.Unlock()
	for _, tenant := range changed {
		listener(tenant)
	}
	return steps
}

// sees says whether the tree, the namespaces and the quotas can all be seen.
func (c *clusterQuotas) sees(w *world.World) bool {
	return c.LockedHealth().Of(func(watched health.Watched) bool {
		here := watched.Cluster == c.ID() && (watched.Resource == kinds.ResourceQuotas || watched.Resource == kinds.Namespaces)
		return here || watched.Resource == kinds.Tenants
	}).Clear()
}
