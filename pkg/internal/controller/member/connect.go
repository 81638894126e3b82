package member

import (
	"bytes"
	"cmp"
	"context"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// connection is the way to one member. Only that member's reconciles use it, one at a time.
type connection struct {
	uid        types.UID
	kubeconfig []byte
	client     *kube.Client
	version    string
	// online, id and stop are set while the member is online.
	online *state.Connection
	id     identity
	stop   context.CancelFunc
}

func (c *connection) close() {
	if c.stop != nil {
		c.stop()
	}
	c.online = nil
	c.stop = nil
}

// connect brings the member online, or says why it cannot be. An error is the hub's.
func (r *Reconciler) connect(ctx context.Context, conn *connection, m *v1alpha1.MemberCluster) (condition.Condition, error) {
	if problem, err := r.ensureClient(ctx, conn, m); err != nil || problem.IsSet() {
		return problem, err
	}
	clusterUID, err := r.probe(ctx, conn)
	if err != nil && conn.online != nil {
		clusterUID, err = r.probe(ctx, conn) // Going offline costs a full read, so one bad moment is not enough.
	}
	if err != nil {
		return r.unreachable(ctx, m, err), nil
	}
	id, problem, err := r.claim(ctx, m, clusterUID)
	if err != nil || problem.IsSet() {
		return problem, err
	}
	r.remember(ctx, m, clusterUID)
	stillOnline := conn.online != nil && conn.online == r.State.Connection(cluster.Member(m.Name)) && conn.id == id
	if stillOnline {
		return condition.Condition{}, nil
	}
	return r.bringOnline(ctx, conn, m, id), nil
}

// ensureClient reads the member's kubeconfig, and makes a new client if that has changed.
func (r *Reconciler) ensureClient(ctx context.Context, conn *connection, m *v1alpha1.MemberCluster) (condition.Condition, error) {
	data, problem, err := r.Dialer.Kubeconfig(ctx, m)
	if err != nil || problem.IsSet() {
		return problem, err
	}
	if conn.client != nil && bytes.Equal(data, conn.kubeconfig) {
		return condition.Condition{}, nil
	}
	client, problem := r.Dialer.NewClient(data)
	if problem.IsSet() {
		return problem, nil
	}
	r.dropIfOnline(conn, m)
	conn.kubeconfig = data
	conn.client = client
	return condition.Condition{}, nil
}

func (r *Reconciler) probe(ctx context.Context, conn *connection) (clusterUID string, err error) {
	clusterUID, version, err := r.Dialer.Probe(ctx, conn.client)
	conn.version = cmp.Or(version, conn.version)
	return clusterUID, err
}

// remember notes the member in the history, because the proof that a value is unused must still know of this cluster
// once the MemberCluster has gone. If that fails, the next probe tries again.
func (r *Reconciler) remember(ctx context.Context, m *v1alpha1.MemberCluster, clusterUID string) {
	err := r.History.RememberMember(ctx, history.Member{Name: m.Name, UID: m.UID, Cluster: clusterUID})
	if err != nil && ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Error(err, "Cannot note a member in the history")
	}
}

// bringOnline reads the member and hands it to the state, or says why that has failed.
func (r *Reconciler) bringOnline(ctx context.Context, conn *connection, m *v1alpha1.MemberCluster, id identity) condition.Condition {
	r.dropIfOnline(conn, m)
	log := logr.FromContextOrDiscard(r.leading).WithValues("member", m.Name)
	whileOnline, stop := context.WithCancel(logr.NewContext(r.leading, log))
	conn.id = id
	conn.stop = stop
	online, err := r.State.Connect(whileOnline, cluster.Member(m.Name), id.hubID, conn.client)
	if err != nil {
		return r.unreachable(ctx, m, err)
	}
	conn.online = online
	r.State.SetOnline(m, online)
	return condition.Condition{}
}

// dropIfOnline is for a member that is about to be connected anew.
func (r *Reconciler) dropIfOnline(conn *connection, m *v1alpha1.MemberCluster) {
	if conn.online != nil {
		r.disconnect(conn, m, condition.Condition{})
	}
}

func (r *Reconciler) disconnect(conn *connection, m *v1alpha1.MemberCluster, why condition.Condition) {
	r.State.SetOffline(m, why)
	conn.close()
}

// unreachable returns the condition for a failed probe. The status has only what stays the same from try to try, so the error itself is logged.
func (r *Reconciler) unreachable(ctx context.Context, m *v1alpha1.MemberCluster, err error) condition.Condition {
	problem := problemOf(err, r.howToGrant())
	if !problem.Equal(condition.Ready(m.Status.Conditions)) && ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Info("A member fails its health probe", "error", text.OneLine(err.Error(), 1000))
	}
	return problem
}

func problemOf(err error, howToGrant string) condition.Condition {
	switch {
	case apierrors.IsUnauthorized(err):
		return condition.Condition{Reason: v1alpha1.ReasonUnauthorized, Message: "The member refuses the login; put a valid credential in the kubeconfig"}
	case apierrors.IsForbidden(err):
		return condition.Condition{Reason: v1alpha1.ReasonUnauthorized, Message: "The hub lacks a right in the member; " + howToGrant + ": " + text.OneLine(kube.Cause(err), 300)}
	default:
		return condition.Condition{Reason: v1alpha1.ReasonUnreachable, Message: "The member fails its health probe; check the kubeconfig's server and the network, or delete the MemberCluster to let go of it: " + text.OneLine(kube.Cause(err), 300)}
	}
}
