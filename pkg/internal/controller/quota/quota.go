// Package quota keeps the ResourceQuotas that budgets are cut into. It watches them in a cluster
// only once a tenant there has a budget.
package quota

import (
	"context"
	"errors"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/clusters"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const workers = 4

// State is what the reconciler reads about all clusters.
type State interface {
	clusters.Membership
	TenantNames() []string
	HasBudgets(cluster.ID) bool
	BudgetTop(tenant string) string
	BudgetClusters(tenant string) []cluster.ID
}

// TenantReader reads Tenants from the API server.
type TenantReader interface {
	Get(ctx context.Context, namespace, name string) (*v1alpha1.Tenant, error)
}

// Config is what the reconciler works with.
type Config struct {
	State   State
	Tenants TenantReader
	Clock   clock.PassiveClock
}

// Reconciler reconciles budgets.
type Reconciler struct {
	Config
	// reports gets the name of each Tenant whose Report may have changed.
	reports *schedule.Feed[string]
	// open returns the ways to read and write the quotas of a connection.
	open func(*state.Connection) (ledger, quotaClient)

	// leading ends when the controller does. A watch lasts that long, and not just for one reconcile.
	leading context.Context
	queue   workqueue.TypedDelayingInterface[request]

	// clusters has the clusters whose quotas are watched.
	clusters *clusters.Registry[*watchedCluster]
	// changingWatches guards wanted, and is held for each Sync of clusters.
	changingWatches sync.Mutex
	wanted          sets.Set[cluster.ID]
}

// request asks for the budgets of one subtree to be divided in one cluster, or for a review of that cluster.
type request struct {
	Cluster cluster.ID
	// Top is the Tenant at the top of a subtree with budgets. It may also be a Tenant that has no budget any more, so
	// that its quota is deleted.
	Top string
	// Review asks for the upkeep of the cluster as a whole; see Reconciler.review. Such a request has no Top.
	Review bool
}

func (req request) team() string { return tenancy.TeamOf(req.Top) }

func (req request) logFields() []any {
	if req.Review {
		return []any{"member", req.Cluster.MemberName(), "review", true}
	}
	return []any{"member", req.Cluster.MemberName(), "tenant", req.Top}
}

// New returns a reconciler that watches no cluster yet.
func New(config Config) *Reconciler {
	r := &Reconciler{Config: config, reports: schedule.NewFeed[string](), open: openConnection, wanted: sets.Set[cluster.ID]{}}
	r.clusters = clusters.NewRegistry(config.State, clusters.Config[*watchedCluster]{
		Wanted: r.wanted.Has,
		New:    r.newWatchedCluster,
		Start:  func(ctx context.Context, c *watchedCluster) { c.ledger.WatchQuotas(ctx) },
	})
	return r
}

// AddTo has the manager reconcile budgets, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	return base.Add(mgr, base.Controller[request]{
		Name: "quota", Workers: workers, GroupOf: request.team, LogFields: request.logFields, After: after, Watch: r.watch,
	}, r)
}

// Reconcile divides a subtree's budgets in one cluster, and makes the writes that are safe now.
// Each write comes back through the watch, and so leads to the next.
func (r *Reconciler) Reconcile(ctx context.Context, req request) (reconcile.Result, error) {
	if req.Review {
		r.review(req.Cluster)
		return reconcile.Result{}, nil
	}
	c := r.ensureWatched(req.Cluster)
	if c == nil {
		return reconcile.Result{}, nil
	}
	// If this fails, the charges stay. That takes nothing from any tenant, so the allocation can go ahead.
	released, releaseErr := c.ledger.ReleaseActive(ctx)
	for _, tenant := range released {
		r.enqueueTenant(c.id, tenant, settle) // The namespace may have been charged to another subtree, which now has room.
	}
	due, lookAgain := c.attempts.due(r.allocate(c, req.Top))
	confirmed, confirmErr := r.confirmBudgets(ctx, due)
	writeErr := c.writeAll(ctx, confirmed)
	if writeErr != nil {
		r.allocate(c, req.Top) // This puts the failures into the Tenants' reports.
	}
	if err := errors.Join(releaseErr, confirmErr, writeErr); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: lookAgain}, nil
}

// allocate divides a subtree's budgets, records what each tenant gets, and returns the writes. It does nothing while a
// watch that it depends on is unhealthy. When that watch recovers, all subtrees are enqueued again.
func (r *Reconciler) allocate(c *watchedCluster, top string) []budget.QuotaStep {
	if !c.loadLedger() {
		return nil
	}
	// When a tenant moves, two workers may allocate its old and its new subtree at the same time. The lock
	// makes them record in the order in which they have read, so the old subtree cannot claim the tenant back.
	c.allocating.Lock()
	defer c.allocating.Unlock()
	shares, steps, known := c.ledger.Allocate(top)
	if !known {
		return nil
	}
	changed, allocateAgain := c.results.record(top, shares, c.attempts.refusals(steps))
	for _, tenant := range changed {
		r.reports.Publish(tenant)
	}
	for other := range allocateAgain {
		r.enqueueSubtree(c.id, other, settle)
	}
	return steps
}
