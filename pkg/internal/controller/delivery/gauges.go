package delivery

import (
	"cmp"
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// tenantReasons all get a series, so that an alert sees a 0 and not a gap.
var tenantReasons = []string{
	v1alpha1.ReasonSynced, v1alpha1.ReasonProvisioning, v1alpha1.ReasonNamespaceConflict, v1alpha1.ReasonNamespaceInvalid,
	v1alpha1.ReasonNamespaceTerminating, v1alpha1.ReasonParentNotFound, v1alpha1.ReasonParentCycle, v1alpha1.ReasonTooDeep,
	v1alpha1.ReasonGardenNotFound, v1alpha1.ReasonPaused, v1alpha1.ReasonCopyConflict, v1alpha1.ReasonCopyFailed, v1alpha1.ReasonMemberNotReady,
}

// countTenants keeps the gauge current until ctx ends, counting at most once a second.
func (r *reconciler) countTenants(ctx context.Context) {
	changed := observe.NewSignal()
	r.WatchTenants(ctx, func(*plan.World, string) { changed.Send() })
	for {
		tenants := map[string]int{}
		r.View.Read(func(w *plan.World) {
			for _, t := range w.Tenants {
				tenants[cmp.Or(loop.Ready(t.Status.Conditions).Reason, v1alpha1.ReasonProvisioning)]++
			}
		})
		for _, reason := range tenantReasons {
			metrics.Tenants.WithLabelValues(reason).Set(float64(tenants[reason]))
		}
		if !observe.Sleep(ctx, time.Second) || !changed.Await(ctx) {
			return
		}
	}
}

func countCopies(sources map[plan.Ref]facts) {
	var wanted, current, failed, held int
	for _, f := range sources {
		wanted, current, failed = wanted+f.Wanted, current+f.Current, failed+f.Failed+f.Conflicted
		if f.hold.Exists() {
			held++
		}
	}
	metrics.CopiesWanted.WithLabelValues().Set(float64(wanted))
	metrics.CopiesCurrent.WithLabelValues().Set(float64(current))
	metrics.CopiesFailed.WithLabelValues().Set(float64(failed))
	metrics.SourcesHeld.WithLabelValues().Set(float64(held))
}
