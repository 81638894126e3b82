package quota

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// ledger is what the state knows about the quotas of one connection to a cluster.
type ledger interface {
	HubID() string
	WatchQuotas(context.Context)
	QuotasListed() bool
	QuotaOwners() []string
	Allocate(top string) (shares []*budget.TenantShare, steps []budget.QuotaStep, known bool)
	ChargeTerminating()
	ChargeOf(namespace string) (tenants []string, gone bool)
	ReleaseGone() (tenants []string)
	ReleaseActive(context.Context) (tenants []string, err error)
}

// stateLedger is a connection together with the store that fills its ledger.
type stateLedger struct {
	*state.Connection
	store state.Store
}

func (l stateLedger) WatchQuotas(ctx context.Context) { l.Watch(ctx, kinds.ResourceQuotas, l.store) }
func (l stateLedger) QuotasListed() bool              { return l.store.Health().Listed }

func openConnection(connection *state.Connection) (ledger, quotaClient) {
	api := connection.Client.Quotas()
	return stateLedger{connection, connection.NewQuotaStore(api)}, api
}

// watchedCluster is the hub or a member, for as long as its quotas are watched over one connection.
type watchedCluster struct {
	id         cluster.ID
	connection *state.Connection
	ledger     ledger
	api        quotaClient
	attempts   attempts
	results    results
	allocating sync.Mutex

	loading sync.Once
	// loaded says that the quotas have been listed, and that the terminating namespaces have been charged.
	loaded atomic.Bool
}

func (r *Reconciler) newWatchedCluster(id cluster.ID, connection *state.Connection) *watchedCluster {
	c := &watchedCluster{id: id, connection: connection, attempts: newAttempts(r.Clock)}
	c.ledger, c.api = r.open(connection)
	return c
}

// loadLedger completes the ledger after the first list of quotas. It is false until that list has come.
func (c *watchedCluster) loadLedger() bool {
	if !c.loaded.Load() && c.ledger.QuotasListed() {
		c.loading.Do(c.ledger.ChargeTerminating)
		c.loaded.Store(true)
	}
	return c.loaded.Load()
}

// ensureWatched returns a cluster, and starts to watch its quotas if need be. It returns nil for a member that is offline.
func (r *Reconciler) ensureWatched(id cluster.ID) *watchedCluster {
	r.changingWatches.Lock()
	defer r.changingWatches.Unlock()
	connection := r.State.Connection(id)
	c, watched := r.clusters.Get(id)
	switch {
	case watched && c.connection == connection:
		return c
	case connection == nil:
		r.stopWatching(id)
		return nil
	}
	r.wanted.Insert(id)
	r.clusters.Sync(r.leading)
	c, _ = r.clusters.Get(id)
	return c
}

// review ends the charges of namespaces that have gone, and ends the watch of a member that is offline. It also ends
// a watch that has never worked and is no longer needed, which would otherwise count as unobserved for ever.
func (r *Reconciler) review(id cluster.ID) {
	r.changingWatches.Lock()
	defer r.changingWatches.Unlock()
	c, watched := r.clusters.Get(id)
	if !watched {
		r.wanted.Delete(id) // The Sync for another cluster has found this member offline.
		return
	}
	for _, tenant := range c.ledger.ReleaseGone() {
		r.enqueueTenant(id, tenant, settle)
	}
	online := c.connection == r.State.Connection(id)
	needed := online && (c.loaded.Load() || r.State.HasBudgets(id))
	if !needed {
		// A budget that is made at this moment is not missed: the end of a failing watch enqueues all tenants again.
		r.stopWatching(id)
	}
}

// stopWatching must be called with changingWatches.
func (r *Reconciler) stopWatching(id cluster.ID) {
	if r.wanted.Has(id) {
		r.wanted.Delete(id)
		r.clusters.Sync(r.leading)
	}
}
