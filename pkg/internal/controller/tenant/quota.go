package tenant

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

const (
	// quotaGap spaces the writes that change only status.quota, which every pod does.
	quotaGap = 10 * time.Second
	// shortfallGap spaces those that change only the amounts in a message. One pod changes them for all who wait.
	shortfallGap = 20 * time.Second
)

// confirmQuotas says whether a read shows the tenant's quota in force in each of its clusters. It is asked before a
// Tenant turns Ready, because the cache may still have the quota of an earlier namespace of the same name.
func (r *Reconciler) confirmQuotas(ctx context.Context, t observed) bool {
	if t.quota.Status == nil {
		return true
	}
	// A member that has just died must not hold the worker for long.
	ctx, cancel := context.WithTimeout(ctx, slow)
	defer cancel()
	for _, id := range cluster.WithHub(t.members) {
		if cluster := r.State.Cluster(id); cluster == nil || cluster.ConfirmQuota(ctx, t.Home) != nil {
			return false
		}
	}
	return true
}

// quotaPause says how long a status must wait, because only its amounts have changed.
func (r *Reconciler) quotaPause(t observed, ready condition.Condition) time.Duration {
	if t.Status.Quota == nil || t.quota.Status == nil {
		return 0
	}
	gap := quotaGap
	if was := condition.Ready(t.Status.Conditions); onlyAmountsDiffer(was, ready) {
		gap, ready = shortfallGap, was
	} else if equality.Semantic.DeepEqual(t.Status.Quota, t.quota.Status) {
		return 0
	}
	if t.quota.Status = t.Status.Quota; !equality.Semantic.DeepEqual(t.Status, statusOf(t, ready)) {
		return 0
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	return max(time.Until(r.written[t.Name].Add(gap)), 0)
}

func onlyAmountsDiffer(was, ready condition.Condition) bool {
	return was.Reason == ready.Reason && was.Message != ready.Message && (ready.Reason == v1alpha1.ReasonQuotaShort || ready.Reason == v1alpha1.ReasonOverBudget)
}

func (r *Reconciler) noteWrite(name string, quota *v1alpha1.QuotaStatus) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if delete(r.written, name); quota != nil {
		r.written[name] = time.Now()
	}
}
