package decide_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/decidetest"
)

// Every run draws the same forests. The command line wins: -rapid.seed=0 draws new ones.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// The vocabularies are small, so that roles, labels and names often meet.
var (
	someRole = rapid.SampledFrom([]string{"a", "b", "c"})
	someName = rapid.SampledFrom([]string{"x", "y", "z"})
	someTier = rapid.SampledFrom([]string{"", "gold", "silver"})
	roleList = rapid.OneOf(rapid.Just[[]string](nil), rapid.Map(rapid.SliceOfDistinct(someRole, rapid.ID), func(roles []string) []string {
		return append([]string{}, roles...)
	}))
	// Most tenants deny nothing, so that sources still get far down.
	deniedList   = rapid.OneOf(rapid.Just[[]string](nil), roleList)
	someAudience = rapid.SampledFrom([]string{
		"", "", "*", "tier=gold", "tier!=gold", "!tier", "allotment.dev/tenant=t1", "allotment.dev/tenant notin (t0,t1)",
		"t0.tree.allotment.dev/depth", "t0.tree.allotment.dev/depth=1", "t1.tree.allotment.dev/depth notin (0)",
	})
)

type node struct {
	Name, Parent, Tier, Team string
	Roles, Denied            []string
	Grants, Folder           bool
}

func (n node) tenant() *v1alpha1.Tenant {
	t := decidetest.TenantWith(n.Name, v1alpha1.TenantSpec{Parent: n.Parent, Roles: n.Roles, DeniedRoles: n.Denied, Folder: n.Folder})
	if n.Tier != "" {
		t.Labels = map[string]string{"tier": n.Tier}
	}
	if n.Team != "" {
		t.Spec.NamespaceMetadata.Labels = map[string]string{"team": n.Team}
	}
	if n.Grants {
		t.Spec.Access = decidetest.GrantOf("view", v1alpha1.Subject{Kind: "Group", Name: n.Name})
	}
	return t
}

// forest is a random input, and a second reading of the rules that shares no code with the planner.
type forest struct {
	Nodes   []node
	Sources []decidetest.SourceSpec
}

func drawNode(t *rapid.T, name string, folder bool, parents []string) node {
	return node{
		Name: name, Parent: rapid.SampledFrom(parents).Draw(t, "parent"), Tier: someTier.Draw(t, "tier"), Team: someTier.Draw(t, "team"),
		Roles: roleList.Draw(t, "roles"), Denied: deniedList.Draw(t, "denied"), Grants: rapid.Bool().Draw(t, "grants"), Folder: folder,
	}
}

var someForest = rapid.Custom(func(t *rapid.T) (f forest) {
	places := []string{""}
	count := rapid.IntRange(2, 12).Draw(t, "tenants")
	for i := range count {
		// The last is never a folder, so that each forest has a namespace.
		folder := i < count-1 && rapid.SampledFrom([]bool{false, false, true}).Draw(t, "folder")
		// Rapid favours the first choices, so the newest tenant comes first and trees grow deep.
		f.Nodes = append(f.Nodes, drawNode(t, fmt.Sprint("t", i), folder, places))
		places = slices.Insert(places, 0, f.Nodes[i].Name)
	}
	sharers := append([]string{""}, f.withNamespace()...)
	f.Sources = rapid.SliceOfNDistinct(rapid.Custom(func(t *rapid.T) decidetest.SourceSpec {
		o := decidetest.SourceSpec{
			Sharer: rapid.SampledFrom(sharers).Draw(t, "sharer"), Name: someName.Draw(t, "name"), Role: someRole.Draw(t, "role"),
			Audience: someAudience.Draw(t, "audience"), Rename: rapid.OneOf(rapid.Just(""), someName).Draw(t, "rename"),
		}
		o.Required = o.Sharer == "" && rapid.Bool().Draw(t, "required")
		return o
	}), 2, 12, decidetest.SourceSpec.Path).Draw(t, "sources")
	return f
})

func (f forest) unapplied() decidetest.Simulation {
	p := decidetest.NewSimulation()
	for _, n := range f.Nodes {
		p.Tree.SetTenant(n.tenant())
	}
	p.Share(f.Sources...)
	return p
}

func (f forest) settled() decidetest.Simulation {
	p := f.unapplied()
	p.Apply()
	return p
}

func (f forest) names() (names []string) {
	for _, n := range f.Nodes {
		names = append(names, n.Name)
	}
	return names
}

// withNamespace names the tenants that are no folders.
func (f forest) withNamespace() (names []string) {
	for _, n := range f.Nodes {
		if !n.Folder {
			names = append(names, n.Name)
		}
	}
	return names
}

// descent returns the way down from the root to a tenant, or nil if there is none.
func (f forest) descent(name string) (way []node) {
	for name != "" {
		i := slices.Index(f.names(), name)
		if i < 0 || len(way) == 16 {
			return nil
		}
		way, name = slices.Insert(way, 0, f.Nodes[i]), f.Nodes[i].Parent
	}
	return way
}

// below returns the part of the way down to a tenant that lies under the sharer.
func (f forest) below(sharer, tenant string) []node {
	way := f.descent(tenant)
	i := slices.IndexFunc(way, func(n node) bool { return n.Name == sharer })
	if i < 0 && sharer != "" {
		return nil
	}
	return way[i+1:]
}

func (f forest) mergedLabels(tenant, key string, value func(node) string) labels.Set {
	way := f.descent(tenant)
	set := labels.Set{"allotment.dev/tenant": tenant}
	for i, n := range way {
		set[n.Name+".tree.allotment.dev/depth"] = strconv.Itoa(len(way) - 1 - i)
		if value(n) != "" {
			set[key] = value(n)
		}
	}
	return set
}

func (n node) refuses(role string) bool {
	return slices.Contains(n.Denied, role) || n.Roles != nil && !slices.Contains(n.Roles, role)
}

func (f forest) entitled(tenant string, o decidetest.SourceSpec) bool {
	way := f.below(o.Sharer, tenant)
	if len(way) == 0 || !o.Required && slices.ContainsFunc(way, func(n node) bool { return n.refuses(o.Role) }) {
		return false
	}
	audience, err := labels.Parse(o.Audience)
	return o.Audience == "*" || err == nil && audience.Matches(f.mergedLabels(tenant, "tier", func(n node) string { return n.Tier }))
}

// due returns what Simulation.Holdings should return for a tenant that is no folder.
func (f forest) due(tenant string) map[string]string {
	due := map[string]string{}
	for _, o := range slices.SortedFunc(slices.Values(f.Sources), func(a, b decidetest.SourceSpec) int {
		return cmp.Or(len(f.descent(a.Sharer))-len(f.descent(b.Sharer)), cmp.Compare(a.Name, b.Name))
	}) {
		if name := cmp.Or(o.Rename, o.Name); due[name] == "" && f.entitled(tenant, o) {
			due[name] = o.Path()
		}
	}
	for _, n := range f.descent(tenant) {
		if n.Grants {
			due["allotment:"+n.Name+":view"] = n.Name
		}
	}
	return due
}

// changed returns the forest with one tenant drawn anew, and that tenant. It may have any parent, even one that breaks the tree.
// A folder stays one, since that field is immutable.
func (f forest) changed(t *rapid.T) (forest, node) {
	i := rapid.IntRange(0, len(f.Nodes)-1).Draw(t, "changed")
	f.Nodes = slices.Clone(f.Nodes)
	f.Nodes[i] = drawNode(t, f.Nodes[i].Name, f.Nodes[i].Folder, append(slices.Delete(f.names(), i, i+1), "", "nobody"))
	return f, f.Nodes[i]
}

// difference returns the writes that turn one set of holdings into another.
func difference(tenant string, before, after map[string]string) (writes []string) {
	both := maps.Clone(before)
	maps.Copy(both, after)
	for name := range both {
		switch path := decidetest.NamespaceOf(tenant) + "/" + name; {
		case before[name] == "":
			writes = append(writes, "create "+path)
		case after[name] == "":
			writes = append(writes, "delete "+path)
		case before[name] != after[name]:
			writes = append(writes, "update "+path)
		}
	}
	return writes
}
