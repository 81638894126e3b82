package quota

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// exportGauges leaves out self-made tenants, because a team can make any number of them. The time that they wait
// counts towards their team's budget.
func (r *Reconciler) exportGauges(gauge metrics.Gauge) {
	for id, c := range r.clusters.All() {
		all := c.results.list()
		waits := r.longestWaits(all)
		for _, last := range all {
			name := last.Tenant.Name
			for _, share := range last.KeyShares {
				if !share.IsBudget || tenancy.SelfMade(name) {
					continue
				}
				labels := []string{name, id.MemberName(), string(share.Key)}
				gauge(metrics.BudgetLimit, share.Asked.AsApproximateFloat64(), labels...)
				gauge(metrics.BudgetGranted, share.Hard.AsApproximateFloat64(), labels...)
				gauge(metrics.BudgetUsed, share.Used.AsApproximateFloat64(), labels...)
				gauge(metrics.BudgetWait, waits[budgetKey{name, share.Key}].Seconds(), labels...)
			}
		}
	}
}

// budgetKey is one key of one Tenant's spec.quota.
type budgetKey struct {
	tenant string
	key    budget.Key
}

// longestWaits says for each budget how long a tenant has been waiting for a share of it.
func (r *Reconciler) longestWaits(all []*result) map[budgetKey]time.Duration {
	waits := map[budgetKey]time.Duration{}
	for _, last := range all {
		for _, share := range last.KeyShares {
			if share.Waits() {
				from := budgetKey{tenancy.TeamOf(share.CutFrom()), share.Key}
				waits[from] = max(waits[from], r.notReadyFor(last.Tenant))
			}
		}
	}
	return waits
}

func (r *Reconciler) notReadyFor(t *tenancy.Tenant) time.Duration {
	ready := meta.FindStatusCondition(t.Status.Conditions, v1alpha1.ConditionReady)
	if ready == nil || ready.Status != metav1.ConditionFalse {
		return 0
	}
	return r.Clock.Since(ready.LastTransitionTime.Time)
}
