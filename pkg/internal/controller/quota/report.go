package quota

import (
	"context"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Subscribe adds the name of each Tenant whose Report has changed to a queue, until ctx ends.
func (r *Reconciler) Subscribe(ctx context.Context, queue schedule.Queue[string]) {
	r.reports.Subscribe(ctx, queue)
}

// Report says what a tenant has been granted in the hub and in the members that it selects. Until all of those clusters
// have been allocated it keeps the status as it is, which also keeps the trace of a budget that has been removed.
func (r *Reconciler) Report(t *tenancy.Tenant, hasBudget bool, members []cluster.ID) (report budget.Report) {
	if !hasBudget && t.Status.Quota == nil {
		return report
	}
	status := &v1alpha1.QuotaStatus{}
	allAllocated := true
	for _, id := range cluster.WithHub(members) {
		last := r.resultOf(id, t.Name)
		// An ancestor's budget can come or go without a change to this Tenant's generation.
		upToDate := last.describes(t) && (last.Held || hasBudget == (len(last.KeyShares) > 0))
		if !upToDate {
			allAllocated = false
			continue
		}
		report.Pending = report.Pending || last.pending
		if last.problem.IsSet() {
			report.Problems = append(report.Problems, world.InMember(id, last.problem))
		}
		if id.IsHub() {
			status.QuotaAmounts = last.Amounts()
		} else {
			status.Members = append(status.Members, v1alpha1.MemberQuota{Name: id.MemberName(), QuotaAmounts: last.Amounts()})
		}
		// A paused tenant keeps its quota, whatever has become of the budget.
		hasBudget = hasBudget || (last.Held && last.Quota != nil)
	}
	switch {
	case !allAllocated:
		report.Pending = hasBudget
		report.Status = t.Status.Quota
	case hasBudget || report.Pending:
		report.Status = status
	}
	return report
}

func (r *Reconciler) resultOf(id cluster.ID, tenant string) *result {
	c, watched := r.clusters.Get(id)
	if !watched {
		return nil
	}
	return c.results.of(tenant)
}
