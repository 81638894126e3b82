package budget

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Step is one write to a ResourceQuota. It must fail if the quota is no longer at the version of Have.
type Step struct {
	Namespace string
	// Have is nil if the quota is to be created, and Want if it is to be deleted.
	Have *Quota
	Want *Limits
	// RaisesUnder is the tenant's chain if a limit goes up, or is set for the first time to more than zero.
	RaisesUnder tenancy.Chain
}

// Steps returns the writes that are safe now. They may be made in any order, at any later time, or never.
//
// A limit is lowered at once. It is raised in two writes: the first announces the raise on the quota, and the second
// makes it, once the ledger shows the announcement and room for it. The ledger must come from one watch, so that it has
// every write up to some moment. The room must also cover all raises that were announced on quotas of lower versions.
// So of two leaders that overlap, the one that raises the later quota always counts what the other may still do.
func (a *Allocation) Steps() (steps []Step) {
	raised := a.raises()
	for _, s := range a.Shares {
		switch {
		case !s.Open || s.frozen():
		case len(s.Lines) == 0 && s.Quota != nil:
			steps = append(steps, Step{Namespace: s.Tenant.Home, Have: s.Quota})
		case len(s.Lines) > 0:
			if step := s.step(raised); s.Quota == nil || !step.Want.Equal(s.Quota.Limits) {
				steps = append(steps, step)
			}
		}
	}
	return append(steps, a.moves()...)
}

// moves takes the namespaces that a tenant's children have left behind along, when that tenant gets another parent.
func (a *Allocation) moves() (steps []Step) {
	for _, left := range a.Leftovers {
		want := left.Limits
		want.ChargedTo = slices.Concat(left.ChargedTo[:slices.Index(left.ChargedTo, left.under.Tenant.Name)], namesOf(left.under.Chain))
		if left.exists && !left.under.Held && !want.Equal(left.Limits) {
			steps = append(steps, Step{Namespace: left.Namespace, Have: left.Quota, Want: &want})
		}
	}
	return steps
}

func (s *Share) step(raised map[*Line]Amount) Step {
	step := Step{Namespace: s.Tenant.Home, Have: s.Quota, Want: s.End()}
	for _, l := range s.Lines {
		hard, limited := s.has().Hard[l.Key]
		if amount, is := raised[l]; is {
			hard, limited, step.RaisesUnder = amount, true, s.Chain
		}
		// A share is the tenant's to keep only once its limits have reached it. Until then, usage elsewhere can take the room.
		if l.Named && l.from != nil {
			reached := plus(l.Hard, excess(hard, s.has().Hard[l.Key]))
			step.Want.Granted[l.Key] = smaller(l.Granted, larger(l.received(), reached))
		}
		if !less(hard, l.Limit) {
			continue
		}
		put(&step.Want.RaisingTo, l.Key, l.Limit)
		// A limit of zero in the meantime would refuse the pods of a namespace that was in use before it had a budget.
		if step.Want.Hard[l.Key] = hard; !limited {
			delete(step.Want.Hard, l.Key)
		}
	}
	return step
}

// End returns the limits that the namespace has once all steps have been made. It is nil without a budget.
func (s *Share) End() *Limits {
	if len(s.Lines) == 0 {
		return nil
	}
	end := &Limits{ChargedTo: namesOf(s.Chain)}
	for _, l := range s.Lines {
		if put(&end.Hard, l.Key, l.Limit); l.Named {
			put(&end.Granted, l.Key, l.Granted)
		}
	}
	return end
}

func namesOf(chain tenancy.Chain) []string {
	names := make([]string, len(chain))
	for i, t := range chain {
		names[i] = t.Name
	}
	return names
}

// Equal says whether writing one in place of the other would change nothing.
func (l Limits) Equal(other Limits) bool {
	return Same(l.Hard, other.Hard) && Same(l.RaisingTo, other.RaisingTo) && Same(l.Granted, other.Granted) && slices.Equal(l.ChargedTo, other.ChargedTo)
}

// raises returns the announced limits for which there is room.
func (a *Allocation) raises() map[*Line]Amount {
	if !slices.ContainsFunc(a.Shares, func(s *Share) bool { return len(s.has().RaisingTo) > 0 }) {
		return nil
	}
	announced := a.chargeAll()
	slices.SortFunc(announced, func(a, b *Share) int {
		order, _ := resourceversion.CompareResourceVersion(a.Quota.Version, b.Quota.Version) // Both come from the server.
		return order
	})
	raised := map[*Line]Amount{}
	for _, s := range announced {
		q := s.Quota
		for _, l := range s.Lines {
			amount := smaller(q.RaisingTo[l.Key], l.Limit)
			if less(q.Hard[l.Key], amount) && slices.Equal(q.ChargedTo, namesOf(s.Chain)) && l.hasRoomFor(q.charge(l.Key).upTo(amount)) {
				raised[l] = amount
			}
		}
		for key, amount := range q.RaisingTo {
			a.charge(s, q, key, q.charge(key).upTo(amount))
		}
	}
	return raised
}

// hasRoomFor says whether a raise fits each budget above a namespace. The limits must fit in all of them. Usage counts
// up to the first share that has received the room already: what its neighbours use is no concern of that tenant's.
func (l *Line) hasRoomFor(raise load) bool {
	fits, withinShare := true, false
	for b := l.budget(); b != nil && fits; b = b.from {
		after := b.charged.plus(raise)
		fits = !less(b.Granted, after.limits) && (withinShare || !less(b.Granted, after.total))
		withinShare = withinShare || !less(b.received(), after.total)
	}
	return fits
}

// chargeAll sums up what each budget is charged now, and returns the shares whose announced raises it has left out.
func (a *Allocation) chargeAll() (announced []*Share) {
	var keys []Key
	for _, s := range a.Shares {
		for _, l := range s.Lines {
			if l.charged = (load{}); !slices.Contains(keys, l.Key) {
				keys = append(keys, l.Key)
			}
		}
	}
	for _, left := range a.Leftovers {
		for _, key := range keys {
			a.charge(left.under, left.Quota, key, left.fixedCharge(key))
		}
	}
	for _, s := range a.Shares {
		q, charge := s.has(), s.has().charge
		if s.frozen() {
			charge = q.fixedCharge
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
func (a *Allocation) charge(under *Share, q *Quota, key Key, amount load) {
	budgets := make([]*Line, 0, 4)
	add := func(s *Share) {
		for b := s.budgetFor(key); b != nil && !slices.Contains(budgets, b); b = b.from {
			budgets, b.charged = append(budgets, b), b.charged.plus(amount)
		}
	}
	add(under)
	for _, name := range q.ChargedTo {
		add(a.byTenant[name])
	}
}

// Settle changes a ledger as all steps would, once Kubernetes has put them in force. It is for a caller that simulates.
func (a *Allocation) Settle(ledger *Ledger) {
	for _, step := range a.moves() {
		moved := *step.Have
		moved.Limits = *step.Want
		ledger.Set(step.Namespace, &moved)
	}
	for _, s := range a.Shares {
		switch end := s.End(); {
		case !s.Open || s.frozen():
		case end == nil:
			ledger.Set(s.Tenant.Home, nil)
		default:
			q := &Quota{Limits: *end, Enforced: end.Hard}
			for key := range end.Hard {
				put(&q.Used, key, s.has().Used[key])
			}
			ledger.Set(s.Tenant.Home, q)
		}
	}
}
