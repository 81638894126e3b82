package budget

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// raises returns the announced limits for which there is room. It goes through the announcements in the order of their
// resourceVersion, and charges each to its budgets before it looks at the next.
func (a *Allocation) raises() map[*KeyShare]Amount {
	if !slices.ContainsFunc(a.Shares, func(s *TenantShare) bool { return len(s.quotaOrEmpty().RaisingTo) > 0 }) {
		return nil
	}
	announced := a.chargeAll()
	slices.SortFunc(announced, func(a, b *TenantShare) int {
		order, _ := resourceversion.CompareResourceVersion(a.Quota.Version, b.Quota.Version) // Both come from the server.
		return order
	})
	raised := map[*KeyShare]Amount{}
	for _, s := range announced {
		q := s.Quota
		for _, ks := range s.KeyShares {
			amount := smaller(q.RaisingTo[ks.Key], ks.Limit)
			// A raise that was announced before the tenant was moved has been counted under other budgets.
			announcedHere := less(q.Hard[ks.Key], amount) && slices.Equal(q.ChargedTo, namesOf(s.Chain))
			if announcedHere && ks.hasRoomFor(q.charge(ks.Key).upTo(amount)) {
				raised[ks] = amount
			}
		}
		for key, amount := range q.RaisingTo {
			a.charge(s, q, key, q.charge(key).upTo(amount))
		}
	}
	return raised
}

// hasRoomFor says whether a raise fits each budget above a namespace. The limits must fit in all of them. Usage counts
// only up to the first budget that has received the room already, so that excess usage by its neighbours cannot stop a
// tenant from dividing its own share.
func (ks *KeyShare) hasRoomFor(raise load) bool {
	fits, withinShare := true, false
	for b := ks.budget(); b != nil && fits; b = b.from {
		after := b.charged.plus(raise)
		fits = !less(b.Granted, after.limits) && (withinShare || !less(b.Granted, after.total))
		withinShare = withinShare || !less(b.received(), after.total)
	}
	return fits
}

// chargeAll sums up what each budget is charged now, and returns the shares whose announced raises it has left out.
func (a *Allocation) chargeAll() (announced []*TenantShare) {
	var keys []Key
	for _, s := range a.Shares {
		for _, ks := range s.KeyShares {
			ks.charged = load{}
			if !slices.Contains(keys, ks.Key) {
				keys = append(keys, ks.Key)
			}
		}
	}
	for _, left := range a.Leftovers {
		for _, key := range keys {
			a.charge(left.under, left.Quota, key, left.chargeWithRaise(key))
		}
	}
	for _, s := range a.Shares {
		q, charge := s.quotaOrEmpty(), s.quotaOrEmpty().charge
		if s.frozen() {
			charge = q.chargeWithRaise
		} else if len(q.RaisingTo) > 0 {
			announced = append(announced, s)
		}
		for _, key := range keys {
			a.charge(s, q, key, charge(key))
		}
	}
	return announced
}

// charge adds an amount to each budget that covers a namespace. A tenant that has been moved is also charged
// where its quota says that it is, because another leader may still take it to be there.
func (a *Allocation) charge(under *TenantShare, q *Quota, key Key, amount load) {
	budgets := make([]*KeyShare, 0, 4)
	add := func(s *TenantShare) {
		for b := s.budgetFor(key); b != nil && !slices.Contains(budgets, b); b = b.from {
			budgets = append(budgets, b)
			b.charged = b.charged.plus(amount)
		}
	}
	add(under)
	for _, name := range q.ChargedTo {
		add(a.byTenant[name])
	}
}
