package tenancy

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// MaxDepth is how many levels the tree may have.
const MaxDepth = 16

// Chain is a tenant and its ancestors, nearest first.
type Chain []*Tenant

// Chain walks up from a tenant. If the way to the root is broken, or one on it has lost a field, it says why,
// and returns only the tenants that are certainly on it.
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
		chain, top = append(chain, parent), parent
	}
	for _, ancestor := range chain {
		if problem := ancestor.dropped(); problem.IsSet() {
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
				"Tenants %s are each other's ancestors", text.Few(path[first:], ", ")).WithRemedy("change spec.parent of one of them")
		}
		seen[t.Name], path = len(path), append(path, t.Name)
	}
	return condition.New(v1alpha1.ReasonTooDeep,
		"the tenant is more than %d levels deep, which is the limit", MaxDepth).
		WithRemedy("move it or an ancestor nearer the root")
}

// Index returns the place of a tenant in the chain, or -1.
func (c Chain) Index(name string) int {
	return slices.IndexFunc(c, func(t *Tenant) bool { return t.Name == name })
}

// TeamIndex returns the index of the nearest tenant that an administrator made, or -1.
func (c Chain) TeamIndex() int {
	return slices.IndexFunc(c, func(t *Tenant) bool { return !SelfMade(t.Name) })
}

// Refuses returns the tenant nearest the root whose spec.roles does not admit the role.
func (c Chain) Refuses(role string) *Tenant {
	for _, t := range slices.Backward(c) {
		if t.Spec.Roles != nil && !slices.Contains(t.Spec.Roles, role) {
			return t
		}
	}
	return nil
}

// Labels returns the labels that a tenants selector is matched against: the first tenant's own, those that it
// inherits, and those that give its place in the tree.
func (c Chain) Labels() labels.Set {
	set := c.treeLabels()
	for _, t := range slices.Backward(c) {
		for key, value := range t.Labels {
			if !object.IsOurs(key) {
				set[key] = value
			}
		}
	}
	if SelfMade(c[0].Name) {
		set[v1alpha1.LabelSelfMade] = "true"
	}
	return set
}

func (c Chain) treeLabels() map[string]string {
	set := map[string]string{v1alpha1.LabelTenant: c[0].Name}
	for depth, t := range c {
		set[t.Name+v1alpha1.LabelDepthSuffix] = strconv.Itoa(depth)
	}
	return set
}

// Matches says whether a selector matches the chain's first tenant. With asSelfMade, the tenant has the self-made label.
func (c Chain) Matches(selector labels.Selector, asSelfMade bool) bool {
	return selector.Matches(chainLabels{c, asSelfMade})
}

// LabelView is Labels without the cost of building the set.
func (c Chain) LabelView() labels.Labels { return chainLabels{c, SelfMade(c[0].Name)} }

// chainLabels answers as Chain.Labels does, without building the set for every decision.
type chainLabels struct {
	chain    Chain
	selfMade bool
}

func (l chainLabels) Has(key string) bool { _, ok := l.Lookup(key); return ok }

func (l chainLabels) Get(key string) string { value, _ := l.Lookup(key); return value }

func (l chainLabels) Lookup(key string) (string, bool) {
	if ancestor, isDepth := strings.CutSuffix(key, v1alpha1.LabelDepthSuffix); isDepth {
		if depth := l.chain.Index(ancestor); depth >= 0 {
			return strconv.Itoa(depth), true
		}
	}
	switch {
	case key == v1alpha1.LabelTenant:
		return l.chain[0].Name, true
	case key == v1alpha1.LabelSelfMade && l.selfMade:
		return "true", true
	case object.IsOurs(key):
		return "", false
	}
	for _, t := range l.chain {
		if value, ok := t.Labels[key]; ok {
			return value, true
		}
	}
	return "", false
}

// MemberSelector returns the selector for the members of the chain's first tenant, or nil if there is none.
func (c Chain) MemberSelector() (labels.Selector, condition.Condition) {
	for _, t := range c {
		if t.badMembers != nil {
			return nil, condition.New(v1alpha1.ReasonMemberNotReady,
				"spec.memberSelector of Tenant %q cannot be understood", t.Name).
				WithRemedy("correct it: %s", text.Line(t.badMembers.Error(), 200))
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
