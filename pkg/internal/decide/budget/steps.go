package budget

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// QuotaStep is one write to a ResourceQuota. It must fail if the quota is no longer at the version of Have.
type QuotaStep struct {
	Namespace string
	// Have is nil if the quota is to be created, and Want if it is to be deleted.
	Have *Quota
	Want *Limits
	// RaisesUnder is the tenant's chain if a limit goes up, or is set for the first time to more than zero.
	RaisesUnder tenancy.Chain
}

// Steps returns the writes that are safe now. They may be made in any order, at any later time, or never.
//
// A limit is lowered at once, but is raised in two writes. The first announces the raise in an annotation on the quota.
// The second makes it, once the ledger shows the announcement and there is room for it.
//
// This keeps two leaders that overlap from spending the same room. The room must also cover all raises that were
// announced on quotas with a lower resourceVersion, so the leader that raises the later quota always counts what the
// other may still do. For that, the ledger must come from one watch, so that it has every write up to some moment.
func (a *Allocation) Steps() (steps []QuotaStep) {
	raised := a.raises()
	for _, s := range a.Shares {
		switch {
		case !s.Writable || s.frozen():
		case len(s.KeyShares) == 0 && s.Quota != nil:
			steps = append(steps, QuotaStep{Namespace: s.Tenant.NamespaceName, Have: s.Quota})
		case len(s.KeyShares) > 0:
			if step := s.step(raised); s.Quota == nil || !step.Want.Equal(s.Quota.Limits) {
				steps = append(steps, step)
			}
		}
	}
	return append(steps, a.movesOfLeftovers()...)
}

// movesOfLeftovers updates ChargedTo on the namespaces that deleted tenants have left behind. When a former ancestor
// gets another parent, they are charged to its new ancestors. While those are unknown, the old ones go on paying.
func (a *Allocation) movesOfLeftovers() (steps []QuotaStep) {
	for _, left := range a.Leftovers {
		want := left.Limits
		want.ChargedTo = slices.Concat(left.ChargedTo[:slices.Index(left.ChargedTo, left.under.Tenant.Name)], namesOf(left.under.Chain))
		if left.exists && !left.under.Held && !left.under.Unplaced && !want.Equal(left.Limits) {
			steps = append(steps, QuotaStep{Namespace: left.Namespace, Have: left.Quota, Want: &want})
		}
	}
	return steps
}

// step returns the next write for the tenant's quota. raised has the announced raises that may be made now. Any other
// raise is only announced.
func (s *TenantShare) step(raised map[*KeyShare]Amount) QuotaStep {
	step := QuotaStep{Namespace: s.Tenant.NamespaceName, Have: s.Quota, Want: s.FinalLimits()}
	for _, ks := range s.KeyShares {
		hard, limited := s.quotaOrEmpty().Hard[ks.Key]
		if amount, is := raised[ks]; is {
			hard, limited = amount, true
			step.RaisesUnder = s.Chain
		}
		// We record only as much of a grant as the limits have reached. Until then, usage elsewhere can still take the
		// room.
		if ks.IsBudget && ks.from != nil {
			reached := plus(ks.Hard, excess(hard, s.quotaOrEmpty().Hard[ks.Key]))
			step.Want.Granted[ks.Key] = smaller(ks.Granted, larger(ks.received(), reached))
		}
		if !less(hard, ks.Limit) {
			continue
		}
		put(&step.Want.RaisingTo, ks.Key, ks.Limit)
		if limited {
			step.Want.Hard[ks.Key] = hard
		} else {
			// The namespace may have been in use before it had a budget. A limit of zero until the raise would refuse its pods.
			delete(step.Want.Hard, ks.Key)
		}
	}
	return step
}

// FinalLimits returns the limits that the namespace has once all steps have been made. It is nil without a budget.
func (s *TenantShare) FinalLimits() *Limits {
	if len(s.KeyShares) == 0 {
		return nil
	}
	final := &Limits{ChargedTo: namesOf(s.Chain)}
	for _, ks := range s.KeyShares {
		put(&final.Hard, ks.Key, ks.Limit)
		if ks.IsBudget {
			put(&final.Granted, ks.Key, ks.Granted)
		}
	}
	return final
}

func namesOf(chain tenancy.Chain) []string {
	names := make([]string, len(chain))
	for i, t := range chain {
		names[i] = t.Name
	}
	return names
}

// SimulateSteps changes a ledger as all steps would, once Kubernetes has put them in force. It is for a caller that simulates.
func (a *Allocation) SimulateSteps(ledger *Ledger) {
	for _, step := range a.movesOfLeftovers() {
		moved := *step.Have
		moved.Limits = *step.Want
		ledger.Set(step.Namespace, &moved)
	}
	for _, s := range a.Shares {
		switch final := s.FinalLimits(); {
		case !s.Writable || s.frozen():
		case final == nil:
			ledger.Set(s.Tenant.NamespaceName, nil)
		default:
			q := &Quota{Limits: *final, Enforced: final.Hard}
			for key := range final.Hard {
				put(&q.Used, key, s.quotaOrEmpty().Used[key])
			}
			ledger.Set(s.Tenant.NamespaceName, q)
		}
	}
}
