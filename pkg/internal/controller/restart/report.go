package restart

import (
	"context"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// warnOfSkipped reports, once for each change of a copy, the workloads that have the label but cannot be restarted.
func (r *Reconciler) warnOfSkipped(ctx context.Context, req Request, memory *clusterMemory, labelled []rotation.LabelledWorkload) {
	before, warned := memory.warnedIn(req.Namespace), warnedStamps{}
	for _, w := range labelled {
		newest := before[w.UID]
		for _, used := range w.Copies {
			missesChange := w.Skipped() != "" && used.Copy.Change != world.Created && w.MayBeBehind(used)
			if missesChange && used.Stamp() > newest {
				newest = used.Stamp()
				r.warn(ctx, used.Source(), w.Evidence(req.Cluster, used.Source(), r.clock.Now()))
			}
		}
		if newest != 0 {
			warned[w.UID] = newest
		}
	}
	memory.setWarned(req.Namespace, warned)
}

// warn puts the Event on the source, since the workload may be in a member, where the controller records no Events.
func (r *Reconciler) warn(ctx context.Context, src object.Key, evidence rotation.WorkloadEvidence) {
	cause := rotation.DescribeFirst([]v1alpha1.DeliveryTarget{evidence.Target(evidence.Why)})
	logr.FromContextOrDiscard(ctx).Info("A workload is not restarted", "source", src.Path(), "cause", cause)
	if about := r.state.Reference(src); about.UID != "" {
		r.events.Warn(about, condition.New("NotRestarted", "%s", cause))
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
