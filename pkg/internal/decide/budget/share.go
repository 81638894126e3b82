package budget

import "github.com/allotment-dev/allotment/pkg/internal/model/tenancy"

// Share is what one tenant gets of all the budgets above it, and of its own.
type Share struct {
	Place
	Tenant *tenancy.Tenant
	// Quota is nil if the namespace has none.
	Quota *Quota
	// Lines has an entry for each key that some budget limits for the tenant, sorted by key.
	Lines  []*Line
	parent *Share
}

// Line is what one tenant gets of one key, such as requests.cpu. These values form a tree for each key. If the tenant's
// spec.quota names the key, its line is a budget, and the lines of the tenants below are cut out of it.
type Line struct {
	Key Key
	// Named says that the tenant's own spec.quota has the key, so that this is a budget for the tenant and all below it.
	Named bool
	// Asked is the amount in spec.quota, or else in the nearest spec.defaultQuota. Granted is how much of it the tenant
	// gets.
	Asked, Granted Amount
	// Limit is what the tenant's own namespace gets.
	Limit Amount
	// Hard and Used are the present sums over the tenant's own ResourceQuota and, for a budget, all those under it.
	Hard, Used Amount
	// Free is what a new share could get of a budget.
	Free Amount

	share *Share
	// from is the budget that this amount is cut out of, or nil for the outermost budget. cuts is the reverse: for a
	// budget, all that is cut out of it.
	from *Line
	cuts []*Line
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
	overcommitted *Line
	// overdrawn points to this budget if its limits and usage together take more than it has. Otherwise it is the same as
	// overcommitted. An overdrawn budget grants nothing more.
	overdrawn *Line
	// charged is a running sum that chargeAll and raises keep: the most that the namespaces under a budget may take.
	charged load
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

// From names the Tenant whose budget this amount is cut out of. It is empty for the outermost budget.
func (l *Line) From() string {
	if l.from == nil {
		return ""
	}
	return l.from.share.Tenant.Name
}

// frozen says that we must not write the namespace's ResourceQuota, because the tenant is held or the quota is foreign.
func (s *Share) frozen() bool { return s.Held || (s.Quota != nil && s.Quota.Foreign) }

var noQuota = &Quota{}

// quotaOrEmpty returns the namespace's quota, or an empty one if it has none.
func (s *Share) quotaOrEmpty() *Quota {
	if s.Quota == nil {
		return noQuota
	}
	return s.Quota
}

// ownTaken is what the tenant's own namespace cannot give up.
func (l *Line) ownTaken() load {
	if l.share.frozen() {
		return l.share.quotaOrEmpty().chargeWithRaise(l.Key)
	}
	return load{total: l.share.quotaOrEmpty().Used[l.Key]}
}
