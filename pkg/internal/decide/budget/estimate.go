package budget

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// room names the part of one budget that no ResourceQuota accounts for.
type room struct {
	tenant string
	key    Key
}

// Estimate returns what to charge the terminating namespaces whose quotas went unseen. lines has the tenant and the
// ancestors of each. A budget's own namespace gets all that is left, so room that no namespace is charged for must be
// theirs. Any one of them may have all of it, so each is charged all of it, and an allocation counts it once.
func (a *Allocation) Estimate(lines map[string][]string) map[string]*Quota {
	budgets, concerned := map[string][]*Line{}, sets.Set[*Line]{}
	for namespace, names := range lines {
		nearest := slices.IndexFunc(names, func(name string) bool { return a.byTenant[name] != nil })
		if nearest < 0 {
			continue
		}
		for _, l := range a.byTenant[names[nearest]].Lines {
			if b := l.showingRoom(lines); b != nil {
				budgets[namespace] = append(budgets[namespace], b)
				concerned.Insert(b)
			}
		}
	}
	rooms, estimates := a.roomIn(concerned), map[string]*Quota{}
	for namespace, of := range budgets {
		q := &Quota{Limits: Limits{Hard: Amounts{}, ChargedTo: lines[namespace]}}
		for _, b := range of {
			q.Hard[b.Key], q.rooms = rooms[b], append(q.rooms, room{b.share.Tenant.Name, b.Key})
		}
		estimates[namespace] = q
	}
	return estimates
}

// showingRoom returns the nearest budget whose size is known. It is nil if the budgets are too new to have been divided.
func (l *Line) showingRoom(terminating map[string][]string) *Line {
	for b := l.budget(); b != nil; b = b.from {
		_, divided := b.share.has().Hard[l.Key]
		// What a share was granted is lost with its own quota. The outermost budget has all that it asks for.
		if divided || (b.from == nil && terminating[b.share.Tenant.Home] != nil) {
			return b
		}
	}
	return nil
}

// roomIn goes from the inside out, so that the room in a share is not found again in the budget that it is cut from.
func (a *Allocation) roomIn(budgets sets.Set[*Line]) map[*Line]Amount {
	a.chargeAll()
	rooms := map[*Line]Amount{}
	for _, s := range slices.Backward(a.Shares) {
		for _, l := range s.Lines {
			if budgets.Has(l) {
				rooms[l] = excess(l.Granted, l.charged.total)
				a.charge(s, noQuota, l.Key, load{}.atLeast(rooms[l]))
			}
		}
	}
	return rooms
}

// countOnce returns the quota without the estimates that another namespace stands for, and adds its own to counted.
func (q *Quota) countOnce(counted sets.Set[room]) *Quota {
	if len(q.rooms) == 0 {
		return q
	}
	rest := *q
	rest.Hard = maps.Clone(q.Hard)
	for _, r := range q.rooms {
		if counted.Has(r) {
			delete(rest.Hard, r.key)
		}
		counted.Insert(r)
	}
	return &rest
}
