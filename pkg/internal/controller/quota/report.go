package quota

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// standing is how one tenant stood in one cluster at the last allocation. It is never changed.
type standing struct {
	*budget.Share
	top     string
	problem condition.Condition
	pending bool
}

// record replaces the standings of a subtree, and returns the tenants whose status may have to change.
func (c *clusterQuotas) record(top string, shares []*budget.Share, refusals map[string]string) (changed []string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	before, now := c.subtrees[top], make([]*standing, 0, len(shares))
	for _, share := range shares {
		s, name := &standing{share, top, share.Problem(), share.Pending()}, share.Tenant.Name
		if refusal := refusals[share.Tenant.Home]; refusal != "" {
			s.problem = condition.New(v1alpha1.ReasonCopyFailed, "ResourceQuota %q could not be written; see to the cause: %s", v1alpha1.QuotaName, refusal)
		}
		// A tenant that has neither a budget nor a trace of one needs no standing.
		if len(share.Lines) == 0 && !s.pending && share.Tenant.Status.Quota == nil {
			continue
		}
		if old := c.standings[name]; old == nil || !old.looksLike(s) {
			changed = append(changed, name)
		}
		now, c.standings[name] = append(now, s), s
	}
	for _, old := range before {
		if name := old.Tenant.Name; c.standings[name] == old {
			delete(c.standings, name)
			changed = append(changed, name)
		}
	}
	if c.subtrees[top] = now; len(now) == 0 {
		delete(c.subtrees, top)
	}
	return changed
}

func (s *standing) describes(t *tenancy.Tenant) bool {
	return s != nil && s.Tenant.UID == t.UID && s.Tenant.Generation == t.Generation
}

func (s *standing) looksLike(other *standing) bool {
	return s.describes(other.Tenant) && s.pending == other.pending && s.problem.Equal(other.problem) &&
		slices.EqualFunc(s.Lines, other.Lines, func(a, b *budget.Line) bool {
			return a.Key == b.Key && a.Named == b.Named && a.Hard.Equal(b.Hard) && (!a.Named || (a.Used.Equal(b.Used) && a.Free.Equal(b.Free)))
		})
}

// standing may be called on a nil cluster.
func (c *clusterQuotas) standing(tenant string) *standing {
	if c == nil {
		return nil
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.standings[tenant]
}

// Report is what a Tenant's status says about its budgets.
type Report struct {
	Problems []condition.Condition
	// Pending says that a quota of the tenant's is still to be written, or to be put in force.
	Pending bool
	Status  *v1alpha1.QuotaStatus
}

// OnChange sets who is told of each Tenant whose Report has changed.
func (r *Reconciler) OnChange(listener func(tenant string)) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.listener = listener
}

// Report says how a tenant stands in the hub and in the members that it selects. Until all of those have been
// allocated it keeps the status as it is, which also keeps the trace of a budget that has been removed.
func (r *Reconciler) Report(t *tenancy.Tenant, hasBudget bool, members []cluster.ID) (report Report) {
	if !hasBudget && t.Status.Quota == nil {
		return report
	}
	status, clusters, known := &v1alpha1.QuotaStatus{}, r.watched(), true
	for _, id := range cluster.WithHub(members) {
		s := clusters[id].standing(t.Name)
		if !s.describes(t) || (!s.Held && hasBudget != (len(s.Lines) > 0)) {
			known = false
			continue
		}
		if report.Pending = report.Pending || s.pending; s.problem.IsSet() {
			report.Problems = append(report.Problems, world.InMember(id, s.problem))
		}
		if id.IsHub() {
			status.QuotaAmounts = s.Amounts()
		} else {
			status.Members = append(status.Members, v1alpha1.MemberQuota{Name: id.MemberName(), QuotaAmounts: s.Amounts()})
		}
		// A paused tenant keeps its quota, whatever has become of the budget.
		hasBudget = hasBudget || (s.Held && s.Quota != nil)
	}
	switch {
	case !known:
		report.Pending, report.Status = hasBudget, t.Status.Quota
	case hasBudget || report.Pending:
		report.Status = status
	}
	return report
}

// count leaves out self-made tenants, whose number is a team's choice. Their waits count towards the team's budget.
func (r *Reconciler) count(gauge metrics.Gauge) {
	type series struct {
		budget string
		key    budget.Key
	}
	for id, c := range r.watched() {
		c.lock.Lock()
		all := slices.Collect(maps.Values(c.standings))
		c.lock.Unlock()
		waits := map[series]time.Duration{}
		for _, s := range all {
			for _, l := range s.Lines {
				if at := (series{tenancy.TeamOf(l.From()), l.Key}); l.Waits() {
					waits[at] = max(waits[at], notReadyFor(s.Tenant))
				}
			}
		}
		for _, s := range all {
			for _, l := range s.Lines {
				if labels := []string{s.Tenant.Name, id.MemberName(), string(l.Key)}; l.Named && !tenancy.SelfMade(s.Tenant.Name) {
					gauge(metrics.BudgetLimit, l.Asked.AsApproximateFloat64(), labels...)
					gauge(metrics.BudgetGranted, l.Hard.AsApproximateFloat64(), labels...)
					gauge(metrics.BudgetUsed, l.Used.AsApproximateFloat64(), labels...)
					gauge(metrics.BudgetWait, waits[series{s.Tenant.Name, l.Key}].Seconds(), labels...)
				}
			}
		}
	}
}

func notReadyFor(t *tenancy.Tenant) time.Duration {
	if !meta.IsStatusConditionFalse(t.Status.Conditions, v1alpha1.ConditionReady) {
		return 0
	}
	return time.Since(meta.FindStatusCondition(t.Status.Conditions, v1alpha1.ConditionReady).LastTransitionTime.Time)
}
