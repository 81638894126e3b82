// Package member keeps a connection to each MemberCluster, renews its token, and writes its status. It makes the
// connections that clusters.Registry follows for everybody else.
package member

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const (
	probeEvery = 5 * time.Second
	// workers is high because a dead member holds one for as long as its probes take.
	workers = 128
)

// State is what the reconciler reads of the observed world, and how it hands connections over.
type State interface {
	base.Follower
	Rules() *settings.Rules
	HubUID() string
	CopiedKinds() []kinds.ID
	HasBudgets(cluster.ID) bool
	MemberCluster(name string) *v1alpha1.MemberCluster
	AllMemberClusters() []*v1alpha1.MemberCluster
	PutMemberCluster(*v1alpha1.MemberCluster)
	HealthOfCluster(cluster.ID) health.WatchStatus

	Connection(cluster.ID) *state.Connection
	Connect(ctx context.Context, id cluster.ID, hubID string, client *kube.Client) (*state.Connection, error)
	SetOnline(*v1alpha1.MemberCluster, *state.Connection)
	SetOffline(m *v1alpha1.MemberCluster, why condition.Condition)
}

// Client writes MemberClusters on the hub's API server.
type Client interface {
	Patch(ctx context.Context, have *v1alpha1.MemberCluster, change func(*v1alpha1.MemberCluster)) (*v1alpha1.MemberCluster, error)
	UpdateStatus(context.Context, *v1alpha1.MemberCluster) (*v1alpha1.MemberCluster, error)
}

// History remembers the clusters that have been members.
type History interface {
	RememberMember(context.Context, history.Member) error
}

// Config is what the reconciler works with.
type Config struct {
	State   State
	Members Client
	Dialer  Dialer
	History History
	Events  base.Events
	// Clock is the real one if it is nil.
	Clock clock.PassiveClock
}

// Reconciler reconciles MemberClusters.
type Reconciler struct {
	Config
	// leading ends when the controller does. Connections last that long, and not just for one reconcile.
	leading context.Context

	lock        sync.Mutex
	connections map[string]*connection
	// claiming lets one member at a time find out whether its cluster is taken.
	claiming sync.Mutex
}

// New returns a reconciler.
func New(config Config) *Reconciler {
	if config.Clock == nil {
		config.Clock = clock.RealClock{}
	}
	return &Reconciler{Config: config, connections: map[string]*connection{}}
}

// AddTo has the manager keep members connected, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	byName := func(req reconcile.Request) string { return req.Name }
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "member", Workers: workers, GroupOf: byName, After: after, Watch: r.watch}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.leading = ctx
	r.State.Follow(ctx, func(c state.Change) { queue.Add(base.Request("", c.Key.Name)) }, state.MemberChanged)
	r.State.Follow(ctx, func(c state.Change) {
		if !c.Cluster.IsHub() {
			queue.Add(base.Request("", c.Cluster.MemberName()))
		}
	}, state.WatchHealthChanged)
	for _, m := range r.State.AllMemberClusters() {
		queue.Add(base.Request("", m.Name))
	}
}

// Reconcile probes a member, connects or disconnects it, and reports. When a probe fails, all that was known of the
// member is dropped. When a probe passes again, the member is read anew, and only the difference is written.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	m := r.State.MemberCluster(req.Name)
	conn := r.connectionOf(req.Name, m)
	if m == nil {
		return reconcile.Result{}, nil
	}
	// An error is the hub's, and says nothing about the member. Returning it would put the next probe off.
	if err := r.connectAndReport(ctx, conn, m); err != nil && ctx.Err() == nil && !apierrors.IsConflict(err) {
		logr.FromContextOrDiscard(ctx).Error(err, "Cannot look after a member")
	}
	return reconcile.Result{RequeueAfter: probeEvery}, nil
}

func (r *Reconciler) connectAndReport(ctx context.Context, conn *connection, m *v1alpha1.MemberCluster) error {
	problem, err := r.connect(ctx, conn, m)
	if err != nil || ctx.Err() != nil {
		return err
	}
	if problem.IsSet() {
		r.disconnect(conn, m, problem)
	} else {
		r.renewIfDue(ctx, conn)
	}
	return r.report(ctx, conn, m, problem)
}

// connectionOf returns m's connection, and closes the connection of an earlier MemberCluster of the same name. m may be nil.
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
