package restart

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

const (
	reasonNotRestarted  = "NotRestarted"
	reasonRestartFailed = "RestartFailed"
	reasonWasImmutable  = "WasImmutable"
	reasonNotRecorded   = "NotRecorded"
)

// warnOfMisses reports the workloads that have the label and may still miss a change. It reports each change once, and
// each lasting problem once.
func (r *Reconciler) warnOfMisses(ctx context.Context, req Request, memory *clusterMemory, labelled []rotation.LabelledWorkload) {
	before, given := memory.warnedIn(req.Namespace), warnings{}
	for _, w := range labelled {
		last := before[w.UID]
		for _, used := range w.Copies {
			missesChange := w.Skipped() != "" && used.Copy.Change != world.Created && w.MayBeBehind(used)
			if missesChange && used.Stamp() > last.copies {
				last.copies = used.Stamp()
				r.warn(ctx, used.Source(), w.Evidence(req.Cluster, used.Source(), r.clock.Now()))
			}
		}
		for _, used := range w.MissedForeign() {
			if stamps, problem := used.Stamps(), whyMissed(w, used); problem.IsSet() && stamps.Change == world.Updated && stamps.ChangedAt > last.foreign {
				last.foreign = stamps.ChangedAt
				r.warnWorkload(ctx, req, w, problem)
			}
		}
		problem := lastingProblem(w, r.clock.Now())
		if problem.IsSet() && problem.Message != last.lasting {
			r.warnWorkload(ctx, req, w, problem)
		}
		if last.lasting = problem.Message; last != (warned{}) {
			given[w.UID] = last
		}
	}
	memory.setWarned(req.Namespace, given)
}

// whyMissed says why the workload's pods may not get the change of a foreign object, if they may not.
func whyMissed(w rotation.LabelledWorkload, used rotation.UsedForeign) condition.Condition {
	switch {
	case w.IsScaledToZero():
		return condition.Condition{}
	case w.Unrestartable != "":
		return condition.New(reasonNotRestarted, "is not restarted for %s: %s", describe(used.Name), w.Unrestartable)
	case used.History.WasImmutable:
		return condition.New(reasonWasImmutable, "reads %s, which was immutable, so a kubelet may serve the earlier value even after a restart", describe(used.Name)).
			WithRemedy("stop all its users at once, and start them again")
	default:
		return condition.Condition{}
	}
}

// lastingProblem returns what no Delivery would report. The message is worded to follow the workload's name.
func lastingProblem(w rotation.LabelledWorkload, now time.Time) condition.Condition {
	switch status := w.ForeignStatus(now); {
	case w.Misspelt() != "":
		return condition.New(reasonNotRestarted, "is not restarted: %s", w.Misspelt())
	case w.Blind.IsSet():
		return condition.New(w.Blind.Reason, "%s", status.Why)
	case status.State == rotation.Failed && w.CannotStart():
		return condition.New(reasonNotRestarted, "%s", status.Why)
	// The owner's own rollout can fail too, and that is not ours to report.
	case status.State == rotation.Failed && (status.OtherCause || w.RestartedFor != 0):
		return condition.New(reasonRestartFailed, "%s", status.Why)
	default:
		return condition.Condition{}
	}
}

// warnWorkload puts the Event on the workload. The controller records no Events in a member, so for a workload there it
// goes on the MemberCluster.
func (r *Reconciler) warnWorkload(ctx context.Context, req Request, w rotation.LabelledWorkload, problem condition.Condition) {
	evidence := w.Workload.Evidence(req.Cluster, rotation.WorkloadStatus{}, r.clock.Now())
	cause := rotation.DescribeFirst([]v1alpha1.DeliveryTarget{evidence.Target(problem.Message)})
	logr.FromContextOrDiscard(ctx).Info("A workload may miss a change", "cause", cause)
	about := &corev1.ObjectReference{APIVersion: kube.APIVersionOf(w.Kind), Kind: w.KindName(), Namespace: w.Namespace, Name: w.Name, UID: w.UID}
	if !req.Cluster.IsHub() {
		member := r.state.MemberCluster(req.Cluster.MemberName())
		if member == nil {
			return
		}
		about = base.About("MemberCluster", member)
	}
	r.events.Warn(about, condition.New(problem.Reason, "%s", cause))
}

// warn puts the Event on the source, since the workload may be in a member, where the controller records no Events.
func (r *Reconciler) warn(ctx context.Context, src object.Key, evidence rotation.WorkloadEvidence) {
	cause := rotation.DescribeFirst([]v1alpha1.DeliveryTarget{evidence.Target(evidence.Why)})
	logr.FromContextOrDiscard(ctx).Info("A workload is not restarted", "source", src.Path(), "cause", cause)
	if about := r.state.Reference(src); about.UID != "" {
		r.events.Warn(about, condition.New(reasonNotRestarted, "%s", cause))
	}
}

// serveGauge exports the number of workloads in each state, until ctx ends.
func serveGauge(ctx context.Context, cached *workloads.Cache) {
	labels := map[rotation.WorkloadState]string{
		rotation.RolledOut: "current", rotation.Waiting: "waiting", rotation.Rolling: "rolling", rotation.Failed: "failed", rotation.Skipped: "skipped",
	}
	metrics.Serve(ctx, func(gauge metrics.Gauge) {
		counts := cached.CountByState()
		for state, label := range labels {
			gauge(metrics.Workloads, float64(counts[state]), label)
		}
	}, metrics.Workloads)
}
