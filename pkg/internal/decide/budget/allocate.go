// Package budget cuts a subtree's budget into ResourceQuotas. It has no client, clock or I/O: the tenants and the
// quotas of one cluster go in, and out come what each tenant gets and why, and the writes that are safe to make now.
// The controller, `tree --quota`, `explain` and `plan` all ask it.
package budget

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Place is a tenant in one cluster.
type Place struct {
	Chain tenancy.Chain
	// Here says that the tenant has its namespace in the cluster, or is about to get it. Open says that it has.
	Here, Open bool
	// Held says that nothing may be written for the tenant, as while it is paused.
	Held bool
}

// Allocation is how the budgets of one subtree are divided in one cluster.
type Allocation struct {
	// Shares has the tenants, parents first.
	Shares []*Share
	// Leftovers has the namespaces that are charged although none of the tenants has them now. They are
	// retained, being deleted, or have just been moved to another subtree.
	Leftovers []Leftover
	byTenant  map[string]*Share
}

// Leftover is a namespace that is charged, and whose limits are left as they are.
type Leftover struct {
	Namespace string
	*Quota
	// under is the nearest of its former ancestors that is in the subtree.
	under *Share
	// exists is false for a quota that has gone ahead of its namespace.
	exists bool
}

// Share is what one tenant gets.
type Share struct {
	Place
	Tenant *tenancy.Tenant
	// Quota is nil if the namespace has none.
	Quota *Quota
	// Lines has each key that the tenant is under a budget for, sorted.
	Lines  []*Line
	parent *Share
}

// Line is what one tenant gets of one key.
type Line struct {
	Key Key
	// Named says that the tenant's own spec.quota has the key. The line is then a budget for all below it.
	Named bool
	// Asked is that spec.quota, or else the default. Granted is how much of it the tenant gets.
	Asked, Granted Amount
	// Limit is what the tenant's own namespace gets.
	Limit Amount
	// Hard and Used are sums over the ResourceQuotas that the line covers, as they are now.
	Hard, Used Amount
	// Free is what a new share could get of a budget.
	Free Amount

	share *Share
	// from is the budget that the line is cut out of. It is nil for the outermost one.
	from    *Line
	members []*Line
	// present says that one of the namespaces that the line covers is in this cluster.
	present bool
	// taken is what cannot be had by anyone else, whatever is decided: the usage, and the members' old shares.
	taken load
	// leftover is the part of it that namespaces without a tenant have.
	leftover Amount
	// announced is what Hard will be once the raises that are announced have been made.
	announced Amount
	// overcommitted is this budget, or one above it, if the limits that it cannot take back add up to more than it has.
	overcommitted *Line
	// overdrawn is this budget if more of it is taken than it has, and otherwise overcommitted.
	overdrawn *Line
	// charged is the running sum of Steps.
	charged load
}

// Allocate divides the budgets of a subtree. places has all its tenants, parents first.
func (r Rules) Allocate(places []Place, ledger *Ledger) *Allocation {
	a := &Allocation{byTenant: make(map[string]*Share, len(places))}
	for _, p := range places {
		s := &Share{Place: p, Tenant: p.Chain[0]}
		if s.parent = a.byTenant[s.Tenant.Spec.Parent]; p.Open {
			s.Quota = ledger.Quotas[s.Tenant.Home]
		}
		r.addLines(s)
		a.Shares, a.byTenant[s.Tenant.Name] = append(a.Shares, s), s
	}
	a.findLeftovers(ledger)
	for _, s := range slices.Backward(a.Shares) {
		for _, l := range s.Lines {
			l.sumUp()
		}
	}
	// Nothing is known to be free until the shares at every depth have been kept.
	for _, pass := range []func(*Line){(*Line).keepShares, (*Line).divide} {
		for _, s := range a.Shares {
			for _, l := range s.Lines {
				pass(l)
			}
		}
	}
	return a
}

// Of returns a tenant's share, or nil.
func (a *Allocation) Of(tenant string) *Share { return a.byTenant[tenant] }

func (r Rules) addLines(s *Share) {
	keys := slices.Collect(maps.Keys(s.Tenant.Spec.Quota))
	if s.parent != nil {
		for _, l := range s.parent.Lines {
			keys = append(keys, l.Key)
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		l := &Line{Key: key, share: s, from: s.parent.budgetFor(key)}
		if l.Asked, l.Named = r.named(s.Chain, key); !l.Named && l.from == nil {
			continue
		} else if !l.Named {
			l.Asked = defaultOf(s.Chain, key)
		}
		if s.Lines = append(s.Lines, l); l.from != nil {
			l.from.members = append(l.from.members, l)
		}
	}
}

// budgetFor returns the budget that the tenant's namespace is charged to for a key, or nil.
func (s *Share) budgetFor(key Key) *Line {
	if s == nil {
		return nil
	}
	for _, l := range s.Lines {
		if l.Key == key {
			return l.budget()
		}
	}
	return nil
}

func (l *Line) budget() *Line {
	if l.Named {
		return l
	}
	return l.from
}

// From names the Tenant whose budget the line is cut out of. It is empty for the outermost budget.
func (l *Line) From() string {
	if l.from == nil {
		return ""
	}
	return l.from.share.Tenant.Name
}

func (a *Allocation) findLeftovers(ledger *Ledger) {
	seen := make(sets.Set[string], len(a.Shares))
	for _, s := range a.Shares {
		if s.Quota != nil {
			seen.Insert(s.Tenant.Home)
		}
	}
	counted := sets.Set[room]{}
	// Children come first, so that a namespace is found by the nearest of its former ancestors.
	for _, s := range slices.Backward(a.Shares) {
		for _, namespace := range sets.List(ledger.charged[s.Tenant.Name].Difference(seen)) {
			seen.Insert(namespace)
			a.Leftovers = append(a.Leftovers, Leftover{namespace, ledger.Charge(namespace).countOnce(counted), s, !ledger.IsLeaving(namespace)})
		}
	}
	for _, left := range a.Leftovers {
		for _, l := range left.under.Lines {
			b, charge := l.budget(), left.fixedCharge(l.Key)
			b.Hard, b.Used = plus(b.Hard, left.Hard[l.Key]), plus(b.Used, left.Used[l.Key])
			b.taken, b.leftover = b.taken.plus(charge), plus(b.leftover, charge.total)
			b.announced = plus(b.announced, left.Hard[l.Key])
		}
	}
}

// frozen says that the namespace's quota is not ours to change at present.
func (s *Share) frozen() bool { return s.Held || (s.Quota != nil && s.Quota.Foreign) }

var noQuota = &Quota{}

// has is Quota, or an empty one.
func (s *Share) has() *Quota {
	if s.Quota == nil {
		return noQuota
	}
	return s.Quota
}

// ownTaken is what the tenant's own namespace cannot give up.
func (l *Line) ownTaken() load {
	if l.share.frozen() {
		return l.share.has().fixedCharge(l.Key)
	}
	return load{total: l.share.has().Used[l.Key]}
}

// sumUp adds the tenant's own namespace to a line that has its members already, and then adds the line to its budget.
// Everybody keeps what they have, as far as they still ask for it.
func (l *Line) sumUp() {
	q := l.share.has()
	l.Hard, l.Used, l.taken = plus(l.Hard, q.Hard[l.Key]), plus(l.Used, q.Used[l.Key]), l.taken.plus(l.ownTaken())
	l.announced = plus(l.announced, larger(q.Hard[l.Key], q.RaisingTo[l.Key]))
	l.present = l.present || (l.share.Here && !l.share.frozen())
	if l.Granted = smaller(l.Hard, l.Asked); l.from == nil {
		l.Granted = l.Asked
		return
	}
	b := l.from
	b.Hard, b.Used, b.taken = plus(b.Hard, l.Hard), plus(b.Used, l.Used), b.taken.plus(l.taken.atLeast(l.Granted))
	b.announced, b.present = plus(b.announced, l.announced), b.present || l.present
}

// Problem says why the tenant does not have all that it asks for, if it does not.
func (s *Share) Problem() condition.Condition {
	var problems []condition.Condition
	for _, l := range s.Lines {
		if p := l.Problem(); p.IsSet() {
			problems = append(problems, p)
		}
	}
	if len(s.Lines) > 0 && s.has().Foreign {
		problems = append(problems, foreignQuota())
	}
	return condition.Summarise(problems)
}
