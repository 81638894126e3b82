package budget

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// KeyRules says which keys of a spec.quota count.
type KeyRules struct {
	// Copied has the kinds that are copied. The schema refuses the keys that would block the usual ones, but cannot know the others.
	Copied map[kinds.ID]kinds.Kind
}

func (r KeyRules) blocksCopies(key Key) bool {
	_, copied := r.Copied[kinds.ID(strings.TrimPrefix(string(key), "count/"))]
	return copied
}

// lacksTeamBudget says that the chain's first tenant is self-made, and that its team has no budget for a key. A team
// must not take a share of a budget further up.
func lacksTeamBudget(chain tenancy.Chain, key Key) bool {
	team := chain.TeamIndex()
	if team <= 0 {
		return team < 0
	}
	_, has := chain[team].Spec.Quota[key]
	return !has
}

// ownQuota returns the amount for a key in the spec.quota of the chain's first tenant, and whether there is one that
// counts.
func (r KeyRules) ownQuota(chain tenancy.Chain, key Key) (Amount, bool) {
	amount, named := chain[0].Spec.Quota[key]
	return rounded(amount), named && !r.blocksCopies(key) && !lacksTeamBudget(chain, key)
}

func defaultOf(chain tenancy.Chain, key Key) Amount {
	for _, ancestor := range chain[1:] {
		if amount, has := ancestor.Spec.DefaultQuota[key]; has {
			return rounded(amount)
		}
	}
	return Amount{}
}

// rounded is an amount as the API server stores it in a ResourceQuota.
func rounded(amount Amount) Amount {
	amount = amount.DeepCopy()
	amount.RoundUp(resource.Milli)
	return amount
}

// budgets yields each key that a tenant of the chain has a budget for, with that tenant's index.
func (r KeyRules) budgets(chain tenancy.Chain) iter.Seq2[int, Key] {
	return func(yield func(int, Key) bool) {
		for i, t := range chain {
			for key := range t.Spec.Quota {
				if _, counts := r.ownQuota(chain[i:], key); counts && !yield(i, key) {
					return
				}
			}
		}
	}
}

// Outermost returns the tenant nearest the root that has a budget, or nil. All below it are allocated together.
func (r KeyRules) Outermost(chain tenancy.Chain) (top *tenancy.Tenant) {
	for i := range r.budgets(chain) {
		top = chain[i]
	}
	return top
}

// InForce says whether Kubernetes limits a namespace by every key that it has a budget for. q may be nil.
func (r KeyRules) InForce(chain tenancy.Chain, q *Quota) bool {
	for _, key := range r.budgets(chain) {
		if q == nil || q.Foreign {
			return false
		}
		if _, enforced := q.Enforced[key]; !enforced {
			return false
		}
	}
	return true
}

// Refusal says why a key of the first tenant's spec.quota does not count, if one does not.
func (r KeyRules) Refusal(chain tenancy.Chain) condition.Condition {
	for _, key := range slices.Sorted(maps.Keys(chain[0].Spec.Quota)) {
		switch {
		case r.blocksCopies(key):
			return condition.New(v1alpha1.ReasonNamespaceInvalid, "spec.quota has %s, which would block Allotment's own copies, so that key is ignored", key).
				WithRemedy("remove it")
		case lacksTeamBudget(chain, key):
			return condition.New(v1alpha1.ReasonQuotaShort, "Tenant %q has no spec.quota for %s, so there is nothing to take a share of", tenancy.TeamOf(chain[0].Name), key).
				WithRemedy("remove that key, or ask an administrator for a budget")
		}
	}
	return condition.Condition{}
}
