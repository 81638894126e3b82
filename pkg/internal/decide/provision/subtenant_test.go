package provision_test

import (
	"cmp"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/decidetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
)

// teamWithRoomForTwo has the Tenant team, which has made one of the two tenants that it may: team--old.
func teamWithRoomForTwo() decidetest.Simulation {
	p := decidetest.NewSimulation(decidetest.TenantWith("team", v1alpha1.TenantSpec{MaxSubtenants: 2}))
	p.Apply()
	grant(p, "team", "old")
	return p
}

// grant makes the Tenant that a Subtenant asks for, and its namespace.
func grant(p decidetest.Simulation, parent, name string) {
	made := provision.Subtenant(p.World, decidetest.NamespaceOf(parent), name, &v1alpha1.Subtenant{}).Want
	made.UID = decidetest.ChildOf(parent, made.Name).UID
	p.Tree.SetTenant(made)
	p.Apply()
}

func TestWhoMayMakeATenant(t *testing.T) {
	const limit = v1alpha1.ReasonLimitReached
	retain := func(p decidetest.Simulation) { p.SetNamespace(p.Hub, "tenant-team--left", namespaceWith("team--left")) }
	for name, c := range map[string]struct {
		given                         func(decidetest.Simulation)
		namespace, name, reason, says string
	}{
		"there is room":               {},
		"below a self-made tenant":    {namespace: "tenant-team--old"},
		"a name that just fits":       {name: strings.Repeat("n", 50)},
		"a name that does not":        {name: strings.Repeat("n", 51), reason: v1alpha1.ReasonNameTooLong, says: "1 shorter"},
		"in the garden":               {namespace: "garden", reason: v1alpha1.ReasonNotATenant},
		"in a plain namespace":        {given: func(p decidetest.Simulation) { p.SetNamespace(p.Hub, "plain", namespaceWith("")) }, namespace: "plain", reason: v1alpha1.ReasonNotATenant},
		"in a look-alike":             {given: func(p decidetest.Simulation) { p.SetNamespace(p.Hub, "fake", namespaceWith("team")) }, namespace: "fake", reason: v1alpha1.ReasonNotATenant},
		"at the limit":                {given: func(p decidetest.Simulation) { grant(p, "team", "second") }, reason: limit, says: `"team" allows 2`},
		"every depth counts":          {given: func(p decidetest.Simulation) { grant(p, "team--old", "db") }, reason: limit},
		"the limit holds at depth":    {given: func(p decidetest.Simulation) { grant(p, "team", "second") }, namespace: "tenant-team--old", reason: limit},
		"orphans count":               {given: func(p decidetest.Simulation) { p.Tree.SetTenant(decidetest.ChildOf("team--gone", "team--gone--db")) }, reason: limit},
		"retained namespaces count":   {given: retain, reason: limit},
		"a retained one is taken up":  {given: retain, name: "left"},
		"other teams do not count":    {given: func(p decidetest.Simulation) { p.Tree.SetTenant(decidetest.ChildOf("team-b", "team-b--x")) }},
		"an administrator's does not": {given: func(p decidetest.Simulation) { p.Tree.SetTenant(decidetest.ChildOf("team", "child")) }},
		"a limit is not inherited": {
			given: func(p decidetest.Simulation) { p.Tree.SetTenant(decidetest.ChildOf("team", "child")) }, namespace: "tenant-child", reason: limit, says: `"child" allows 0`,
		},
		"while the tree is broken": {
			given: func(p decidetest.Simulation) { p.Edit("team", func(t *v1alpha1.Tenant) { t.Spec.Parent = "nobody" }) }, reason: v1alpha1.ReasonParentNotFound,
		},
		"at depth sixteen": {given: func(p decidetest.Simulation) {
			for _, t := range decidetest.LineOf(15) {
				p.Tree.SetTenant(t)
			}
			p.Edit("team", func(t *v1alpha1.Tenant) { t.Spec.Parent = "t15" })
		}, reason: v1alpha1.ReasonTooDeep},
		"an administrator's name": {given: func(p decidetest.Simulation) { p.Tree.SetTenant(decidetest.ChildOf("team", "team--new")) }, reason: v1alpha1.ReasonNamespaceConflict},
	} {
		t.Run(name, func(t *testing.T) {
			p := teamWithRoomForTwo()
			if c.given != nil {
				c.given(p)
				p.Apply()
			}
			step := provision.Subtenant(p.World, cmp.Or(c.namespace, "tenant-team"), cmp.Or(c.name, "new"), &v1alpha1.Subtenant{})
			assertProblem(t, step.Problem, c.reason, c.says)
			if creates := step.Action == decide.Create; creates != (c.reason == "") || !creates && step.Action != decide.None {
				t.Errorf("the action is %s", step.Action)
			}
		})
	}
}

func TestSubtenantChoosesOnlyItsRoles(t *testing.T) {
	sub := &v1alpha1.Subtenant{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"tier": "gold"}, Annotations: map[string]string{v1alpha1.AnnotationPaused: "true"}},
		Spec:       v1alpha1.SubtenantSpec{Roles: v1alpha1.Roles{}},
	}
	for policy, owners := range map[v1alpha1.DeletionPolicy]int{"": 1, v1alpha1.DeletionPolicyDelete: 1, v1alpha1.DeletionPolicyRetain: 0} {
		p := teamWithRoomForTwo()
		p.Edit("team", func(t *v1alpha1.Tenant) { t.Spec.DeletionPolicy = policy })
		for name, action := range map[string]decide.Action{"new": decide.Create, "old": decide.Update} {
			step := provision.Subtenant(p.World, "tenant-team", name, sub)
			if step.Action != action {
				t.Fatalf("policy %q, Subtenant %s: the step is %+v", policy, name, step)
			}
			if diff := gocmp.Diff(v1alpha1.TenantSpec{Parent: "team", Roles: v1alpha1.Roles{}, DeletionPolicy: policy}, step.Want.Spec); diff != "" {
				t.Errorf("spec (-want +got):\n%s", diff)
			}
			if made := step.Want; len(made.Labels) != 1 || made.Annotations[v1alpha1.AnnotationPaused] != "" || len(made.OwnerReferences) != owners {
				t.Errorf("policy %q: the Tenant has %+v", policy, made.ObjectMeta)
			}
			p.Tree.SetTenant(step.Want)
			if again := provision.Subtenant(p.World, "tenant-team", name, sub); again.Action != decide.None {
				t.Errorf("a second plan has %s", again.Action)
			}
		}
	}
}

func TestWhenAnAbsentSubtenantTakesItsTenantAlong(t *testing.T) {
	paused := func(t *v1alpha1.Tenant) {
		metav1.SetMetaDataAnnotation(&t.ObjectMeta, v1alpha1.AnnotationPaused, "true")
	}
	for name, c := range map[string]struct {
		given func(decidetest.Simulation)
		want  decide.Action
	}{
		"the team deleted it":            {func(decidetest.Simulation) {}, decide.Delete},
		"its namespace is being deleted": {func(p decidetest.Simulation) { p.Hub.Namespaces["tenant-team"].Terminating = true }, decide.None},
		"its namespace is gone":          {func(p decidetest.Simulation) { p.SetNamespace(p.Hub, "tenant-team", nil) }, decide.None},
		"its namespace was made again":   {func(p decidetest.Simulation) { p.Hub.Namespaces["tenant-team"].UID = "restored" }, decide.None},
		"the parent is gone":             {func(p decidetest.Simulation) { p.Tree.DeleteTenant("team") }, decide.None},
		"the parent is paused":           {func(p decidetest.Simulation) { p.Edit("team", paused) }, decide.None},
		"the Tenant is paused":           {func(p decidetest.Simulation) { p.Edit("team--old", paused) }, decide.None},
		"an administrator made it":       {func(p decidetest.Simulation) { p.Tree.SetTenant(decidetest.ChildOf("team", "team--old")) }, decide.None},
	} {
		t.Run(name, func(t *testing.T) {
			p := teamWithRoomForTwo()
			c.given(p)
			if got := provision.Subtenant(p.World, "tenant-team", "old", nil).Action; got != c.want {
				t.Errorf("the action is %s, want %s", got, c.want)
			}
		})
	}
}
