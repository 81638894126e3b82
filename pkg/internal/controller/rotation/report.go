package rotation

import (
	"context"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// ReportOn returns the status of a source's rotation. It is false until this version of the source has been
// reconciled. A source that does not go in waves has the zero Report.
func (r *Reconciler) ReportOn(src *source.Source) (rotation.Report, bool) {
	if !r.concerns(src.Key) {
		return rotation.Report{}, true
	}
	r.lock.RLock()
	defer r.lock.RUnlock()
	if tracked := r.tracked[src.Key]; tracked != nil && tracked.report.Source == src {
		return tracked.report, true
	}
	return rotation.Report{}, false
}

// Workloads counts the workloads that are restarted for a source, and says whether all can be seen.
func (r *Reconciler) Workloads(src *source.Source) (*v1alpha1.DeliveryWorkloads, health.WatchStatus) {
	using, status := r.workloads.WorkloadsUsing(src, false)
	states := make([]rotation.WorkloadState, len(using))
	for i := range using {
		states[i] = using[i].State
	}
	return rotation.CountWorkloads(states), status
}

// OnChange calls handle for each source for which ReportOn or Workloads may answer differently than before. A handler
// must not wait for anything.
func (r *Reconciler) OnChange(handle func(src object.Key)) {
	r.reportChanged.Follow(context.Background(), func(object.Key) bool { return true }, handle)
	r.workloads.FollowSources(context.Background(), handle)
}

// report passes on an outcome that has been stored.
func (r *Reconciler) report(ctx context.Context, src *source.Source, next rotation.Outcome) {
	if next.Opened != "" {
		logr.FromContextOrDiscard(ctx).Info(next.Opened)
		r.events.Note(r.state.Reference(src.Key), "WaveOpened", next.Opened)
	}
	if next.Record == nil {
		r.untrack(src.Key)
		return
	}
	r.setReport(next.Report(src), next.Record.Trial != nil)
}

// reportUnstored is for a record that cannot be read or written. The waves then stay as the last stored record has them.
func (r *Reconciler) reportUnstored(src *source.Source, have storedRecord, verb string, err error) {
	report := rotation.Report{Source: src, Wave: &v1alpha1.DeliveryWave{Total: int32(src.Waves.Total())}} //nolint:gosec // There are at most 33.
	if have.record != nil {
		report.Record = have.secret.Name
		if trial := have.record.Trial; trial != nil && src.Matches(r.state.Rules(), trial.Content) {
			report.Wave = rotation.Outcome{Record: have.record}.Report(src).Wave
		}
	}
	report.Condition = condition.New(v1alpha1.ReasonHalted, "No further wave opens, because the record of this rotation, the Secret %s/%s, cannot be %s",
		src.Namespace, rotation.RecordName(src.Key), verb).WithRemedy("see to the cause: %s", text.OneLine(kube.Cause(err), 300))
	r.setReport(report, true)
}

func (r *Reconciler) setReport(report rotation.Report, underWay bool) {
	changed := false
	r.track(report.Source.Key, func(t *trackedSource) {
		changed = !t.report.Equal(report)
		t.report = report
		t.underWay = underWay
		t.hadRecord = t.hadRecord || report.Record != ""
		if !underWay {
			clear(t.pods)
		}
	})
	if changed {
		r.reportChanged.Publish(report.Source.Key)
	}
}

func (r *Reconciler) countHalted(gauge metrics.Gauge) {
	halted := 0
	r.lock.RLock()
	for _, tracked := range r.tracked {
		if tracked.report.Reason == v1alpha1.ReasonHalted {
			halted++
		}
	}
	r.lock.RUnlock()
	gauge(metrics.RotationsHalted, float64(halted))
}
