package budget

import "github.com/allotment-dev/allotment/pkg/internal/model/tenancy"

// TenantShare is what one tenant gets of all the budgets above it, and of its own.
type TenantShare struct {
	TenantInCluster
	Tenant *tenancy.Tenant
	// Quota is nil if the namespace has none.
	Quota *Quota
	// KeyShares has an entry for each key that some budget limits for the tenant, sorted by key.
	KeyShares []*KeyShare
	parent    *TenantShare
}

// KeyShare is what one tenant gets of one key, such as requests.cpu. These values form a tree for each key. If the tenant's
// spec.quota names the key, its KeyShare is a budget, and the KeyShares of the tenants below are cut out of it.
type KeyShare struct {
	Key Key
	// IsBudget says that the tenant's own spec.quota has the key, so that this is a budget for the tenant and all below it.
	IsBudget bool
	// Asked is the amount in spec.quota, or else in the nearest spec.defaultQuota. Granted is how much of it the tenant
	// gets.
	Asked, Granted Amount
	// Limit is what the tenant's own namespace gets.
	Limit Amount
	// Hard and Used are the present sums over the tenant's own ResourceQuota and, for a budget, all those under it.
	Hard, Used Amount
	// Free is what a new share could get of a budget.
	Free Amount

	share *TenantShare
	// from is the budget that this amount is cut out of, or nil for the outermost budget. cuts is the reverse: for a
	// budget, all that is cut out of it.
	from *KeyShare
	cuts []*KeyShare
	// present says that at least one of the namespaces which this amount is for is in this cluster, and is not frozen.
	present bool
	// taken is the part of a budget that cannot be handed out: what is in use, and the shares that were granted earlier.
	taken load
	// leftover is the part of taken that namespaces without a tenant have.
	leftover Amount
	// announced is what Hard will be once the raises that are announced have been made.
	announced Amount
	// overcommitted points to this budget, or one above it, if the limits that it cannot take back add up to more than it
	// has. Otherwise it is nil.
	overcommitted *KeyShare
	// overdrawn points to this budget if its limits and usage together take more than it has. Otherwise it is the same as
	// overcommitted. An overdrawn budget grants nothing more.
	overdrawn *KeyShare
	// charged is a running sum that chargeAll and raises keep: the most that the namespaces under a budget may take.
	charged load
}

// budgetFor returns the budget that the tenant's namespace is charged to for a key, or nil.
func (s *TenantShare) budgetFor(key Key) *KeyShare {
	if s == nil {
		return nil
	}
	for _, ks := range s.KeyShares {
		if ks.Key == key {
			return ks.budget()
		}
	}
	return nil
}

func (ks *KeyShare) budget() *KeyShare {
	if ks.IsBudget {
		return ks
	}
	return ks.from
}

// CutFrom names the Tenant whose budget this amount is cut out of. It is empty for the outermost budget.
func (ks *KeyShare) CutFrom() string {
	if ks.from == nil {
		return ""
	}
	return ks.from.share.Tenant.Name
}

// frozen says that we must not write the namespace's ResourceQuota, because the tenant is held or the quota is foreign.
func (s *TenantShare) frozen() bool { return s.Held || (s.Quota != nil && s.Quota.Foreign) }

var noQuota = &Quota{}

// quotaOrEmpty returns the namespace's quota, or an empty one if it has none.
func (s *TenantShare) quotaOrEmpty() *Quota {
	if s.Quota == nil {
		return noQuota
	}
	return s.Quota
}

// ownTaken is what the tenant's own namespace cannot give up.
func (ks *KeyShare) ownTaken() load {
	if ks.share.frozen() {
		return ks.share.quotaOrEmpty().chargeWithRaise(ks.Key)
	}
	return load{total: ks.share.quotaOrEmpty().Used[ks.Key]}
}
