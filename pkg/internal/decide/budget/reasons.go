package budget

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Problem says why the tenant does not have all that it asks for of the key, if it does not.
func (l *Line) Problem() condition.Condition {
	switch {
	case l.Waits() && l.from.overdrawn != nil:
		return condition.New(v1alpha1.ReasonQuotaShort, "%s: asks for %s and has %s, which is %s short; nothing is free, because Tenant %q is over its budget",
			l.Key, &l.Asked, &l.Granted, new(minus(l.Asked, l.Granted)), l.from.overdrawn.share.Tenant.Name).
			WithRemedy("see the status of that Tenant")
	case l.Waits():
		return condition.New(v1alpha1.ReasonQuotaShort, "%s: asks for %s and has %s; the budget of Tenant %q has %s free, which is %s short%s",
			l.Key, &l.Asked, &l.Granted, l.From(), &l.from.Free, new(minus(l.needs(l.Asked), l.from.Free)), l.from.leftoverWords()).
			WithRemedy("ask for less, or make room there")
	case l.overdrawn == l && less(l.Asked, l.taken.total):
		return condition.New(v1alpha1.ReasonOverBudget, "%s: the budget is %s, but %s is granted or in use%s, so nothing more is granted",
			l.Key, &l.Asked, &l.taken.total, l.leftoverWords()).
			WithRemedy("lower shares or usage by %s, or raise spec.quota", new(minus(l.taken.total, l.Asked)))
	case l.Named && l.share.uncounted(l.Key):
		return condition.New(v1alpha1.ReasonNamespaceInvalid, "Kubernetes does not count %s, so that key of spec.quota limits nothing", l.Key).
			WithRemedy("write it as count/PLURAL.GROUP, with the names that `kubectl api-resources` gives")
	default:
		return condition.Condition{}
	}
}

func (s *Share) uncounted(key Key) bool {
	_, enforced := s.has().Enforced[key]
	_, counted := s.has().Used[key]
	return enforced && !counted
}

func (l *Line) leftoverWords() string {
	if l.leftover.IsZero() {
		return ""
	}
	return fmt.Sprintf(" (retained and terminating namespaces have %s)", &l.leftover)
}

func foreignQuota() condition.Condition {
	return condition.New(v1alpha1.ReasonCopyConflict, "ResourceQuota %q is not managed by Allotment, so the budget does not apply", v1alpha1.QuotaName).
		WithRemedy("delete it, or give it another name")
}

// Pending says that the namespace's quota is still to become what it should be, or to be put in force.
func (s *Share) Pending() bool {
	if !s.Here || s.frozen() {
		return false
	}
	q := s.has()
	for _, l := range s.Lines {
		if enforced, is := q.Enforced[l.Key]; !is || !enforced.Equal(l.Limit) || !enforced.Equal(q.Hard[l.Key]) {
			return true
		}
	}
	return len(s.Lines) == 0 && s.Quota != nil
}

// Amounts returns what a Tenant's status says. Only a budget has usage, so that pods do not cause a write for each tenant.
func (s *Share) Amounts() (amounts v1alpha1.QuotaAmounts) {
	for _, l := range s.Lines {
		if put(&amounts.Granted, l.Key, l.Hard); l.Named {
			put(&amounts.Used, l.Key, l.Used)
			put(&amounts.Free, l.Key, l.Free)
		}
	}
	return amounts
}

// Summary is Share.Amounts for someone who can read only some ResourceQuotas. subtree has the quota itself and those
// that were found below it. The usage of a budget is left out unless they account for all of that budget.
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
