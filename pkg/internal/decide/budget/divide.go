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
func (l *Line) divide() {
	if l.from != nil {
		l.overcommitted = l.from.overcommitted
	}
	if !l.Named {
		l.Limit = l.Granted
		return
	}
	if less(l.Granted, l.taken.limits) {
		l.overcommitted = l
	}
	free := minus(l.Granted, l.taken.total)
	if l.overdrawn = l.overcommitted; free.Sign() < 0 {
		l.overdrawn = l
	}
	if l.overdrawn != nil {
		l.Limit = smaller(larger(Amount{}, plus(free, l.ownTaken().total)), l.share.has().Hard[l.Key])
		return
	}
	l.Free = free
	waiting := l.waiting()
	// What was granted before, and is still on its way, is not lost to an older request.
	for _, m := range waiting {
		l.grant(m, m.promised())
	}
	// A request that does not fit holds up nobody. Otherwise one team could stop all others by asking for too much.
	for _, m := range waiting {
		l.grant(m, m.Asked)
	}
	l.Limit = plus(l.Free, l.ownTaken().total)
}

// waiting returns the members that ask for more than they get, oldest request first.
func (l *Line) waiting() []*Line {
	waiting := slices.DeleteFunc(slices.Clone(l.members), func(m *Line) bool { return !m.Waits() })
	slices.SortFunc(waiting, func(a, b *Line) int { return compareWaits(a.share.Tenant, b.share.Tenant) })
	return waiting
}

// Waits says that the tenant asks for more than it gets.
func (l *Line) Waits() bool { return l.present && less(l.Granted, l.Asked) }

// received is how much of a share has been the tenant's, and is still asked for. Its limits add up to less while room
// is on its way from one of its namespaces to another.
func (l *Line) received() Amount {
	if !l.Named {
		return Amount{}
	}
	return smaller(l.share.has().Granted[l.Key], l.Asked)
}

// keepShares leaves each member the share that it has received, whatever its neighbours use.
func (l *Line) keepShares() {
	for _, m := range l.waiting() {
		amount := m.received()
		more := m.taken.atLeast(m.Granted).upTo(amount)
		if less(m.Granted, amount) && !less(l.Granted, plus(l.taken.limits, more.limits)) {
			m.Granted = amount
			l.take(more)
		}
	}
}

// take adds to what is taken of a budget. What goes beyond its size is taken of the budget above it.
func (l *Line) take(more load) {
	for b := l; b != nil; b = b.from {
		before := b.taken.atLeast(b.Granted)
		b.taken = b.taken.plus(more)
		more = load{excess(b.taken.limits, before.limits), excess(b.taken.total, before.total)}
	}
}

// promised is a grant whose raises have been announced.
func (l *Line) promised() Amount {
	// Room that moves within a share is announced for one namespace while another still has it, and is no promise of more.
	if len(l.members) > 0 && less(l.announced, l.Asked) {
		return Amount{}
	}
	return smaller(l.announced, l.Asked)
}

// needs is how much more of its budget the line would take if it were granted an amount.
func (l *Line) needs(amount Amount) Amount { return l.taken.atLeast(l.Granted).upTo(amount).total }

// grant gives a member the whole amount, or nothing more.
func (l *Line) grant(m *Line, amount Amount) {
	if need := m.needs(amount); less(m.Granted, amount) && !less(l.Free, need) {
		l.Free, m.Granted = minus(l.Free, need), amount
	}
}

// compareWaits puts the oldest request first.
func compareWaits(a, b *tenancy.Tenant) int {
	return cmp.Or(cmp.Compare(askedAt(a), askedAt(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
}

// askedAt is when a tenant made its request, in seconds. One that is still Ready has only just made it.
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
