package quota

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// result is what the last allocation in one cluster gave one tenant. It is never changed.
type result struct {
	*budget.TenantShare
	top     string
	problem condition.Condition
	pending bool
}

// describes is false for a nil result, and for one that was worked out from another version of the Tenant.
func (r *result) describes(t *tenancy.Tenant) bool {
	return r != nil && r.Tenant.UID == t.UID && r.Tenant.Generation == t.Generation
}

// givesSameReport says whether a Tenant's status would be the same with either result.
func (r *result) givesSameReport(other *result) bool {
	return r.describes(other.Tenant) && r.pending == other.pending && r.problem.Equal(other.problem) &&
		slices.EqualFunc(r.KeyShares, other.KeyShares, showSameAmounts)
}

func showSameAmounts(a, b *budget.KeyShare) bool {
	sameGrant := a.Key == b.Key && a.IsBudget == b.IsBudget && a.Hard.Equal(b.Hard)
	return sameGrant && (!a.IsBudget || (a.Used.Equal(b.Used) && a.Free.Equal(b.Free)))
}

// results has the results of one cluster. The zero value is empty and ready to use.
type results struct {
	lock     sync.Mutex
	byTenant map[string]*result
	byTop    map[string][]*result
}

// record replaces the results of a subtree. refusals says, by namespace, why a write has failed. It returns the
// tenants whose status may have to change, and the tops of the subtrees that must be allocated once more.
//
// That is needed when a tenant is new to the subtree, because tenantChanged finds a tenant's old subtree only through
// its result. If the handler runs after this record, it misses the subtree that the tenant has come from. If the tenant
// has left again since Allocate, the handler has run before this record, and has missed this subtree.
func (all *results) record(top string, shares []*budget.TenantShare, refusals map[string]string) (changed []string, allocateAgain sets.Set[string]) {
	all.lock.Lock()
	defer all.lock.Unlock()
	if all.byTenant == nil {
		all.byTenant = map[string]*result{}
		all.byTop = map[string][]*result{}
	}
	allocateAgain = sets.Set[string]{}
	subtree := make([]*result, 0, len(shares))
	for _, share := range shares {
		next := &result{TenantShare: share, top: top, problem: share.Problem(), pending: share.Pending()}
		if refusal := refusals[share.Tenant.NamespaceName]; refusal != "" {
			next.problem = condition.New(v1alpha1.ReasonCopyFailed, "ResourceQuota %q could not be written; see to the cause: %s", v1alpha1.QuotaName, refusal)
		}
		hasOrHadBudget := len(share.KeyShares) > 0 || next.pending || share.Tenant.Status.Quota != nil
		if !hasOrHadBudget {
			continue
		}
		name := share.Tenant.Name
		last := all.byTenant[name]
		if !last.givesSameReport(next) {
			changed = append(changed, name)
		}
		if last == nil {
			allocateAgain.Insert(top)
		} else if last.top != top {
			allocateAgain.Insert(top, last.top)
		}
		all.byTenant[name] = next
		subtree = append(subtree, next)
	}
	// A result that has not been replaced, here or by another subtree, is of a tenant that has left.
	for _, last := range all.byTop[top] {
		if name := last.Tenant.Name; all.byTenant[name] == last {
			delete(all.byTenant, name)
			changed = append(changed, name)
		}
	}
	if len(subtree) == 0 {
		delete(all.byTop, top)
	} else {
		all.byTop[top] = subtree
	}
	return changed, allocateAgain
}

// of returns a tenant's result, or nil.
func (all *results) of(tenant string) *result {
	all.lock.Lock()
	defer all.lock.Unlock()
	return all.byTenant[tenant]
}

// sizeOf counts the tenants that the last allocation of a subtree had.
func (all *results) sizeOf(top string) int {
	all.lock.Lock()
	defer all.lock.Unlock()
	return len(all.byTop[top])
}

func (all *results) list() []*result {
	all.lock.Lock()
	defer all.lock.Unlock()
	return slices.Collect(maps.Values(all.byTenant))
}
