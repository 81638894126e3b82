package budget

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Problem says why the tenant does not have all that it asks for of the key, if it does not.
func (l *KeyShare) Problem() condition.Condition {
	switch {
	case l.Waits() && l.from.overdrawn != nil:
		return condition.New(v1alpha1.ReasonQuotaShort, "%s: asks for %s and has %s, which is %s short; nothing is free, because Tenant %q is over its budget",
			l.Key, &l.Asked, &l.Granted, new(minus(l.Asked, l.Granted)), l.from.overdrawn.share.Tenant.Name).
			WithRemedy("see the status of that Tenant")
	case l.Waits():
		return condition.New(v1alpha1.ReasonQuotaShort, "%s: asks for %s and has %s; the budget of Tenant %q has %s free, which is %s short%s",
			l.Key, &l.Asked, &l.Granted, l.CutFrom(), &l.from.Free, new(minus(l.needs(l.Asked), l.from.Free)), l.from.leftoverWords()).
			WithRemedy("ask for less, or make room there")
	case l.overdrawn == l && less(l.Asked, l.taken.total):
		return condition.New(v1alpha1.ReasonOverBudget, "%s: the budget is %s, but %s is granted or in use%s, so nothing more is granted",
			l.Key, &l.Asked, &l.taken.total, l.leftoverWords()).
			WithRemedy("lower shares or usage by %s, or raise spec.quota", new(minus(l.taken.total, l.Asked)))
	case l.IsBudget && l.share.uncounted(l.Key):
		return condition.New(v1alpha1.ReasonNamespaceInvalid, "Kubernetes does not count %s, so that key of spec.quota limits nothing", l.Key).
			WithRemedy("write it as count/PLURAL.GROUP, with the names that `kubectl api-resources` gives")
	default:
		return condition.Condition{}
	}
}

// uncounted says that Kubernetes has taken the limit for a key, but reports no usage for it. The key then names
// nothing.
func (s *TenantShare) uncounted(key Key) bool {
	_, enforced := s.quotaOrEmpty().Enforced[key]
	_, counted := s.quotaOrEmpty().Used[key]
	return enforced && !counted
}

func (l *KeyShare) leftoverWords() string {
	if l.leftover.IsZero() {
		return ""
	}
	return fmt.Sprintf(" (retained and terminating namespaces have %s)", &l.leftover)
}

func foreignQuota() condition.Condition {
	return condition.New(v1alpha1.ReasonCopyConflict, "ResourceQuota %q is not managed by Allotment, so the budget does not apply", v1alpha1.QuotaName).
		WithRemedy("delete it, or give it another name")
}

// Problem says why the tenant does not have all that it asks for, if it does not.
func (s *TenantShare) Problem() condition.Condition {
	var problems []condition.Condition
	for _, l := range s.KeyShares {
		if p := l.Problem(); p.IsSet() {
			problems = append(problems, p)
		}
	}
	if len(s.KeyShares) > 0 && s.quotaOrEmpty().Foreign {
		problems = append(problems, foreignQuota())
	}
	return condition.Summarise(problems)
}
