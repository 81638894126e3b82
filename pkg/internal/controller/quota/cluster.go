package quota

import (
	"context"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// clusterQuotas is the hub or a member, while its quotas are watched.
type clusterQuotas struct {
	*state.Cluster
	api      *kube.Resource[*corev1.ResourceQuota]
	store    state.Store
	stop     context.CancelFunc
	attempts attempts
	// charged says that chargeTerminating has done its work.
	charged atomic.Bool

	// lock guards the rest. It is taken after the state's locks.
	lock      sync.Mutex
	standings map[string]*standing
	// subtrees has the standings again, by the name in the request that made them.
	subtrees map[string][]*standing
}

// connect returns a cluster whose quotas are watched, or nil if it is offline.
func (r *Reconciler) connect(id cluster.ID) *clusterQuotas {
	online := r.State.Cluster(id)
	r.lock.Lock()
	old := r.clusters[id]
	if old != nil && old.Cluster == online {
		r.lock.Unlock()
		return old
	}
	var c *clusterQuotas
	if delete(r.clusters, id); online != nil {
		c = &clusterQuotas{Cluster: online, api: online.Client.Quotas(), standings: map[string]*standing{}, subtrees: map[string][]*standing{}}
		c.store, r.clusters[id] = online.NewQuotaStore(c.api), c
		r.start(c)
	}
	r.lock.Unlock()
	if old != nil {
		old.stop()
	}
	return c
}

// review ends the watch of a member that is offline. It also ends one that has never worked and is no longer
// needed, which would otherwise count as unobserved for ever.
func (r *Reconciler) review(id cluster.ID) {
	c := r.watched()[id]
	if c == nil {
		return
	}
	needed := false
	c.ReadOnline(func(w *world.World, _ *world.Contents) { needed = c.charged.Load() || budget.AnyIn(w, id) })
	if needed {
		return
	}
	r.lock.Lock()
	if r.clusters[id] == c {
		delete(r.clusters, id)
	}
	r.lock.Unlock()
	// The end of the watch is a change of visibility, which brings any new budget round again.
	c.stop()
}
