package delivery

import "github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"

// exportGauges counts the copies. No copy of a source that cannot be seen counts as current.
func (r *Reconciler) exportGauges(gauge metrics.Gauge) {
	sources := r.State.SummariseSources()
	observed := r.Progress.Total(sources.Observed)
	all := observed.Plus(r.Progress.Total(sources.Unobserved))
	gauge(metrics.CopiesWanted, float64(all.Wanted))
	gauge(metrics.CopiesCurrent, float64(observed.Current))
	gauge(metrics.CopiesFailed, float64(all.Failed+all.Conflicted))
	gauge(metrics.CopiesRemovalHeld, float64(r.Progress.Total(r.Progress.Sources()).RemovalHeld))
	gauge(metrics.SourcesHeld, float64(sources.Held))
	gauge(metrics.CopiesWaiting, float64(observed.Waiting))
	overdue, expiring := r.ages.count(r.Clock.Now())
	gauge(metrics.SourcesOverdue, overdue)
	gauge(metrics.SourcesExpiring, expiring)
}
