package member

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const probeTimeout = 5 * time.Second

// connection is the way to one member. Only that member's reconciles use it, one at a time.
type connection struct {
	uid        types.UID
	kubeconfig []byte
	client     *kube.Client
	version    string
	// cluster, id and stop are set while the member is online.
	cluster *state.Cluster
	id      identity
	stop    context.CancelFunc
}

func (c *connection) close() {
	if c.stop != nil {
		c.stop()
	}
	c.cluster, c.stop = nil, nil
}

// connect brings the member online, or says why it cannot be.
func (r *Reconciler) connect(ctx context.Context, conn *connection, m *v1alpha1.MemberCluster) (condition.Condition, error) {
	data, problem, err := kubeconfig.Fetch(ctx, r.Client, r.State.Rules().Garden, m)
	if err != nil || problem.IsSet() {
		return problem, err
	}
	if conn.client == nil || !bytes.Equal(data, conn.kubeconfig) {
		fresh, problem := kubeconfig.Client(data, r.allowUnsafe)
		if problem.IsSet() {
			return problem, nil
		}
		r.dropIfOnline(conn, m)
		conn.kubeconfig, conn.client = data, fresh
	}
	clusterUID, err := conn.probe(ctx)
	if err != nil && conn.cluster != nil {
		clusterUID, err = conn.probe(ctx) // Going offline costs a full read, so one bad moment is not enough.
	}
	if err != nil {
		return r.unreachable(ctx, m, err), nil
	}
	id, problem, err := r.claim(ctx, m, clusterUID)
	if err == nil && !problem.IsSet() {
		// The proof that a value is unused must still know of this cluster once the MemberCluster has gone. The next probe tries again.
		if err := r.History.RememberMember(ctx, history.Member{Name: m.Name, UID: m.UID, Cluster: clusterUID}); err != nil && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot note a member in the history")
		}
	}
	if err != nil || problem.IsSet() || (conn.cluster != nil && conn.cluster == r.State.Cluster(cluster.Member(m.Name)) && id == conn.id) {
		return problem, err
	}
	r.dropIfOnline(conn, m)
	online, stop := context.WithCancel(logr.NewContext(r.leading, logr.FromContextOrDiscard(r.leading).WithValues("member", m.Name)))
	conn.id, conn.stop = id, stop
	if conn.cluster, err = r.State.Connect(online, cluster.Member(m.Name), id.hub, conn.client); err != nil {
		return r.unreachable(ctx, m, err), nil
	}
	r.State.SetOnline(m, conn.cluster)
	return condition.Condition{}, nil
}

// dropIfOnline is for a member that is about to be connected anew.
func (r *Reconciler) dropIfOnline(conn *connection, m *v1alpha1.MemberCluster) {
	if conn.cluster != nil {
		r.disconnect(conn, m, condition.Condition{})
	}
}

func (r *Reconciler) disconnect(conn *connection, m *v1alpha1.MemberCluster, why condition.Condition) {
	r.State.SetOffline(m, why)
	conn.close()
}

// probe returns the UID of the member's kube-system, which tells one cluster from another.
func (c *connection) probe(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	system, err := c.client.Namespaces.Get(ctx, "", metav1.NamespaceSystem)
	if err != nil {
		return "", err
	}
	version, err := c.client.Version(ctx)
	c.version = cmp.Or(text.Line(version, 64), c.version)
	return string(system.UID), err
}

// unreachable words a failed probe. The status has only what stays the same from try to try, so the error itself is logged.
func (r *Reconciler) unreachable(ctx context.Context, m *v1alpha1.MemberCluster, err error) condition.Condition {
	problem := problemOf(err, r.howToGrant())
	if !problem.Equal(condition.Ready(m.Status.Conditions)) && ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Info("A member fails its health probe", "error", text.Line(err.Error(), 1000))
	}
	return problem
}

func problemOf(err error, howToGrant string) condition.Condition {
	switch {
	case apierrors.IsUnauthorized(err):
		return condition.Condition{Reason: v1alpha1.ReasonUnauthorized, Message: "The member refuses the login; put a valid credential in the kubeconfig"}
	case apierrors.IsForbidden(err):
		return condition.Condition{Reason: v1alpha1.ReasonUnauthorized, Message: "The hub lacks a right in the member; " + howToGrant + ": " + text.Line(kube.Cause(err), 300)}
	default:
		return condition.Condition{Reason: v1alpha1.ReasonUnreachable, Message: "The member fails its health probe; check the kubeconfig's server and the network, or delete the MemberCluster to let go of it: " + text.Line(kube.Cause(err), 300)}
	}
}
