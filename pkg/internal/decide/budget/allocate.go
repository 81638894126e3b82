package budget

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// TenantInCluster is what an allocation needs to know of one tenant in one cluster.
type TenantInCluster struct {
	Chain tenancy.Chain
	// InCluster says that the tenant has its namespace in the cluster, or is about to get it.
	InCluster bool
	// Writable says that the namespace is there, so that a ResourceQuota can be written into it.
	Writable bool
	// Held says that nothing may be written for the tenant, as while it is paused.
	Held bool
}

// Allocation is how the budgets of one subtree are divided in one cluster.
type Allocation struct {
	// Shares has the tenants, parents first.
	Shares []*TenantShare
	// Leftovers has the namespaces that are charged although none of the tenants has them now. They are
	// retained, being deleted, or have just been moved to another subtree.
	Leftovers []Leftover
	byTenant  map[string]*TenantShare
}

// Leftover is a namespace that still counts against a budget, although no tenant under that budget has it. Its limits
// are left as they are.
type Leftover struct {
	Namespace string
	*Quota
	// under is the nearest of its former ancestors that is in the subtree.
	under *TenantShare
	// exists is false if Kubernetes has deleted the ResourceQuota already, while the namespace is still terminating.
	exists bool
}

// Allocate divides the budgets of a subtree. places has all its tenants, parents first.
func (r KeyRules) Allocate(places []TenantInCluster, ledger *Ledger) *Allocation {
	a := &Allocation{byTenant: make(map[string]*TenantShare, len(places))}
	for _, p := range places {
		s := &TenantShare{TenantInCluster: p, Tenant: p.Chain[0]}
		s.parent = a.byTenant[s.Tenant.Spec.Parent]
		if p.Writable {
			s.Quota = ledger.Quotas[s.Tenant.NamespaceName]
		}
		r.addKeyShares(s)
		a.Shares = append(a.Shares, s)
		a.byTenant[s.Tenant.Name] = s
	}
	a.findLeftovers(ledger)
	for _, s := range slices.Backward(a.Shares) {
		for _, l := range s.KeyShares {
			l.sumUp()
		}
	}
	// The first pass leaves each tenant what it has received before. Only when that is done at every depth do we know
	// what is free, which the second pass hands out.
	for _, pass := range []func(*KeyShare){(*KeyShare).keepShares, (*KeyShare).divide} {
		for _, s := range a.Shares {
			for _, l := range s.KeyShares {
				pass(l)
			}
		}
	}
	return a
}

// Of returns a tenant's share, or nil.
func (a *Allocation) Of(tenant string) *TenantShare { return a.byTenant[tenant] }

func (r KeyRules) addKeyShares(s *TenantShare) {
	keys := slices.Collect(maps.Keys(s.Tenant.Spec.Quota))
	if s.parent != nil {
		for _, l := range s.parent.KeyShares {
			keys = append(keys, l.Key)
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		l := &KeyShare{Key: key, share: s, from: s.parent.budgetFor(key)}
		l.Asked, l.IsBudget = r.ownQuota(s.Chain, key)
		if !l.IsBudget && l.from == nil {
			continue
		}
		if !l.IsBudget {
			l.Asked = defaultOf(s.Chain, key)
		}
		s.KeyShares = append(s.KeyShares, l)
		if l.from != nil {
			l.from.cuts = append(l.from.cuts, l)
		}
	}
}

func (a *Allocation) findLeftovers(ledger *Ledger) {
	seen := make(sets.Set[string], len(a.Shares))
	for _, s := range a.Shares {
		if s.Quota != nil {
			seen.Insert(s.Tenant.NamespaceName)
		}
	}
	counted := sets.Set[budgetID]{}
	// Children come first, so that a namespace is found by the nearest of its former ancestors.
	for _, s := range slices.Backward(a.Shares) {
		for _, namespace := range sets.List(ledger.charged[s.Tenant.Name].Difference(seen)) {
			seen.Insert(namespace)
			a.Leftovers = append(a.Leftovers, Leftover{namespace, ledger.ChargedQuota(namespace).countOnce(counted), s, !ledger.IsTerminating(namespace)})
		}
	}
	for _, left := range a.Leftovers {
		for _, l := range left.under.KeyShares {
			b, charge := l.budget(), left.chargeWithRaise(l.Key)
			b.Hard = plus(b.Hard, left.Hard[l.Key])
			b.Used = plus(b.Used, left.Used[l.Key])
			b.taken = b.taken.plus(charge)
			b.leftover = plus(b.leftover, charge.total)
			b.announced = plus(b.announced, left.Hard[l.Key])
		}
	}
}

// sumUp adds the tenant's own namespace to the sums, and then adds those to the budget above. It must run for children
// before parents. Granted starts at the present limits, or at Asked if that is less.
func (l *KeyShare) sumUp() {
	q := l.share.quotaOrEmpty()
	l.Hard = plus(l.Hard, q.Hard[l.Key])
	l.Used = plus(l.Used, q.Used[l.Key])
	l.taken = l.taken.plus(l.ownTaken())
	l.announced = plus(l.announced, larger(q.Hard[l.Key], q.RaisingTo[l.Key]))
	l.present = l.present || (l.share.InCluster && !l.share.frozen())
	if l.from == nil {
		l.Granted = l.Asked
		return
	}
	l.Granted = smaller(l.Hard, l.Asked)

	b := l.from
	b.Hard = plus(b.Hard, l.Hard)
	b.Used = plus(b.Used, l.Used)
	b.taken = b.taken.plus(l.taken.atLeast(l.Granted))
	b.announced = plus(b.announced, l.announced)
	b.present = b.present || l.present
}
