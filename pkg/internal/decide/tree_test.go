package decide_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func assertProblem(t *testing.T, got condition.Condition, reason, says string) {
	t.Helper()
	if got.Reason != reason || !strings.Contains(got.Message, says) {
		t.Errorf("got %+v, want the reason %q and a message with %q", got, reason, says)
	}
}

func TestWayToTheRoot(t *testing.T) {
	ring := func(n int) []*v1alpha1.Tenant {
		line := lineOf(n)
		line[0].Spec.Parent = line[n-1].Name
		return line
	}
	for name, c := range map[string]struct {
		tenants          []*v1alpha1.Tenant
		of, reason, says string
	}{
		"sixteen levels":             {lineOf(17), "t16", "", ""},
		"seventeen levels":           {lineOf(17), "t17", v1alpha1.ReasonTooDeep, "16"},
		"missing parent":             {lineOf(3)[1:], "t2", v1alpha1.ReasonParentNotFound, `"t1", the parent of "t2"`},
		"missing grandparent":        {lineOf(3)[1:], "t3", v1alpha1.ReasonParentNotFound, `"t1", the parent of "t2"`},
		"cycle":                      {ring(2), "t2", v1alpha1.ReasonParentCycle, "t1, t2 are"},
		"below a cycle":              {append(ring(2), childOf("t1", "leaf")), "leaf", v1alpha1.ReasonParentCycle, "Tenants t1, t2 are"},
		"beside a cycle":             {append(ring(2), childOf("", "root")), "root", "", ""},
		"cycle longer than the tree": {ring(40), "t1", v1alpha1.ReasonParentCycle, "and 37 more"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newSimulation(c.tenants...)
			p.apply()
			assertProblem(t, provision.Namespace(p.World, p.Hub, p.World.Tree.Tenants[c.of]).Problem, c.reason, c.says)
			if made := p.Hub.Namespaces[homeOf(c.of)] != nil; made != (c.reason == "") {
				t.Errorf("the namespace was made: %t", made)
			}
		})
	}
}

func TestWhatChangesAtTheTopDoToALeaf(t *testing.T) {
	pause := func(t *v1alpha1.Tenant) { t.Annotations = map[string]string{v1alpha1.AnnotationPaused: "true"} }
	detach := func(t *v1alpha1.Tenant) { t.Spec.Parent = "nobody" }
	refuseAll := func(t *v1alpha1.Tenant) { t.Spec.Roles = v1alpha1.Roles{} }
	dismiss := func(t *v1alpha1.Tenant) { t.Spec.Access = nil }
	const binding = "allotment:t2:view"
	for name, c := range map[string]struct {
		change func(simulation)
		loses  []string
	}{
		"a sharer's own roles do not bind what it gives": {func(p simulation) { p.edit("t2", refuseAll) }, []string{"from-garden", "from-t1"}},
		"roles revoke while the tree is broken": {
			func(p simulation) { p.edit("t2", detach); p.edit("t2", refuseAll) }, []string{"from-garden", "from-t1"},
		},
		"roles revoke while the leaf is paused": {
			func(p simulation) { p.edit("t3", pause); p.edit("t3", refuseAll) }, []string{"from-garden", "from-t1", "from-t2"},
		},
		"access is withdrawn while the tree is broken": {func(p simulation) { p.edit("t2", detach); p.edit("t2", dismiss) }, []string{binding}},
		"access is withdrawn while the leaf is paused": {func(p simulation) { p.edit("t3", pause); p.edit("t2", dismiss) }, []string{binding}},
		"a deleted parent takes nothing":               {func(p simulation) { p.World.Tree.DeleteTenant("t2") }, nil},
		"a sharer's lost namespace takes nothing": {func(p simulation) {
			ref := object.Key{Kind: kinds.Secrets, Namespace: "tenant-t2", Name: "from-t2"}
			p.World.Sources.DeleteSource(ref)
			p.Gone.Insert(ref)
			p.Hub.Namespaces["tenant-t2"].UID = "made-again"
		}, nil},
		"becoming a root ends all that ancestors gave": {
			func(p simulation) { p.World.Tree.SetTenant(childOf("", "t3")) }, []string{binding, "from-t1", "from-t2"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			line := lineOf(3)
			line[1].Spec.Access = grantOf("view", v1alpha1.Subject{Kind: "User", Name: "pat"})
			p := newSimulation(line...)
			p.share(sourceSpec{Name: "from-garden", Role: "a"}, sourceSpec{Name: "rail", Role: "a", Required: true},
				sourceSpec{Sharer: "t1", Name: "from-t1", Role: "a"}, sourceSpec{Sharer: "t2", Name: "from-t2", Role: "a"})
			p.apply()
			want := map[string]string{
				"from-garden": "garden/from-garden", "rail": "garden/rail", "from-t1": "tenant-t1/from-t1", "from-t2": "tenant-t2/from-t2", binding: "t2",
			}
			for _, lost := range c.loses {
				delete(want, lost)
			}
			c.change(p)
			p.apply()
			if diff := cmp.Diff(want, p.holdings("t3")); diff != "" {
				t.Errorf("the leaf has (-want +got):\n%s", diff)
			}
		})
	}
}

func TestAccessBecomesOneBindingForEachRole(t *testing.T) {
	line, pat := lineOf(2), v1alpha1.Subject{Kind: "User", Name: "pat"}
	line[0].Spec.Access = append(grantOf("edit", pat, v1alpha1.Subject{Kind: "ServiceAccount", Name: "ci"}),
		grantOf("edit", pat, v1alpha1.Subject{Kind: "ServiceAccount", Name: "argo", Namespace: "cd", APIGroup: "rbac.authorization.k8s.io"})...)
	p := newSimulation(line...)
	p.apply()
	step := copies.AtRest(p.World).Decide(audience.TargetOf(p.World, p.Hub, "tenant-t2"), object.Name{Kind: kinds.RoleBindings, Name: "allotment:t1:edit"}, nil)
	if step.Action != decide.Create {
		t.Fatalf("the step is %+v", step)
	}
	want := []any{
		map[string]any{"kind": "User", "name": "pat", "apiGroup": "rbac.authorization.k8s.io"},
		map[string]any{"kind": "ServiceAccount", "name": "ci", "namespace": "tenant-t1"},
		map[string]any{"kind": "ServiceAccount", "name": "argo", "namespace": "cd"},
	}
	if diff := cmp.Diff(want, step.Build(p.Kinds[kinds.RoleBindings], time.Now()).(*unstructured.Unstructured).Object["subjects"]); diff != "" {
		t.Errorf("subjects (-want +got):\n%s", diff)
	}
}

func TestMemberSelectorIsInheritedWhereAbsent(t *testing.T) {
	region := func(name string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{"region": name}}
	}
	eu, us := cluster.Member("eu"), cluster.Member("us")
	misspelt := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "region", Operator: "Within"}}}
	for name, c := range map[string]struct {
		root, leaf *metav1.LabelSelector
		want       []cluster.ID
		reason     string
	}{
		"none":                     {},
		"inherited":                {root: region("eu"), want: []cluster.ID{eu}},
		"the nearer wins":          {root: region("eu"), leaf: region("us"), want: []cluster.ID{us}},
		"empty means all":          {root: region("eu"), leaf: &metav1.LabelSelector{}, want: []cluster.ID{eu, us}},
		"misspelt never means all": {root: misspelt, reason: v1alpha1.ReasonMemberNotReady},
	} {
		t.Run(name, func(t *testing.T) {
			line := lineOf(3)
			line[0].Spec.MemberSelector, line[2].Spec.MemberSelector = c.root, c.leaf
			p := newSimulation(line...)
			for _, name := range []string{"eu", "us"} {
				p.Members[name] = world.NewMember(&v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: region(name).MatchLabels}})
			}
			chain, _ := p.World.Tree.Chain(p.World.Tree.Tenants["t3"])
			got, problem := p.MembersOf(chain)
			if diff := cmp.Diff(c.want, got, cmpopts.EquateComparable(cluster.ID{})); diff != "" || problem.Reason != c.reason {
				t.Errorf("got %+v and the members (-want +got):\n%s", problem, diff)
			}
		})
	}
}
