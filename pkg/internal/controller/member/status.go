package member

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// readiness returns a member's Ready condition. It is not set while it is too early to say.
func readiness(problem condition.Condition, watches health.WatchStatus, howToGrant string) condition.Condition {
	switch {
	case problem.IsSet():
		return problem
	case watches.Problem.IsSet():
		watches.Problem.Message += ". Other kinds go on; if a right is missing, " + howToGrant
		return watches.Problem
	case watches.Loading:
		return condition.Condition{}
	default:
		return condition.Condition{Reason: v1alpha1.ReasonConnected, Message: "The member answers"}
	}
}

// howToGrant names the command that gives the hub its rights in a member. The controller does not know which
// ClusterRoles it may bind there, so the command names none, and `auth reconcile` leaves the rights that exist.
func (r *Reconciler) howToGrant() string {
	var copied []string
	for _, id := range r.State.CopiedKinds() {
		copied = append(copied, string(id))
	}
	flags := "--kinds=" + strings.Join(copied, ",") + " --bindable-cluster-roles="
	if r.State.Rules().RestartWorkloads {
		flags += " --restart-workloads"
	}
	if r.State.HasBudgets(cluster.Hub) {
		flags += " --budgets"
	}
	return "run `allotment member-rbac " + flags + " | kubectl auth reconcile -f -` with the member as kubectl's context"
}

// report writes the status, if it has changed. probed is the version of the MemberCluster that problem is about.
func (r *Reconciler) report(ctx context.Context, conn *connection, probed *v1alpha1.MemberCluster, problem condition.Condition) error {
	ready := readiness(problem, r.State.HealthOfCluster(cluster.Member(probed.Name)), r.howToGrant())
	m := r.State.MemberCluster(probed.Name)
	if !ready.IsSet() || m == nil || m.UID != probed.UID {
		return nil
	}
	connected := ready.Reason == v1alpha1.ReasonConnected
	metrics.MemberReady.WithLabelValues(m.Name).Set(metrics.OneIf(connected))

	token := conn.token.status(m.Name, ready, r.Clock.Now())
	if connected && token.Reason == v1alpha1.ReasonTokenExpiring {
		// kubectl shows only Ready in its table.
		ready.Message += ". " + token.Message
	}
	if connected && token.IsSet() && metav1.HasAnnotation(conn.stored.Secret.ObjectMeta, v1alpha1.AnnotationSwitchingToken) {
		ready.Message += ". The hub's earlier, permanent token may still work; if `allotment join` has stopped, run it again"
	}

	next := m.DeepCopy()
	next.Status.ObservedGeneration = probed.Generation
	next.Status.Version = cmp.Or(conn.version, m.Status.Version)
	condition.SetReady(&next.Status.Conditions, probed.Generation, ready)
	setTokenRenewed(&next.Status.Conditions, probed.Generation, token)
	if equality.Semantic.DeepEqual(m.Status, next.Status) {
		return nil
	}
	stored, err := r.Members.UpdateStatus(ctx, next)
	if err != nil {
		return err
	}
	r.State.PutMemberCluster(stored)
	r.announce(ctx, m, ready, token)
	return nil
}

// announce logs a new status and records its Events. m has the status as it was before. A token that was renewed in
// time is no news.
func (r *Reconciler) announce(ctx context.Context, m *v1alpha1.MemberCluster, ready, token condition.Condition) {
	about := base.About("MemberCluster", m)
	before := meta.FindStatusCondition(m.Status.Conditions, v1alpha1.ConditionTokenRenewed)
	if token.Reason == v1alpha1.ReasonTokenExpiring && (before == nil || before.Message != token.Message) {
		r.Events.Warn(about, token)
	}
	connected, was := ready.Reason == v1alpha1.ReasonConnected, condition.Ready(m.Status.Conditions)
	if token.IsSet() && (ready.Equal(was) || (connected && was.Reason == ready.Reason)) {
		return
	}
	logr.FromContextOrDiscard(ctx).Info("A member's state has changed", "member", m.Name, "reason", ready.Reason, "cause", ready.Message)
	if connected {
		r.Events.Note(about, ready.Reason, ready.Message)
	} else {
		r.Events.Warn(about, ready)
	}
}

// setTokenRenewed sets the condition TokenRenewed, or removes it if c is not set.
func setTokenRenewed(conditions *[]metav1.Condition, generation int64, c condition.Condition) {
	if !c.IsSet() {
		meta.RemoveStatusCondition(conditions, v1alpha1.ConditionTokenRenewed)
		return
	}
	status := metav1.ConditionFalse
	if c.Reason == v1alpha1.ReasonTokenCurrent {
		status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(conditions, metav1.Condition{
		Type: v1alpha1.ConditionTokenRenewed, Status: status, Reason: c.Reason, Message: c.Message, ObservedGeneration: generation,
	})
}
