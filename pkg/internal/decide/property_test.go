package decide_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/decidetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func (f forest) namespaceLabels(tenant string) map[string]string {
	return f.mergedLabels(tenant, "team", func(n node) string { return n.Team })
}

// assertDue checks every tenant whose way to the root is whole, and that no folder has a namespace.
func (f forest) assertDue(t *rapid.T, p decidetest.Simulation) {
	for namespace := range p.Hub.Namespaces {
		asksForIt := func(name string) bool { return decidetest.NamespaceOf(name) == namespace }
		if namespace != p.Rules.Garden && !slices.ContainsFunc(f.withNamespace(), asksForIt) {
			t.Fatalf("there is a namespace %q, and only %v may have one", namespace, f.withNamespace())
		}
	}
	for _, name := range f.withNamespace() {
		if f.descent(name) == nil {
			continue
		}
		if diff := cmp.Diff(f.due(name), p.Holdings(name)); diff != "" {
			t.Fatalf("what %s has (-want +got):\n%s", name, diff)
		}
		if diff := cmp.Diff(f.namespaceLabels(name), p.Hub.Namespaces[decidetest.NamespaceOf(name)].Labels); diff != "" {
			t.Fatalf("the labels of %s's namespace (-want +got):\n%s", name, diff)
		}
	}
}

// checkCopies calls check with every copy in random forests.
func checkCopies(t *testing.T, check func(t *rapid.T, f forest, tenant string, src decidetest.SourceSpec)) {
	t.Helper()
	inherited, throughFolders := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		p := f.settled()
		for _, tenant := range f.names() {
			held := slices.Collect(maps.Values(p.Holdings(tenant)))
			for _, o := range f.Sources {
				if !slices.Contains(held, o.Path()) {
					continue
				}
				check(t, f, tenant, o)
				if o.Sharer != "" && len(f.below(o.Sharer, tenant)) > 1 {
					inherited++
				}
				if slices.ContainsFunc(f.below(o.Sharer, tenant), func(n node) bool { return n.Folder }) {
					throughFolders++
				}
			}
		}
	})
	if inherited == 0 {
		t.Error("no forest passed a tenant's source down two levels, so little was tested")
	}
	if throughFolders == 0 {
		t.Error("no forest passed a source through a folder, so little was tested")
	}
}

func TestNoTenantGetsARoleThatIsRefusedOnTheWayDown(t *testing.T) {
	checkCopies(t, func(t *rapid.T, f forest, tenant string, src decidetest.SourceSpec) {
		for _, n := range f.below(src.Sharer, tenant) {
			if n.refuses(src.Role) && !src.Required {
				t.Fatalf("%s has %s, whose role %s refuses", tenant, src.Path(), n.Name)
			}
		}
	})
}

func TestNothingFlowsUpOrSideways(t *testing.T) {
	checkCopies(t, func(t *rapid.T, f forest, tenant string, src decidetest.SourceSpec) {
		if len(f.below(src.Sharer, tenant)) == 0 {
			t.Fatalf("%s has %s, and is not below it", tenant, src.Path())
		}
	})
}

func TestEveryTenantGetsWhatIsDueAndThenThePlanIsEmpty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		p := f.settled()
		f.assertDue(t, p)
		if writes := p.Apply(); len(writes) > 0 {
			t.Fatalf("a second plan has %v", writes)
		}
	})
}

func TestOrderOfArrivalIsIrrelevant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, p := someForest.Draw(t, "forest"), decidetest.NewSimulation()
		arrivals := map[string]func(){}
		for _, n := range f.Nodes {
			arrivals[n.Name] = func() { p.Tree.SetTenant(n.tenant()) }
		}
		for _, o := range f.Sources {
			arrivals[o.Path()] = func() { p.Share(o) }
		}
		for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(arrivals))).Draw(t, "order") {
			arrivals[name]()
			if rapid.Bool().Draw(t, "plan now") {
				p.Apply()
			}
		}
		p.Apply()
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
		for _, name := range after.withNamespace() {
			want = append(want, difference(name, before.due(name), after.due(name))...)
			if !maps.Equal(before.namespaceLabels(name), after.namespaceLabels(name)) {
				want = append(want, "update "+decidetest.NamespaceOf(name))
			}
		}
		slices.Sort(want)
		p := before.settled()
		p.Tree.SetTenant(changed.tenant())
		if diff := cmp.Diff(want, p.Apply()); diff != "" {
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
			p.Tree.SetTenant(changed.tenant())
			p.Apply()
			f.assertDue(t, p)
			if writes := p.Apply(); len(writes) > 0 {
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
			p.Tree.SetTenant(n.tenant())
			if writes := p.Apply(); len(writes) > 0 {
				t.Fatalf("with %s below %q, the plan has %v", n.Name, n.Parent, writes)
			}
		}
	})
}

func TestDroppedDenialsShareNothingUntilTheyAreLifted(t *testing.T) {
	withheld := 0
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		n := &f.Nodes[rapid.IntRange(0, len(f.Nodes)-1).Draw(t, "tenant")]
		n.Denied = rapid.SliceOfNDistinct(someRole, 1, 3, rapid.ID).Draw(t, "denied")
		p := f.settled()
		p.Edit(n.Name, func(tenant *v1alpha1.Tenant) { tenant.Spec.DeniedRoles, tenant.Generation = nil, 1 })
		if writes := p.Apply(); len(writes) > 0 {
			t.Fatalf("%s has lost its deniedRoles, and the plan has %v", n.Name, writes)
		}
		byAnnotation := rapid.Bool().Draw(t, "lifted by the annotation")
		p.Edit(n.Name, func(tenant *v1alpha1.Tenant) {
			if byAnnotation {
				tenant.Annotations = map[string]string{v1alpha1.AnnotationUnset: "deniedRoles"}
			} else {
				tenant.Spec.DeniedRoles = v1alpha1.Roles{}
			}
		})
		withheld += len(p.Apply())
		n.Denied = nil
		f.assertDue(t, p)
	})
	if withheld == 0 {
		t.Error("no denial withheld a copy, so little was tested")
	}
}

func TestPausedFolderAddsNothingBelowItUntilItIsResumed(t *testing.T) {
	held := 0
	rapid.Check(t, func(t *rapid.T) {
		f := someForest.Draw(t, "forest")
		// The first tenant is a root, and usually has most of the others below it.
		folder := &f.Nodes[0]
		folder.Folder = true
		f.Sources = slices.DeleteFunc(f.Sources, func(o decidetest.SourceSpec) bool { return o.Sharer == folder.Name })
		p := forest{Nodes: f.Nodes}.settled()
		p.Edit(folder.Name, func(tenant *v1alpha1.Tenant) {
			tenant.Annotations = map[string]string{v1alpha1.AnnotationPaused: "true"}
		})
		p.Share(f.Sources...)
		p.Apply()
		for _, name := range f.withNamespace() {
			want := f.due(name)
			if len(f.below(folder.Name, name)) > 0 {
				want = forest{Nodes: f.Nodes}.due(name)
			}
			if diff := cmp.Diff(want, p.Holdings(name)); diff != "" {
				t.Fatalf("what %s has while %s is paused (-want +got):\n%s", name, folder.Name, diff)
			}
		}
		p.Tree.SetTenant(folder.tenant())
		held += len(p.Apply())
		f.assertDue(t, p)
	})
	if held == 0 {
		t.Error("no pause held a copy, so little was tested")
	}
}

func TestRestoreInAnyOrderRemovesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, p := someForest.Draw(t, "forest"), decidetest.NewSimulation()
		backup := f.settled()
		p.SetNamespace(p.Hub, p.Rules.Garden, &tenancy.Namespace{UID: "restored-garden"})
		arrivals := map[string]func(){}
		for _, n := range f.Nodes {
			tenant, namespace := n.tenant(), decidetest.NamespaceOf(n.Name)
			tenant.UID += "-restored"
			arrivals[n.Name] = func() { p.Tree.SetTenant(tenant) }
			if n.Folder {
				continue
			}
			// A namespace that the controller has made meanwhile is passed over, as are its copies.
			arrivals[namespace] = func() {
				if saved := backup.Hub.Namespaces[namespace]; p.Hub.Namespaces[namespace] == nil {
					p.SetNamespace(p.Hub, namespace, &tenancy.Namespace{Metadata: saved.Metadata, UID: saved.UID + "-restored"})
					for name, o := range backup.Hub.LabelledIn(namespace) {
						p.Hub.SetObject(name.In(namespace), o)
					}
				}
			}
		}
		for _, o := range f.Sources {
			arrivals[o.Path()] = func() { p.Share(o) }
			// However long the source takes to come back.
			p.GoneSources.Insert(object.Key{Kind: "secrets", Namespace: decidetest.NamespaceOf(o.Sharer), Name: o.Name})
		}
		for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(arrivals))).Draw(t, "order") {
			arrivals[name]()
			if removed := removals(p.Apply()); len(removed) > 0 {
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
			f.Sources[i].Rename = strings.ReplaceAll(o.Path(), "/", ".")
		}
		p := f.unapplied()
		team := rapid.SampledFrom(f.withNamespace()).Draw(t, "team")
		made := team
		for range rapid.IntRange(1, 3).Draw(t, "depth") {
			n := node{Name: made + "--" + someName.Draw(t, "name"), Parent: made, Roles: roleList.Draw(t, "roles")}
			p.Tree.SetTenant(n.tenant())
			made = n.Name
		}
		p.Apply()
		for _, o := range f.Sources {
			teamHas, has := p.Holdings(team)[o.Rename] != "", p.Holdings(made)[o.Rename] != ""
			if has && !teamHas && o.Sharer != team && !o.Required {
				t.Fatalf("%s has %s, which %s lacks", made, o.Path(), team)
			}
			if teamHas && !has && o.Required {
				t.Fatalf("%s has shed %s", made, o.Path())
			}
		}
	})
}

func removals(writes []string) []string {
	return slices.DeleteFunc(slices.Clone(writes), func(w string) bool {
		return strings.HasPrefix(w, "create ") || strings.HasPrefix(w, "update ")
	})
}
