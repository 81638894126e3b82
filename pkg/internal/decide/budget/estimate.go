package budget

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// budgetID names the budget of one tenant for one key.
type budgetID struct {
	tenant string
	key    Key
}

// Estimate returns what to charge terminating namespaces whose ResourceQuotas Kubernetes deleted before the controller
// saw them. chains has the names of the tenant and the ancestors of each such namespace.
//
// A budget is always handed out whole, since its own namespace gets all that is left. So any room that no quota
// accounts for must belong to these namespaces. Any one of them may have all of it, so each is charged all of it, and
// an allocation counts it only once.
func (a *Allocation) Estimate(chains map[string][]string) map[string]*Quota {
	budgets, concerned := map[string][]*KeyShare{}, sets.Set[*KeyShare]{}
	for namespace, names := range chains {
		nearest := slices.IndexFunc(names, func(name string) bool { return a.byTenant[name] != nil })
		if nearest < 0 {
			continue
		}
		for _, ks := range a.byTenant[names[nearest]].KeyShares {
			if b := ks.nearestDividedBudget(chains); b != nil {
				budgets[namespace] = append(budgets[namespace], b)
				concerned.Insert(b)
			}
		}
	}
	rooms, estimates := a.unaccountedRoom(concerned), map[string]*Quota{}
	for namespace, of := range budgets {
		q := &Quota{Limits: Limits{Hard: Amounts{}, ChargedTo: chains[namespace]}}
		for _, b := range of {
			q.Hard[b.Key] = rooms[b]
			q.estimatedFrom = append(q.estimatedFrom, budgetID{b.share.Tenant.Name, b.Key})
		}
		estimates[namespace] = q
	}
	return estimates
}

// nearestDividedBudget returns the nearest budget that has been handed out, and whose size is known. It is nil if the
// budgets are too new for that.
func (ks *KeyShare) nearestDividedBudget(terminating map[string][]string) *KeyShare {
	for b := ks.budget(); b != nil; b = b.from {
		_, divided := b.share.quotaOrEmpty().Hard[ks.Key]
		if b.share.Tenant.Spec.Folder {
			_, divided = b.share.Reported.Free[ks.Key]
		}
		// A budget's own quota may be among the lost ones, and with it the record of what was granted. Only the outermost
		// budget needs no such record, since it has all that it asks for.
		outermostIsTerminating := b.from == nil && terminating[b.share.Tenant.NamespaceName] != nil
		if divided || outermostIsTerminating {
			return b
		}
	}
	return nil
}

// unaccountedRoom returns how much of each budget no quota accounts for. It goes from the innermost budgets outwards,
// so that the room in one is not found again in the budget that it is cut from.
func (a *Allocation) unaccountedRoom(budgets sets.Set[*KeyShare]) map[*KeyShare]Amount {
	a.chargeAll()
	rooms := map[*KeyShare]Amount{}
	for _, s := range slices.Backward(a.Shares) {
		for _, ks := range s.KeyShares {
			// The room that a folder had free is in no quota either.
			a.charge(s, noQuota, ks.Key, load{}.atLeast(smaller(s.Reported.Free[ks.Key], excess(ks.Granted, ks.charged.total))))
			if budgets.Has(ks) {
				rooms[ks] = excess(ks.Granted, ks.charged.total)
				a.charge(s, noQuota, ks.Key, load{}.atLeast(rooms[ks]))
			}
		}
	}
	return rooms
}

// countOnce returns the quota without the estimates that have been counted for another namespace, and adds its own to
// counted.
func (q *Quota) countOnce(counted sets.Set[budgetID]) *Quota {
	if len(q.estimatedFrom) == 0 {
		return q
	}
	rest := *q
	rest.Hard = maps.Clone(q.Hard)
	for _, r := range q.estimatedFrom {
		if counted.Has(r) {
			delete(rest.Hard, r.key)
		}
		counted.Insert(r)
	}
	return &rest
}
