package budget

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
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
	// Unplaced says that the chain may lack ancestors, as when a parent is missing. A tenant that is Writable is then Held instead.
	Unplaced bool
	// Reported is what a folder's status says for this cluster. It stands in for the ResourceQuota that a folder lacks.
	Reported v1alpha1.QuotaAmounts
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

// Allocate divides the budgets of a subtree, which must list all its tenants, parents first.
func (r KeyRules) Allocate(subtree []TenantInCluster, ledger *Ledger) *Allocation {
	a := &Allocation{byTenant: make(map[string]*TenantShare, len(subtree))}
	for _, p := range subtree {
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
		for _, ks := range s.KeyShares {
			ks.sumUp()
		}
	}
	// The first pass leaves each tenant what it has received before. Only when that is done at every depth do we know
	// what is free, which the second pass hands out.
	for _, pass := range []func(*KeyShare){(*KeyShare).keepShares, (*KeyShare).divide} {
		for _, s := range a.Shares {
			for _, ks := range s.KeyShares {
				pass(ks)
			}
		}
	}
	a.countUnspentOfFolders()
	return a
}

// Of returns a tenant's share, or nil.
func (a *Allocation) Of(tenant string) *TenantShare { return a.byTenant[tenant] }

func (r KeyRules) addKeyShares(s *TenantShare) {
	keys := slices.Collect(maps.Keys(s.Tenant.Spec.Quota))
	if s.parent != nil {
		for _, ks := range s.parent.KeyShares {
			keys = append(keys, ks.Key)
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		ks := &KeyShare{Key: key, share: s, from: s.parent.budgetFor(key)}
		ks.Asked, ks.IsBudget = r.ownQuota(s.Chain, key)
		if !ks.IsBudget && ks.from == nil {
			continue
		}
		if !ks.IsBudget && !s.Tenant.Spec.Folder {
			ks.Asked = defaultOf(s.Chain, key)
		}
		s.KeyShares = append(s.KeyShares, ks)
		if ks.from != nil {
			ks.from.cuts = append(ks.from.cuts, ks)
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
		for _, ks := range left.under.KeyShares {
			b, charge := ks.budget(), left.chargeWithRaise(ks.Key)
			b.Hard = plus(b.Hard, left.Hard[ks.Key])
			b.Used = plus(b.Used, left.Used[ks.Key])
			b.taken = b.taken.plus(charge)
			b.leftover = plus(b.leftover, charge.total)
			b.announced = plus(b.announced, left.Hard[ks.Key])
		}
	}
}

// sumUp adds the tenant's own namespace to the sums, and then adds those to the budget above. It must run for children
// before parents. Granted starts at the present limits, or at Asked if that is less.
func (ks *KeyShare) sumUp() {
	q := ks.share.quotaOrEmpty()
	ks.Hard = plus(ks.Hard, q.Hard[ks.Key])
	ks.Used = plus(ks.Used, q.Used[ks.Key])
	ks.taken = ks.taken.plus(ks.ownTaken())
	ks.announced = plus(ks.announced, larger(q.Hard[ks.Key], q.RaisingTo[ks.Key]))
	ks.present = ks.present || (ks.share.InCluster && !ks.share.frozen())
	if ks.from == nil {
		ks.Granted = ks.Asked
		return
	}
	ks.Granted = smaller(ks.Hard, ks.Asked)

	b := ks.from
	b.Hard = plus(b.Hard, ks.Hard)
	b.Used = plus(b.Used, ks.Used)
	b.taken = b.taken.plus(ks.taken.atLeast(ks.Granted))
	b.announced = plus(b.announced, ks.announced)
	b.present = b.present || ks.present
}
