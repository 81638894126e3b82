package budget

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Problem says why the tenant does not have all that it asks for of the key, if it does not.
func (ks *KeyShare) Problem() condition.Condition {
	switch {
	case ks.Waits() && ks.from.overdrawn != nil:
		return condition.New(v1alpha1.ReasonQuotaShort, "%s: asks for %s and has %s, which is %s short; nothing is free, because Tenant %q is over its budget",
			ks.Key, &ks.Asked, &ks.Granted, new(minus(ks.Asked, ks.Granted)), ks.from.overdrawn.share.Tenant.Name).
			WithRemedy("see the status of that Tenant")
	case ks.Waits():
		return condition.New(v1alpha1.ReasonQuotaShort, "%s: asks for %s and has %s; the budget of Tenant %q has %s free, which is %s short%s",
			ks.Key, &ks.Asked, &ks.Granted, ks.CutFrom(), &ks.from.Free, new(minus(ks.needs(ks.Asked), ks.from.Free)), ks.from.leftoverWords()).
			WithRemedy("ask for less, or make room there")
	case ks.overdrawn == ks && less(ks.Asked, ks.taken.total):
		return condition.New(v1alpha1.ReasonOverBudget, "%s: the budget is %s, but %s is granted or in use%s, so nothing more is granted",
			ks.Key, &ks.Asked, &ks.taken.total, ks.leftoverWords()).
			WithRemedy("lower shares or usage by %s, or raise spec.quota", new(minus(ks.taken.total, ks.Asked)))
	case ks.IsBudget && ks.share.uncounted(ks.Key):
		return condition.New(v1alpha1.ReasonNamespaceInvalid, "Kubernetes does not count %s, so that key of spec.quota limits nothing", ks.Key).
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

func (ks *KeyShare) leftoverWords() string {
	if ks.leftover.IsZero() {
		return ""
	}
	return fmt.Sprintf(" (retained and terminating namespaces have %s)", &ks.leftover)
}

func foreignQuota() condition.Condition {
	return condition.New(v1alpha1.ReasonCopyConflict, "ResourceQuota %q is not managed by Allotment, so the budget does not apply", v1alpha1.QuotaName).
		WithRemedy("delete it, or give it another name")
}

// Problem says why the tenant does not have all that it asks for, if it does not.
func (s *TenantShare) Problem() condition.Condition {
	var problems []condition.Condition
	for _, ks := range s.KeyShares {
		if p := ks.Problem(); p.IsSet() {
			problems = append(problems, p)
		}
	}
	if len(s.KeyShares) > 0 && s.quotaOrEmpty().Foreign {
		problems = append(problems, foreignQuota())
	}
	return condition.Summarise(problems)
}
