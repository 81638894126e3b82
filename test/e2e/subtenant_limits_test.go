package e2e

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSubtenantCanNeitherGetMoreThanItsParentNorEscapeItsRules(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	required := v1alpha1.AnnotationRequired + "=true"
	team := harness.Labelled(harness.TenantWith("team", v1alpha1.TenantSpec{
		Roles: v1alpha1.Roles{"registry", "by-label", "by-name", "by-depth", "by-namespace"}, MaxSubtenants: 5,
		NamespaceMetadata: v1alpha1.NamespaceMetadata{Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}},
	}), "tier=bronze")
	taken := harness.Namespace("tenant-team--taken")
	g.Create(team, taken, harness.Tenant("no-self-service"), harness.Source("registry"), harness.Source("refused-role"),
		withAudience("tier=gold", harness.Source("by-label")),
		withAudience("allotment.dev/tenant notin (team)", harness.Source("by-name")),
		withAudience("team.tree.allotment.dev/depth=1", harness.Source("by-depth")),
		harness.Annotated(harness.Source("by-namespace"), v1alpha1.AnnotationNamespaces+"=.*-prod"),
		harness.Annotated(withAudience("allotment.dev/tenant=team", harness.Source("rail", "limit=low")), required),
	)
	g.AwaitCopies("team", "rail", "registry")

	greedy := harness.Labelled(harness.Subtenant("team", "prod"), "tier=gold", "pod-security.kubernetes.io/enforce=privileged")
	greedy.Spec.Roles = v1alpha1.Roles{"registry", "refused-role", "by-label", "by-name", "by-depth", "by-namespace"}
	bare := harness.Annotated(harness.Subtenant("team", "bare"), v1alpha1.AnnotationPaused+"=true")
	bare.Spec.Roles = v1alpha1.Roles{}
	g.Create(harness.WithRole(harness.Annotated(tenantSource("team", "softer", "limit=high"), v1alpha1.AnnotationRename+"=rail"), "registry"))
	g.Create(greedy, bare)
	g.AwaitSubtenant(greedy, v1alpha1.ReasonSynced)
	g.AwaitSubtenant(bare, v1alpha1.ReasonSynced)
	g.AwaitCopies("team--prod", "rail", "registry")
	g.AwaitCopies("team--bare", "rail")
	g.AwaitData("tenant-team--prod", "rail", "limit=low")
	awaitSelected(g, "pod-security.kubernetes.io/enforce=restricted,!tier", "team", "team--prod", "team--bare")

	for _, refused := range []struct {
		sub          *v1alpha1.Subtenant
		reason, says string
	}{
		{harness.Subtenant("team", "taken"), v1alpha1.ReasonNamespaceConflict, `"tenant-team--taken"`},
		{harness.Subtenant("team", strings.Repeat("n", 51)), v1alpha1.ReasonNameTooLong, "63"},
		{harness.Subtenant("no-self-service", "preview"), v1alpha1.ReasonLimitReached, "spec.maxSubtenants"},
		{harness.In("default", harness.Subtenant("", "preview")), v1alpha1.ReasonNotATenant, `"default"`},
	} {
		g.Create(refused.sub)
		harness.AssertContains(t, g.AwaitSubtenant(refused.sub, refused.reason), refused.says)
		if refused.sub.Status.Namespace != "" {
			t.Errorf("a refused Subtenant was given the namespace %q", refused.sub.Status.Namespace)
		}
		g.Delete(refused.sub)
	}
	g.AwaitGone(harness.Tenant("team--taken"))
	g.AssertUnchanged(taken)
	const manifest = "apiVersion: allotment.dev/v1alpha1\nkind: Subtenant\n"
	g.Apply(manifest + "metadata: {name: bare--x, namespace: tenant-team}").Fails("'--'")
	g.Apply(manifest + "metadata: {name: x, namespace: tenant-team}\nspec: {namespace: kube-system}").Fails(`unknown field "spec.namespace"`)

	t.Log("A Subtenant that went with its namespace was not deleted by its team.")
	home := harness.Namespace("tenant-team")
	g.Get(home)
	before := home.UID
	g.Delete(home)
	g.Allowing(harness.GarbageCollection).AwaitObject(home, "to be made again", func() bool { return home.UID != before })
	g.AwaitQuiet()
	g.AwaitReady("team--prod", "team--bare")

	t.Log("Making it again, and deleting it, is the team's way to be rid of that tenant.")
	bare = harness.Unsetting(harness.Subtenant("team", "bare"), "roles")
	g.Create(bare)
	g.AwaitSubtenant(bare, v1alpha1.ReasonSynced)
	g.Delete(bare)
	g.AwaitGone(harness.Tenant("team--bare"))
}

func TestRetainedSubtenantsStillCountTowardsTheLimit(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	team := harness.TenantWith("team", v1alpha1.TenantSpec{MaxSubtenants: 1, DeletionPolicy: v1alpha1.DeletionPolicyRetain})
	g.Create(team, harness.Source("registry"))
	g.AwaitReady("team")
	first, second := harness.Subtenant("team", "first"), harness.Subtenant("team", "second")
	g.Create(first)
	g.AwaitSubtenant(first, v1alpha1.ReasonSynced)
	g.Delete(first)
	g.AwaitGone(harness.Tenant("team--first"))
	retained := assertNamespaceUnowned(g, "tenant-team--first")

	g.Create(second)
	g.AwaitObject(second, "to be answered", func() bool { return harness.SubtenantReady(second).Reason != "" })
	if ready := harness.SubtenantReady(second); ready.Reason != v1alpha1.ReasonLimitReached {
		t.Fatalf("a team with room for one namespace got a second: %+v", ready)
	}
	g.Delete(retained)
	g.AwaitSubtenant(second, v1alpha1.ReasonSynced)

	t.Log("A retained parent leaves its self-made tenants, and has them again when it is back.")
	g.Delete(team)
	g.AwaitReason("team--second", v1alpha1.ReasonParentNotFound)
	g.Create(harness.TenantWith("team", team.Spec))
	g.AwaitReady("team--second")
	g.AssertNoRequests(harness.Match{Verb: "delete", Name: "team--second"})
}

func TestSwitchToRetainTakesEffectBeforeASubtenantsDeletion(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	team, preview := harness.TenantWith("team", v1alpha1.TenantSpec{MaxSubtenants: 1}), harness.Subtenant("team", "preview")
	g.Create(team)
	g.AwaitReady("team")
	g.Create(preview)
	g.AwaitSubtenant(preview, v1alpha1.ReasonSynced)

	g.Stop()
	g.Edit(team, func() { team.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	g.Delete(preview)
	g.Start()

	g.AwaitGone(harness.Tenant("team--preview"))
	assertNamespaceUnowned(g, "tenant-team--preview")
}

func TestPreviewThatIsStuckTerminatingCountsTowardsTheLimit(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.TenantWith("team", v1alpha1.TenantSpec{MaxSubtenants: 1}))
	g.AwaitReady("team")
	first, second := harness.Subtenant("team", "first"), harness.Subtenant("team", "second")
	g.Create(first)
	g.AwaitSubtenant(first, v1alpha1.ReasonSynced)
	stuck := harness.Namespace(first.Status.Namespace)
	g.Edit(stuck, func() { stuck.Finalizers = []string{"example.com/hold"} })
	g.Delete(first)
	g.AwaitGone(harness.Tenant("team--first"))
	g.AwaitObject(stuck, "to be terminating", func() bool { return stuck.DeletionTimestamp != nil })

	g.Create(second)
	g.AwaitObject(second, "to be answered", func() bool { return harness.SubtenantReady(second).Reason != "" })
	if ready := harness.SubtenantReady(second); ready.Reason != v1alpha1.ReasonLimitReached {
		t.Fatalf("a team whose one namespace is still there got a second: %+v", ready)
	}
	g.Edit(stuck, func() { stuck.Finalizers = nil })
	g.AwaitGone(stuck)
	g.AwaitSubtenant(second, v1alpha1.ReasonSynced)
}
