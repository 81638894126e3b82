package tenant

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
)

// tenantReasons all get a series, so that an alert sees a 0 and not a gap.
var tenantReasons = []string{
	v1alpha1.ReasonSynced, v1alpha1.ReasonProvisioning, v1alpha1.ReasonNamespaceConflict, v1alpha1.ReasonNamespaceInvalid,
	v1alpha1.ReasonNamespaceTerminating, v1alpha1.ReasonParentNotFound, v1alpha1.ReasonParentCycle, v1alpha1.ReasonTooDeep,
	v1alpha1.ReasonGardenNotFound, v1alpha1.ReasonPaused, v1alpha1.ReasonCopyConflict, v1alpha1.ReasonCopyFailed, v1alpha1.ReasonMemberNotReady,
	v1alpha1.ReasonUnobserved, v1alpha1.ReasonLimitReached, v1alpha1.ReasonQuotaShort, v1alpha1.ReasonOverBudget,
}

func (r *Reconciler) exportGauges(gauge metrics.Gauge) {
	tenants := r.State.CountTenantsByReason()
	tenants[v1alpha1.ReasonProvisioning] += tenants[""] // These Tenants have no status yet.
	for _, reason := range tenantReasons {
		gauge(metrics.Tenants, float64(tenants[reason]), reason)
	}
}
