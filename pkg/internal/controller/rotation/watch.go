package rotation

import (
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// settle lets the copies that change together share one reconcile. It is well below the shortest restart delay.
const settle = 500 * time.Millisecond

func (r *Controller) watchWorkloads(ctx context.Context, queue base.Queue[restartRequest]) {
	r.restarts = queue
	metrics.Serve(ctx, r.count, metrics.Workloads)
	everything := schedule.NewSignal()
	r.State.FollowAll(ctx, func(change state.Change) {
		switch change.Type {
		case state.ObjectChanged:
			r.enqueueIfUsed(change.Cluster, change.Key)
		case state.TargetChanged:
			for id, c := range r.allClusters() {
				r.enqueueIf(id, c, change.Key.Namespace, func() bool { return len(c.workloads[change.Key.Namespace]) > 0 })
			}
		case state.EverythingChanged, state.WatchHealthChanged:
			everything.Send()
		default:
		}
	})
	for everything.Send(); everything.Await(ctx); {
		r.followClusters(ctx)
		for id, c := range r.allClusters() {
			for _, namespace := range c.namespaces() {
				queue.Add(restartRequest{Cluster: id, Namespace: namespace})
			}
		}
	}
}

// workloadChanged tells the listener at once. A Delivery reads the workloads by itself, so it may count one that
// has changed back or gone by the time that a worker looks at the namespace.
func (r *Controller) workloadChanged(c *clusterWorkloads, change workloadChange) {
	for _, src := range c.sourcesOf(change.namespace, change.affects) {
		r.workloadsChanged(src)
	}
	// A worker that has just noted a refusal must not skip its back-off.
	if change.written {
		r.restarts.Add(restartRequest{Cluster: c.ID(), Namespace: change.namespace})
	}
}

func (r *Controller) enqueueIfUsed(id cluster.ID, copied object.Key) {
	if c := r.cluster(id); c != nil {
		r.enqueueIf(id, c, copied.Namespace, func() bool { return c.users[copied.Local()][copied.Namespace] > 0 })
	}
}

// enqueueIf calls concerns under the cluster's guard.
func (r *Controller) enqueueIf(id cluster.ID, c *clusterWorkloads, namespace string, concerns func() bool) {
	is := false
	if c.guard.Read(func() { is = concerns() }); is {
		r.restarts.AddAfter(restartRequest{Cluster: id, Namespace: namespace}, settle)
	}
}

// followClusters watches the workloads of the hub and of each member that is online, and of no other.
func (r *Controller) followClusters(ctx context.Context) {
	before, now := r.allClusters(), map[cluster.ID]*clusterWorkloads{}
	for _, id := range cluster.WithHub(r.Members()) {
		online := r.State.Cluster(id)
		if c := before[id]; c != nil && c.Cluster == online {
			now[id] = c
		} else if online != nil {
			now[id] = newCluster(online, r.workloadChanged)
		}
	}
	// Whoever hears that a new cluster's workloads have been read must find that cluster.
	r.lock.Lock()
	r.clusters = now
	r.lock.Unlock()
	for id, c := range before {
		if now[id] != c {
			c.stop()
		}
	}
	for id, c := range now {
		if before[id] != c {
			c.start(ctx)
		}
	}
}

func (c *clusterWorkloads) start(ctx context.Context) {
	ctx, c.stop = context.WithCancel(ctx)
	for kind, store := range c.stores {
		c.Watch(ctx, kind, store)
	}
	go func() {
		if c.claimed.Await(ctx) {
			c.newVolumeStore().Run(ctx)
		}
	}()
}

// allClusters returns a map that is never changed.
func (r *Controller) allClusters() map[cluster.ID]*clusterWorkloads {
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.clusters
}

func (r *Controller) cluster(id cluster.ID) *clusterWorkloads { return r.allClusters()[id] }
