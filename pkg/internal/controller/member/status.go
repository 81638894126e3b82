package member

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"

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

	next := m.DeepCopy()
	next.Status.ObservedGeneration = probed.Generation
	next.Status.Version = cmp.Or(conn.version, m.Status.Version)
	condition.SetReady(&next.Status.Conditions, probed.Generation, ready)
	if equality.Semantic.DeepEqual(m.Status, next.Status) {
		return nil
	}
	stored, err := r.Members.UpdateStatus(ctx, next)
	if err != nil {
		return err
	}
	r.State.PutMemberCluster(stored)
	logr.FromContextOrDiscard(ctx).Info("A member's state has changed", "member", m.Name, "reason", ready.Reason, "cause", ready.Message)
	if about := base.About("MemberCluster", m); connected {
		r.Events.Note(about, ready.Reason, ready.Message)
	} else {
		r.Events.Warn(about, ready)
	}
	return nil
}
