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
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// connection is the way to one member. Only that member's reconciles use it, one at a time.
type connection struct {
	uid types.UID
	// stored is the kubeconfig that login uses, as it was last read.
	stored  kubeconfig.Stored
	login   *kubeconfig.Login
	version string
	// token is nil unless the kubeconfig has a token that we renew.
	token *renewal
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
	if how, leaving := m.Annotations[v1alpha1.AnnotationLeaving]; leaving {
		conn.token = nil
		return whileLeaving(m.Name, how), nil
	}
	if problem, err := r.ensureLogin(ctx, conn, m); err != nil || problem.IsSet() {
		return problem, err
	}
	clusterUID, err := r.probe(ctx, conn)
	if err != nil && conn.online != nil {
		clusterUID, err = r.probe(ctx, conn) // Going offline costs a full read, so one bad moment is not enough.
	}
	if err != nil {
		// The clocks may differ, so a token counts as expired only once the member no longer answers to it.
		if expired := conn.token.expired(m.Name, r.Clock.Now()); expired.IsSet() {
			return expired, nil
		}
		return r.unreachable(ctx, m, err), nil
	}
	id, problem, err := r.claim(ctx, m, clusterUID)
	if err != nil || problem.IsSet() {
		return problem, err
	}
	r.remember(ctx, m, id)
	stillOnline := conn.online != nil && conn.online == r.State.Connection(cluster.Member(m.Name)) && conn.id == id
	if stillOnline {
		return condition.Condition{}, nil
	}
	return r.bringOnline(ctx, conn, m, id), nil
}

// whileLeaving is what a member says from the first write of `allotment leave` to its last. The command waits for
// this status before it removes anything, because the hub has then stopped putting copies back.
func whileLeaving(name, how string) condition.Condition {
	command := "allotment leave " + name
	if how == v1alpha1.LeavingKeepsCopies {
		command += " --keep-copies"
	}
	return condition.New(v1alpha1.ReasonLeaving, "The member is leaving, and gets no more changes").
		WithRemedy("if the command has stopped, run `%s` to finish, or `allotment join` to keep the member", command)
}

// ensureLogin reads the member's kubeconfig. A new token goes into the client that is in use, so that the member need
// not be read again. Any other change takes a new client.
func (r *Reconciler) ensureLogin(ctx context.Context, conn *connection, m *v1alpha1.MemberCluster) (condition.Condition, error) {
	stored, problem, err := r.Dialer.Kubeconfig(ctx, m)
	if err != nil {
		return problem, err
	}
	if !problem.IsSet() && !conn.takesUp(stored) {
		var login *kubeconfig.Login
		if login, problem = r.Dialer.NewLogin(stored.Data()); !problem.IsSet() {
			r.dropIfOnline(conn, m)
			conn.login = login
		}
	}
	if problem.IsSet() {
		conn.token = nil
		return problem, nil
	}
	conn.stored = stored
	conn.followToken()
	return condition.Condition{}, nil
}

// takesUp says whether the client that is in use can serve for this kubeconfig. If so, it has that token afterwards.
func (c *connection) takesUp(stored kubeconfig.Stored) bool {
	return c.login != nil && (bytes.Equal(stored.Data(), c.stored.Data()) || c.login.SwapToken(stored.Data()))
}

func (r *Reconciler) probe(ctx context.Context, conn *connection) (clusterUID string, err error) {
	clusterUID, version, err := r.Dialer.Probe(ctx, conn.login.Client)
	conn.version = cmp.Or(version, conn.version)
	return clusterUID, err
}

// remember notes the member in the history, because the proof that a value is unused must still know of this cluster
// once the MemberCluster has gone. If that fails, the next probe tries again.
func (r *Reconciler) remember(ctx context.Context, m *v1alpha1.MemberCluster, id identity) {
	entry := history.Member{Name: m.Name, UID: m.UID, Cluster: id.clusterUID}
	if id.hubID != r.State.HubUID() {
		entry.Hub = id.hubID
	}
	err := r.History.RememberMember(ctx, entry)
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
	online, err := r.State.Connect(whileOnline, cluster.Member(m.Name), id.hubID, conn.login.Client)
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
		return condition.Condition{Reason: v1alpha1.ReasonUnauthorized, Message: "The member refuses the login; run `allotment join` again, or put a valid credential in the kubeconfig"}
	case apierrors.IsForbidden(err):
		return condition.Condition{Reason: v1alpha1.ReasonUnauthorized, Message: "The hub lacks a right in the member; " + howToGrant + ": " + text.OneLine(kube.Cause(err), 300)}
	default:
		return condition.Condition{Reason: v1alpha1.ReasonUnreachable, Message: "The member fails its health probe; check the kubeconfig's server and the network, or delete the MemberCluster to let go of it: " + text.OneLine(kube.Cause(err), 300)}
	}
}
