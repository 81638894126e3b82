package delivery

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// count exports the gauges of copies. No copy of a source that cannot be seen counts as current.
func (r *Reconciler) count(gauge metrics.Gauge) {
	var seen, unseen []object.Key
	held := 0
	r.State.Read(func(w *world.World) {
		for key, src := range w.Sources.ByKey {
			if !w.InForce(key) {
				continue
			}
			if r.State.LockedHealth().OfSource(key.Kind, src).Lost.IsSet() {
				unseen = append(unseen, key)
			} else {
				seen = append(seen, key)
			}
			if w.SourceHold(src).IsSet() {
				held++
			}
		}
	})
	all := r.Progress.Total(slices.Concat(seen, unseen))
	gauge(metrics.CopiesWanted, float64(all.Wanted))
	gauge(metrics.CopiesCurrent, float64(r.Progress.Total(seen).Current))
	gauge(metrics.CopiesFailed, float64(all.Failed+all.Conflicted))
	gauge(metrics.CopiesRemovalHeld, float64(r.Progress.Total(r.Progress.Sources()).RemovalHeld))
	gauge(metrics.SourcesHeld, float64(held))
	gauge(metrics.CopiesWaiting, float64(r.Progress.Total(seen).Waiting))
}
