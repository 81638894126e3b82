package copies_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/decidetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

func TestWhatChangesAtTheTopDoToALeaf(t *testing.T) {
	pause := func(t *v1alpha1.Tenant) { t.Annotations = map[string]string{v1alpha1.AnnotationPaused: "true"} }
	detach := func(t *v1alpha1.Tenant) { t.Spec.Parent = "nobody" }
	refuseAll := func(t *v1alpha1.Tenant) { t.Spec.Roles = v1alpha1.Roles{} }
	dismiss := func(t *v1alpha1.Tenant) { t.Spec.Access = nil }
	const binding = "allotment:t2:view"
	for name, c := range map[string]struct {
		change func(decidetest.Simulation)
		loses  []string
	}{
		"a sharer's own roles do not bind what it gives": {func(p decidetest.Simulation) { p.Edit("t2", refuseAll) }, []string{"from-garden", "from-t1"}},
		"roles revoke while the tree is broken": {
			func(p decidetest.Simulation) { p.Edit("t2", detach); p.Edit("t2", refuseAll) }, []string{"from-garden", "from-t1"},
		},
		"roles revoke while the leaf is paused": {
			func(p decidetest.Simulation) { p.Edit("t3", pause); p.Edit("t3", refuseAll) }, []string{"from-garden", "from-t1", "from-t2"},
		},
		"access is withdrawn while the tree is broken": {func(p decidetest.Simulation) { p.Edit("t2", detach); p.Edit("t2", dismiss) }, []string{binding}},
		"access is withdrawn while the leaf is paused": {func(p decidetest.Simulation) { p.Edit("t3", pause); p.Edit("t2", dismiss) }, []string{binding}},
		"a deleted parent takes nothing":               {func(p decidetest.Simulation) { p.Tree.DeleteTenant("t2") }, nil},
		"a sharer's lost namespace takes nothing": {func(p decidetest.Simulation) {
			ref := object.Key{Kind: kinds.Secrets, Namespace: "tenant-t2", Name: "from-t2"}
			p.Sources.DeleteSource(ref)
			p.GoneSources.Insert(ref)
			p.Hub.Namespaces["tenant-t2"].UID = "made-again"
		}, nil},
		"becoming a root ends all that ancestors gave": {
			func(p decidetest.Simulation) { p.Tree.SetTenant(decidetest.ChildOf("", "t3")) }, []string{binding, "from-t1", "from-t2"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			line := decidetest.LineOf(3)
			line[1].Spec.Access = decidetest.GrantOf("view", v1alpha1.Subject{Kind: "User", Name: "pat"})
			p := decidetest.NewSimulation(line...)
			p.Share(decidetest.SourceSpec{Name: "from-garden", Role: "a"}, decidetest.SourceSpec{Name: "rail", Role: "a", Required: true},
				decidetest.SourceSpec{Sharer: "t1", Name: "from-t1", Role: "a"}, decidetest.SourceSpec{Sharer: "t2", Name: "from-t2", Role: "a"})
			p.Apply()
			want := map[string]string{
				"from-garden": "garden/from-garden", "rail": "garden/rail", "from-t1": "tenant-t1/from-t1", "from-t2": "tenant-t2/from-t2", binding: "t2",
			}
			for _, lost := range c.loses {
				delete(want, lost)
			}
			c.change(p)
			p.Apply()
			if diff := cmp.Diff(want, p.Holdings("t3")); diff != "" {
				t.Errorf("the leaf has (-want +got):\n%s", diff)
			}
		})
	}
}

func TestAccessBecomesOneBindingForEachRole(t *testing.T) {
	line, pat := decidetest.LineOf(2), v1alpha1.Subject{Kind: "User", Name: "pat"}
	line[0].Spec.Access = append(decidetest.GrantOf("edit", pat, v1alpha1.Subject{Kind: "ServiceAccount", Name: "ci"}),
		decidetest.GrantOf("edit", pat, v1alpha1.Subject{Kind: "ServiceAccount", Name: "argo", Namespace: "cd", APIGroup: "rbac.authorization.k8s.io"})...)
	p := decidetest.NewSimulation(line...)
	p.Apply()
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
