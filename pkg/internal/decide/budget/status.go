package budget

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Pending says that the namespace's quota is still to become what it should be, or to be put in force.
func (s *TenantShare) Pending() bool {
	if !s.InCluster || s.frozen() || s.Tenant.Spec.Folder {
		return false
	}
	q := s.quotaOrEmpty()
	for _, ks := range s.KeyShares {
		enforced, limited := q.Enforced[ks.Key]
		inForce := limited && enforced.Equal(ks.Limit) && enforced.Equal(q.Hard[ks.Key])
		if !inForce {
			return true
		}
	}
	return len(s.KeyShares) == 0 && s.Quota != nil
}

// Amounts returns what a Tenant's status says. Only a budget has usage, so that pods do not cause a write for each tenant.
func (s *TenantShare) Amounts() (amounts v1alpha1.QuotaAmounts) {
	for _, ks := range s.KeyShares {
		if !s.PassesThrough(ks) {
			put(&amounts.Granted, ks.Key, ks.Hard)
		}
		if ks.IsBudget {
			put(&amounts.Used, ks.Key, ks.Used)
			put(&amounts.Free, ks.Key, ks.Free)
		}
	}
	return amounts
}

// Summary returns the amounts of a Tenant's status, for a user who can read only some ResourceQuotas. subtree has the
// quota itself and those that were found below it. The usage of a budget is left out unless they account for all of
// that budget.
func (q *Quota) Summary(subtree []*Quota) (amounts v1alpha1.QuotaAmounts) {
	for key, own := range q.Hard {
		granted, named := q.Granted[key]
		if !named {
			put(&amounts.Granted, key, own)
			continue
		}
		var hard, used Amount
		for _, below := range subtree {
			hard, used = plus(hard, below.Hard[key]), plus(used, below.Used[key])
		}
		put(&amounts.Granted, key, larger(granted, hard))
		put(&amounts.Free, key, excess(own, q.Used[key]))
		if !less(hard, granted) {
			put(&amounts.Used, key, used)
		}
	}
	return amounts
}

// ReportedIn returns the amounts that a Tenant's status gives for a cluster, and whether it gives any.
func ReportedIn(t *tenancy.Tenant, id cluster.ID) (amounts v1alpha1.QuotaAmounts, reported bool) {
	if t.Status.Quota == nil {
		return amounts, false
	}
	for _, m := range t.Status.Quota.Members {
		if cluster.Member(m.Name) == id {
			return m.QuotaAmounts, true
		}
	}
	if !id.IsHub() {
		return amounts, false
	}
	return t.Status.Quota.QuotaAmounts, true
}
