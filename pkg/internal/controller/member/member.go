// Package member keeps a connection to each MemberCluster, and writes its status.
package member

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const (
	probeEvery = 5 * time.Second
	// workers is high because a dead member holds one for as long as its probes take.
	workers = 128
)

// Reconciler reconciles MemberClusters.
type Reconciler struct {
	base.Deps
	allowUnsafe bool
	// leading ends when the controller does. Connections last that long, and not just one reconcile.
	leading context.Context

	lock        sync.Mutex
	connections map[string]*connection
	// claiming lets one member at a time find out whether its cluster is taken.
	claiming sync.Mutex
}

// Add has the manager keep members connected. allowUnsafe lets kubeconfigs run programs and read files.
func Add(mgr manager.Manager, deps base.Deps, allowUnsafe bool) error {
	r := &Reconciler{Deps: deps, allowUnsafe: allowUnsafe, connections: map[string]*connection{}}
	byName := func(req reconcile.Request) string { return req.Name }
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "member", Workers: workers, GroupOf: byName, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.leading = ctx
	r.State.FollowAll(ctx, func(c state.Change) {
		if c.Type == state.MemberChanged {
			queue.Add(base.Request("", c.Key.Name))
		} else if c.Type == state.WatchHealthChanged && !c.Cluster.IsHub() {
			queue.Add(base.Request("", c.Cluster.MemberName()))
		}
	})
	r.State.Read(func(w *world.World) {
		for name := range w.Members {
			queue.Add(base.Request("", name))
		}
	})
}

// Reconcile probes a member, connects or disconnects it, and reports. When a probe fails, all that
// was known of the member is dropped. When one passes again it is read anew, and only the difference is written.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	m := r.member(req.Name)
	conn := r.connectionOf(req.Name, m)
	if m == nil {
		return reconcile.Result{}, nil
	}
	problem, err := r.connect(ctx, conn, m)
	if err == nil && ctx.Err() == nil {
		if problem.IsSet() {
			r.disconnect(conn, m, problem)
		}
		err = r.report(ctx, conn, m, problem)
	}
	// An error is the hub's, and says nothing about the member. Returning it would put the next probe off.
	if err != nil && ctx.Err() == nil && !apierrors.IsConflict(err) {
		logr.FromContextOrDiscard(ctx).Error(err, "Cannot look after a member")
	}
	return reconcile.Result{RequeueAfter: probeEvery}, nil
}

func (r *Reconciler) member(name string) (m *v1alpha1.MemberCluster) {
	r.State.Read(func(w *world.World) {
		if member := w.Members[name]; member != nil {
			m = member.MemberCluster
		}
	})
	return m
}

// connectionOf returns m's connection, and closes that of an earlier MemberCluster of the same name. m may be nil.
func (r *Reconciler) connectionOf(name string, m *v1alpha1.MemberCluster) *connection {
	r.lock.Lock()
	defer r.lock.Unlock()
	if old := r.connections[name]; old != nil && (m == nil || m.UID != old.uid) {
		old.close()
		delete(r.connections, name)
		metrics.MemberReady.DeleteLabelValues(name)
	}
	if m != nil && r.connections[name] == nil {
		r.connections[name] = &connection{uid: m.UID}
	}
	return r.connections[name]
}
