package budget

import (
	"cmp"
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// divide hands out what is free of a budget whose own size has been decided.
func (ks *KeyShare) divide() {
	if ks.from != nil {
		ks.overcommitted = ks.from.overcommitted
	}
	if !ks.IsBudget {
		ks.Limit = ks.Granted
		return
	}
	if less(ks.Granted, ks.taken.limits) {
		ks.overcommitted = ks
	}
	free := minus(ks.Granted, ks.taken.total)
	ks.overdrawn = ks.overcommitted
	if free.Sign() < 0 {
		ks.overdrawn = ks
	}
	if ks.overdrawn != nil {
		ks.Limit = smaller(larger(Amount{}, plus(free, ks.ownTaken().total)), ks.share.quotaOrEmpty().Hard[ks.Key])
		return
	}
	ks.Free = free
	waiting := ks.waiting()
	// A raise that has been announced comes first, so that an older request cannot take its room before it is made.
	for _, m := range waiting {
		ks.grant(m, m.promised())
	}
	// A request that does not fit is skipped, and later ones are still served. Otherwise one team could block all others
	// by asking for too much.
	for _, m := range waiting {
		ks.grant(m, m.Asked)
	}
	ks.Limit = plus(ks.Free, ks.ownTaken().total)
}

// waiting returns the shares of this budget that ask for more than they get, oldest request first.
func (ks *KeyShare) waiting() []*KeyShare {
	waiting := slices.DeleteFunc(slices.Clone(ks.cuts), func(m *KeyShare) bool { return !m.Waits() })
	slices.SortFunc(waiting, func(a, b *KeyShare) int { return compareWaits(a.share.Tenant, b.share.Tenant) })
	return waiting
}

// Waits says that the tenant asks for more than it gets.
func (ks *KeyShare) Waits() bool { return ks.present && less(ks.Granted, ks.Asked) }

// received is how much of its spec.quota the tenant has been granted before, as far as it still asks for that. We read
// it from the annotation granted, because the limits add up to less while room moves from one of the tenant's
// namespaces to another.
func (ks *KeyShare) received() Amount {
	if !ks.IsBudget {
		return Amount{}
	}
	if ks.share.Tenant.Spec.Folder {
		return smaller(ks.share.Reported.Granted[ks.Key], ks.Asked)
	}
	return smaller(ks.share.quotaOrEmpty().Granted[ks.Key], ks.Asked)
}

// keepShares leaves each tenant under this budget the amount that it has received, whatever its neighbours use. Only
// the limits have to fit for that.
func (ks *KeyShare) keepShares() {
	for _, m := range ks.waiting() {
		amount := m.received()
		more := m.taken.atLeast(m.Granted).upTo(amount)
		if less(m.Granted, amount) && !less(ks.Granted, plus(ks.taken.limits, more.limits)) {
			m.Granted = amount
			ks.take(more)
		}
	}
}

// take adds to what is taken of a budget. What goes beyond its size is taken of the budget above it.
func (ks *KeyShare) take(more load) {
	for b := ks; b != nil; b = b.from {
		before := b.taken.atLeast(b.Granted)
		b.taken = b.taken.plus(more)
		more = load{excess(b.taken.limits, before.limits), excess(b.taken.total, before.total)}
	}
}

// promised is the amount that the tenant will have once its announced raises have been made, as far as it asks for
// that.
func (ks *KeyShare) promised() Amount {
	// While room moves between two namespaces under this tenant, it is announced for one and the other still has it. The
	// sum is then too high, so it counts only if it covers the whole request.
	if len(ks.cuts) > 0 && less(ks.announced, ks.Asked) {
		return Amount{}
	}
	return smaller(ks.announced, ks.Asked)
}

// needs is how much more the tenant would take of the budget above if it were granted an amount.
func (ks *KeyShare) needs(amount Amount) Amount {
	return ks.taken.atLeast(ks.Granted).upTo(amount).total
}

// grant raises m's grant to an amount if this budget has that free. It never grants a part.
func (ks *KeyShare) grant(m *KeyShare, amount Amount) {
	if need := m.needs(amount); less(m.Granted, amount) && !less(ks.Free, need) {
		ks.Free = minus(ks.Free, need)
		m.Granted = amount
	}
}

// compareWaits puts the oldest request first.
func compareWaits(a, b *tenancy.Tenant) int {
	return cmp.Or(cmp.Compare(askedAt(a), askedAt(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
}

// askedAt is when a tenant made its request, in Unix seconds. A tenant that waits is not Ready, so that is when it
// stopped being Ready, or when it was created. A tenant that is still Ready has only just asked, and comes last.
func askedAt(t *tenancy.Tenant) int64 {
	switch ready := meta.FindStatusCondition(t.Status.Conditions, v1alpha1.ConditionReady); {
	case ready == nil, ready.Status != metav1.ConditionTrue && t.Generation == 1:
		return t.CreationTimestamp.Unix()
	case ready.Status == metav1.ConditionTrue:
		return math.MaxInt64
	default:
		return ready.LastTransitionTime.Unix()
	}
}
