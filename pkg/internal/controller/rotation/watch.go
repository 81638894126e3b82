package rotation

import (
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
)

// settle lets the copies that change together share one reconcile. It is well below the shortest restart delay.
const settle = 500 * time.Millisecond

func (r *Controller) watchWorkloads(ctx context.Context, queue base.Queue) {
	r.restarts = queue
	metrics.Serve(ctx, r.count, metrics.Workloads)
	everything := wake.NewSignal()
	r.State.Subscribe(ctx, func(change state.Change) {
		switch change.Type {
		case state.ObjectChanged:
			r.enqueueIfUsed(change.Member, change.Key)
		case state.TargetChanged:
			for member, c := range r.allClusters() {
				r.enqueueIf(member, c, change.Key.Namespace, func() bool { return len(c.workloads[change.Key.Namespace]) > 0 })
			}
		case state.EverythingChanged, state.VisibilityChanged:
			everything.Send()
		default:
		}
	})
	for everything.Send(); everything.Await(ctx); {
		r.followClusters(ctx)
		for member, c := range r.allClusters() {
			for _, namespace := range c.namespaces() {
				queue.Add(base.Request(member, namespace))
			}
		}
	}
}

// workloadChanged tells the listener at once. A Delivery reads the workloads by itself, so it may count one that
// has changed back or gone by the time that a worker looks at the namespace.
func (r *Controller) workloadChanged(c *cluster, change workloadChange) {
	for _, src := range c.sourcesOf(change.namespace, change.affects) {
		r.workloadsChanged(src)
	}
	// A worker that has just noted a refusal must not skip its back-off.
	if change.written {
		r.restarts.Add(base.Request(c.Member(), change.namespace))
	}
}

func (r *Controller) enqueueIfUsed(member string, copied object.Key) {
	if c := r.cluster(member); c != nil {
		r.enqueueIf(member, c, copied.Namespace, func() bool { return c.users[copied.Local()][copied.Namespace] > 0 })
	}
}

// enqueueIf calls concerns under the cluster's guard.
func (r *Controller) enqueueIf(member string, c *cluster, namespace string, concerns func() bool) {
	is := false
	if c.guard.Read(func() { is = concerns() }); is {
		r.restarts.AddAfter(base.Request(member, namespace), settle)
	}
}

// followClusters watches the workloads of the hub and of each member that is online, and of no other.
func (r *Controller) followClusters(ctx context.Context) {
	before, now := r.allClusters(), map[string]*cluster{}
	for _, member := range r.Clusters() {
		online := r.State.Cluster(member)
		if c := before[member]; c != nil && c.Cluster == online {
			now[member] = c
		} else if online != nil {
			now[member] = newCluster(online, r.workloadChanged)
		}
	}
	// Whoever hears that a new cluster's workloads have been read must find that cluster.
	r.lock.Lock()
	r.clusters = now
	r.lock.Unlock()
	for member, c := range before {
		if now[member] != c {
			c.stop()
		}
	}
	for member, c := range now {
		if before[member] != c {
			c.start(ctx)
		}
	}
}

func (c *cluster) start(ctx context.Context) {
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
func (r *Controller) allClusters() map[string]*cluster {
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.clusters
}

func (r *Controller) cluster(member string) *cluster { return r.allClusters()[member] }
