package decide_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func (f forest) namespaceLabels(tenant string) map[string]string {
	return f.mergedLabels(tenant, "team", func(n node) string { return n.Team })
}

// assertDue checks every tenant whose way to the root is whole.
func (f forest) assertDue(t *rapid.T, p simulation) {
	for _, name := range f.names() {
		if f.descent(name) == nil {
			continue
		}
		if diff := cmp.Diff(f.due(name), p.holdings(name)); diff != "" {
			t.Fatalf("what %s has (-want +got):\n%s", name, diff)
		}
		if diff := cmp.Diff(f.namespaceLabels(name), p.Hub.Namespaces[homeOf(name)].Labels); diff != "" {
			t.Fatalf("the labels of %s's namespace (-want +got):\n%s", name, diff)
		}
	}
}

// checkCopies calls check with every copy in random forests.
func checkCopies(t *testing.T, check func(t *rapid.T, f forest, tenant string, src sourceSpec)) {
	t.Helper()
	inherited := 0
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		p := f.settled()
		for _, tenant := range f.names() {
			held := slices.Collect(maps.Values(p.holdings(tenant)))
			for _, o := range f.Sources {
				if !slices.Contains(held, o.path()) {
					continue
				}
				check(t, f, tenant, o)
				if o.Sharer != "" && len(f.below(o.Sharer, tenant)) > 1 {
					inherited++
				}
			}
		}
	})
	if inherited == 0 {
		t.Error("no forest passed a tenant's source down two levels, so little was tested")
	}
}

func TestNoTenantGetsARoleThatIsRefusedOnTheWayDown(t *testing.T) {
	checkCopies(t, func(t *rapid.T, f forest, tenant string, src sourceSpec) {
		for _, n := range f.below(src.Sharer, tenant) {
			if n.refuses(src.Role) && !src.Required {
				t.Fatalf("%s has %s, whose role %s refuses", tenant, src.path(), n.Name)
			}
		}
	})
}

func TestNothingFlowsUpOrSideways(t *testing.T) {
	checkCopies(t, func(t *rapid.T, f forest, tenant string, src sourceSpec) {
		if len(f.below(src.Sharer, tenant)) == 0 {
			t.Fatalf("%s has %s, and is not below it", tenant, src.path())
		}
	})
}

func TestEveryTenantGetsWhatIsDueAndThenThePlanIsEmpty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		p := f.settled()
		f.assertDue(t, p)
		if writes := p.apply(); len(writes) > 0 {
			t.Fatalf("a second plan has %v", writes)
		}
	})
}

func TestOrderOfArrivalIsIrrelevant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, p := someForest.Draw(t, "forest"), newSimulation()
		arrivals := map[string]func(){}
		for _, n := range f.Nodes {
			arrivals[n.Name] = func() { p.World.Tree.SetTenant(n.tenant()) }
		}
		for _, o := range f.Sources {
			arrivals[o.path()] = func() { p.share(o) }
		}
		for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(arrivals))).Draw(t, "order") {
			if arrivals[name](); rapid.Bool().Draw(t, "plan now") {
				p.apply()
			}
		}
		p.apply()
		f.assertDue(t, p)
	})
}

func TestChangeToATenantCostsExactlyTheDifference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := someForest.Draw(t, "forest")
		after, changed := before.changed(t)
		if after.descent(changed.Name) == nil {
			t.Skip("the tree is broken")
		}
		var want []string
		for _, name := range after.names() {
			want = append(want, difference(name, before.due(name), after.due(name))...)
			if !maps.Equal(before.namespaceLabels(name), after.namespaceLabels(name)) {
				want = append(want, "update "+homeOf(name))
			}
		}
		slices.Sort(want)
		p := before.settled()
		p.World.Tree.SetTenant(changed.tenant())
		if diff := cmp.Diff(want, p.apply()); diff != "" {
			t.Fatalf("writes (-want +got):\n%s", diff)
		}
	})
}

func TestAnyHistoryOfChangesEndsInWhatIsDue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		p := f.settled()
		for range rapid.IntRange(1, 8).Draw(t, "changes") {
			var changed node
			f, changed = f.changed(t)
			p.World.Tree.SetTenant(changed.tenant())
			p.apply()
			f.assertDue(t, p)
			if writes := p.apply(); len(writes) > 0 {
				t.Fatalf("a second plan has %v", writes)
			}
		}
	})
}

func TestBreakingTheTreeWritesNothingAndNeitherDoesMendingIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		p := f.settled()
		whole := rapid.SampledFrom(f.Nodes).Draw(t, "tenant")
		broken := whole
		broken.Parent = rapid.SampledFrom(append(slices.DeleteFunc(f.names(), func(name string) bool {
			return len(f.below(whole.Name, name)) == 0
		}), "nobody")).Draw(t, "new parent")
		for _, n := range []node{broken, whole} {
			p.World.Tree.SetTenant(n.tenant())
			if writes := p.apply(); len(writes) > 0 {
				t.Fatalf("with %s below %q, the plan has %v", n.Name, n.Parent, writes)
			}
		}
	})
}

func TestRestoreInAnyOrderRemovesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, p := someForest.Draw(t, "forest"), newSimulation()
		backup := f.settled()
		p.SetNamespace(p.Hub, p.World.Rules.Garden, &tenancy.Namespace{UID: "restored-garden"})
		arrivals := map[string]func(){}
		for _, n := range f.Nodes {
			tenant, home := n.tenant(), homeOf(n.Name)
			tenant.UID += "-restored"
			arrivals[n.Name] = func() { p.World.Tree.SetTenant(tenant) }
			// A namespace that the controller has made meanwhile is passed over, as are its copies.
			arrivals[home] = func() {
				if saved := backup.Hub.Namespaces[home]; p.Hub.Namespaces[home] == nil {
					p.SetNamespace(p.Hub, home, &tenancy.Namespace{Metadata: saved.Metadata, UID: saved.UID + "-restored"})
					for name, o := range backup.Hub.LabelledIn(home) {
						p.Hub.SetObject(name.In(home), o)
					}
				}
			}
		}
		for _, o := range f.Sources {
			arrivals[o.path()] = func() { p.share(o) }
			// However long the source takes to come back.
			p.Gone.Insert(object.Key{Kind: "secrets", Namespace: homeOf(o.Sharer), Name: o.Name})
		}
		for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(arrivals))).Draw(t, "order") {
			arrivals[name]()
			if removed := removals(p.apply()); len(removed) > 0 {
				t.Fatalf("the plan has %v", removed)
			}
		}
		f.assertDue(t, p)
	})
}

func TestSelfMadeTenantsGainNoSourceAndShedNoGuardRail(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		for i, o := range f.Sources {
			f.Sources[i].Rename = strings.ReplaceAll(o.path(), "/", ".")
		}
		p := f.unapplied()
		team := rapid.SampledFrom(f.names()).Draw(t, "team")
		made := team
		for range rapid.IntRange(1, 3).Draw(t, "depth") {
			n := node{Name: made + "--" + someName.Draw(t, "name"), Parent: made, Roles: roleList.Draw(t, "roles")}
			p.World.Tree.SetTenant(n.tenant())
			made = n.Name
		}
		p.apply()
		for _, o := range f.Sources {
			teamHas, has := p.holdings(team)[o.Rename] != "", p.holdings(made)[o.Rename] != ""
			if has && !teamHas && o.Sharer != team && !o.Required {
				t.Fatalf("%s has %s, which %s lacks", made, o.path(), team)
			}
			if teamHas && !has && o.Required {
				t.Fatalf("%s has shed %s", made, o.path())
			}
		}
	})
}
