package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// SelfMadeSeparator joins a parent's name and a Subtenant's. The schema lets no other name contain it.
const SelfMadeSeparator = "--"

// SelfMade says whether a Tenant's name is that of one made by a Subtenant.
func SelfMade(name string) bool { return strings.Contains(name, SelfMadeSeparator) }

// Chain is a tenant and its ancestors, nearest first.
type Chain []*Tenant

// Chain walks up from a tenant. If the way to the root is broken it says why,
// and returns only the tenants that are certainly on it.
func (w *World) Chain(t *Tenant) (Chain, Problem) {
	chain := append(make(Chain, 0, 4), t)
	for top := t; top.Spec.Parent != ""; {
		parent := w.Tenants[top.Spec.Parent]
		switch {
		case parent == nil:
			return chain, Problem{v1alpha1.ReasonParentNotFound, fmt.Sprintf(
				"Tenant %q, the parent of %q, does not exist; create it, or change spec.parent of %[2]q", top.Spec.Parent, top.Name)}
		case len(chain) == maxDepth:
			return chain[:1], w.whyTooLong(t)
		}
		chain, top = append(chain, parent), parent
	}
	return chain, Problem{}
}

func (w *World) whyTooLong(t *Tenant) Problem {
	var path []string
	seen := map[string]int{}
	for ; t != nil; t = w.Tenants[t.Spec.Parent] {
		if first, again := seen[t.Name]; again {
			return Problem{v1alpha1.ReasonParentCycle, fmt.Sprintf(
				"Tenants %s are each other's ancestors; change spec.parent of one of them", text.Few(path[first:], ", "))}
		}
		seen[t.Name], path = len(path), append(path, t.Name)
	}
	return Problem{v1alpha1.ReasonTooDeep, fmt.Sprintf(
		"the tenant is more than %d levels deep, which is the limit; move it or an ancestor nearer the root", maxDepth)}
}

func (c Chain) index(name string) int {
	return slices.IndexFunc(c, func(t *Tenant) bool { return t.Name == name })
}

// anchor returns the index of the nearest tenant that an administrator made, or -1.
func (c Chain) anchor() int {
	return slices.IndexFunc(c, func(t *Tenant) bool { return !SelfMade(t.Name) })
}

// refuses returns the tenant nearest the root whose spec.roles does not admit the role.
func (c Chain) refuses(role string) *Tenant {
	for _, t := range slices.Backward(c) {
		if t.Spec.Roles != nil && !slices.Contains(t.Spec.Roles, role) {
			return t
		}
	}
	return nil
}

// Labels returns all that an audience sees of the chain's first tenant.
func (c Chain) Labels() labels.Set {
	set := c.treeLabels()
	for _, t := range slices.Backward(c) {
		for key, value := range t.Labels {
			if !isOurs(key) {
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

// chainLabels answers as Chain.Labels does, without building the set for every decision.
type chainLabels struct {
	chain    Chain
	selfMade bool
}

func (l chainLabels) Has(key string) bool { _, ok := l.Lookup(key); return ok }

func (l chainLabels) Get(key string) string { value, _ := l.Lookup(key); return value }

func (l chainLabels) Lookup(key string) (string, bool) {
	if ancestor, isDepth := strings.CutSuffix(key, v1alpha1.LabelDepthSuffix); isDepth {
		if depth := l.chain.index(ancestor); depth >= 0 {
			return strconv.Itoa(depth), true
		}
	}
	switch {
	case key == v1alpha1.LabelTenant:
		return l.chain[0].Name, true
	case key == v1alpha1.LabelSelfMade && l.selfMade:
		return "true", true
	case isOurs(key):
		return "", false
	}
	for _, t := range l.chain {
		if value, ok := t.Labels[key]; ok {
			return value, true
		}
	}
	return "", false
}

// memberChooser returns the nearest tenant with a memberSelector, if any.
func (c Chain) memberChooser() *Tenant {
	for _, t := range c {
		if t.Spec.MemberSelector != nil {
			return t
		}
	}
	return nil
}

// MembersOf returns the names of the members that a chain's first tenant selects, sorted.
func (w *World) MembersOf(c Chain) (names []string, problem Problem) {
	chooser := c.memberChooser()
	if chooser == nil {
		return nil, Problem{}
	}
	if chooser.badMembers != nil {
		return nil, Problem{v1alpha1.ReasonMemberNotReady, fmt.Sprintf(
			"spec.memberSelector of Tenant %q cannot be understood; correct it: %s", chooser.Name, text.Line(chooser.badMembers.Error(), 200))}
	}
	for name, m := range w.Members {
		if chooser.members.Matches(labels.Set(m.Labels)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, Problem{}
}
