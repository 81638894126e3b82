package tenancy

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// MaxDepth is how many levels the tree may have.
const MaxDepth = 16

// Chain is a tenant and its ancestors, nearest first.
type Chain []*Tenant

// Chain walks up from a tenant to the root. It returns a problem if a parent is missing, the way is too long, or a
// tenant on it has lost a field. The chain then has only the tenants that are certainly on the way.
func (tr *Tree) Chain(t *Tenant) (Chain, condition.Condition) {
	chain := append(make(Chain, 0, 4), t)
	for top := t; top.Spec.Parent != ""; {
		parent := tr.Tenants[top.Spec.Parent]
		switch {
		case parent == nil:
			return chain, condition.New(v1alpha1.ReasonParentNotFound,
				"Tenant %q, the parent of %q, does not exist", top.Spec.Parent, top.Name).
				WithRemedy("create it, or change spec.parent of %q", top.Name)
		case len(chain) == MaxDepth:
			return chain[:1], tr.WhyTooLong(t)
		}
		chain = append(chain, parent)
		top = parent
	}
	for _, ancestor := range chain {
		if problem := ancestor.lostFieldProblem(); problem.IsSet() {
			return chain, problem
		}
	}
	return chain, condition.Condition{}
}

// WhyTooLong tells a cycle from a tree that is too deep, for a tenant whose chain has reached MaxDepth.
func (tr *Tree) WhyTooLong(t *Tenant) condition.Condition {
	var path []string
	seen := map[string]int{}
	for ; t != nil; t = tr.Tenants[t.Spec.Parent] {
		if first, again := seen[t.Name]; again {
			return condition.New(v1alpha1.ReasonParentCycle,
				"Tenants %s are each other's ancestors", text.JoinFew(path[first:], ", ")).WithRemedy("change spec.parent of one of them")
		}
		seen[t.Name] = len(path)
		path = append(path, t.Name)
	}
	return condition.New(v1alpha1.ReasonTooDeep,
		"the tenant is more than %d levels deep, which is the limit", MaxDepth).
		WithRemedy("move it or an ancestor nearer the root")
}

// Index returns the place of a tenant in the chain, or -1.
func (c Chain) Index(name string) int {
	return slices.IndexFunc(c, func(t *Tenant) bool { return t.Name == name })
}

// TeamIndex returns the index of the team's own tenant, which is the nearest that an administrator made, or -1.
func (c Chain) TeamIndex() int {
	return slices.IndexFunc(c, func(t *Tenant) bool { return !SelfMade(t.Name) })
}

// TenantRefusing returns the tenant nearest the root whose spec.roles lacks the role, or whose spec.deniedRoles has it.
// It returns nil if all admit the role.
func (c Chain) TenantRefusing(role string) *Tenant {
	for _, t := range slices.Backward(c) {
		if t.Denies(role) || (t.Spec.Roles != nil && !slices.Contains(t.Spec.Roles, role)) {
			return t
		}
	}
	return nil
}

// Denies says whether the tenant's own spec.deniedRoles has a role.
func (t *Tenant) Denies(role string) bool { return slices.Contains(t.Spec.DeniedRoles, role) }

// MemberSelector returns the selector for the members of the chain's first tenant, or nil if there is none.
func (c Chain) MemberSelector() (labels.Selector, condition.Condition) {
	for _, t := range c {
		if t.badMembers != nil {
			return nil, condition.New(v1alpha1.ReasonMemberNotReady,
				"spec.memberSelector of Tenant %q cannot be understood", t.Name).
				WithRemedy("correct it: %s", text.OneLine(t.badMembers.Error(), 200))
		}
		if t.Spec.MemberSelector != nil {
			return t.members, condition.Condition{}
		}
	}
	return nil, condition.Condition{}
}

// MembersOnly returns the tenant whose spec.membersOnly keeps the copies of the chain's first tenant out of the hub, or nil.
func (c Chain) MembersOnly() *Tenant {
	if i := slices.IndexFunc(c, func(t *Tenant) bool { return t.Spec.MembersOnly != nil }); i >= 0 && *c[i].Spec.MembersOnly {
		return c[i]
	}
	return nil
}
