package cli_test

import (
	"slices"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func awaitDeleted(c *harness.Cluster, tenant string) {
	c.T.Helper()
	ns := harness.Namespace(harness.NamespaceOf(tenant))
	c.AwaitTrue(ns.Name+" to be deleted", func() bool { return !c.Exists(ns) || ns.DeletionTimestamp != nil })
}

func assertFree(c *harness.Cluster, objects ...client.Object) {
	c.T.Helper()
	for _, object := range objects {
		if c.Get(object); len(object.GetOwnerReferences()) > 0 || object.GetDeletionTimestamp() != nil {
			c.T.Errorf("%s is owned or being deleted: %+v", object.GetName(), object)
		}
	}
}

func TestDeleteGoesLeavesFirstAndRevokes(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	legacy := retained("legacy")
	legacy.Spec.Parent, legacy.Spec.Access = "acme", []v1alpha1.Access{{ClusterRole: "view", Subjects: []v1alpha1.Subject{{Kind: "Group", Name: "old"}}}}
	g.Create(harness.Source("registry"), harness.TenantWith("acme", v1alpha1.TenantSpec{MaxSubtenants: 2}), legacy, harness.Child("leaf", "legacy"), harness.Tenant("other"))
	g.AwaitReady("acme", "legacy", "leaf", "other")
	mine := harness.Secret("tenant-legacy", "mine")
	g.Create(subtenant("acme", "api"), mine)
	g.AwaitReady("acme--api")

	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("delete", "acme", "--yes").Fails("has children (acme--api, legacy)", "--cascade")
		c.Allotment("delete", "acne", "--yes").Fails(`did you mean "acme"?`)
		c.Allotment("delete", "leaf").Fails("tenant-leaf", "no terminal to ask on")
		says(t, c.Allotment("delete", "acme", "--cascade", "--dry-run").OK(), "leaf tenant-leaf is deleted", "legacy tenant-legacy stays, with its copies")
	})
	g.Allotment("delete", "acme--api", "--yes").OK()
	if g.Exists(subtenant("acme", "api")) || g.Exists(harness.Tenant("acme--api")) {
		t.Error("the self-made Tenant or its Subtenant is still there")
	}
	var order []string
	for _, r := range writesOf(g, func(c *harness.Cluster) {
		says(t, c.Allotment("delete", "acme", "--cascade", "--revoke", "--yes").OK(), "Deleted 3 Tenants. Revoked 2 objects.")
	}).Matching(harness.Match{Resource: "tenants"}) {
		order = append(order, r.Name)
	}
	if order = slices.Compact(order); !slices.Equal(order, []string{"leaf", "legacy", "acme"}) {
		t.Errorf("the order was %v", order)
	}
	awaitDeleted(g.Cluster, "acme")
	awaitDeleted(g.Cluster, "leaf")
	var bindings rbacv1.RoleBindingList
	if g.List(&bindings, client.InNamespace("tenant-legacy")); len(bindings.Items)+len(g.CopiesIn("tenant-legacy")) > 0 {
		t.Errorf("left: %v, %v", bindings.Items, g.CopiesIn("tenant-legacy"))
	}
	g.AssertUnchanged(mine)

	// The controller never sees this Retain, so the namespace still has its owner.
	g.Stop()
	other := harness.Tenant("other")
	g.Edit(other, func() { other.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	says(t, g.Allotment("delete", "other", "--yes").OK(), "stays, with its copies")
	assertFree(g.Cluster, harness.Namespace("tenant-other"))
	g.AwaitCopies("other", "registry")
	g.Allotment("delete", "other", "--yes").Fails("was retained", "--revoke")
	says(t, g.Allotment("delete", "other", "--revoke", "--yes").OK(), "Revoked 1 object.")
	g.AwaitCopies("other")
}

func TestReleaseHoldsWithTheControllerAndWithout(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	for _, team := range []string{"up", "down"} {
		g.Create(harness.TenantWith(team, v1alpha1.TenantSpec{MaxSubtenants: 1, Roles: v1alpha1.Roles{}}))
		g.AwaitReady(team)
		g.Create(subtenant(team, "api"))
		g.AwaitReady(team + "--api")
	}
	free := func(team string) {
		assertFree(g.Cluster, harness.Namespace("tenant-"+team), harness.Namespace("tenant-"+team+"--api"), harness.Tenant(team+"--api"))
		tenant := harness.Tenant(team)
		if g.Get(tenant); tenant.Spec.DeletionPolicy != v1alpha1.DeletionPolicyRetain || tenant.Spec.Roles == nil {
			t.Errorf("got %+v", tenant.Spec)
		}
	}
	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("release").Fails("--all")
		c.Allotment("release", "up--api", "--yes").Fails(`has the deletion policy of Tenant "up"`)
		c.Allotment("release", "--all").Fails("4 Tenants to release", "no terminal to ask on")
		says(t, c.Allotment("release", "up", "--dry-run").OK(), "up--api gives up namespace tenant-up--api, is freed from Tenant up")
	})
	says(t, g.Allotment("release", "up", "--yes").OK(), "Released 2 Tenants.")
	g.AwaitQuiet()
	free("up")

	g.Stop()
	says(t, g.Allotment("release", "--all", "--yes").OK(), "Released 2 Tenants.")
	free("down")
	says(t, g.Allotment("release", "--all").OK(), "nothing to release")
}

func TestPruneRemovesOnlyCopiesWhoseSourceIsGone(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	registry, team := harness.Source("registry"), harness.In("tenant-acme", harness.Source("team"))
	g.Create(harness.Tenant("acme"), harness.Child("shop", "acme"), registry, harness.Annotated(harness.Source("kept"), "allotment.dev/deletion-policy=Retain"))
	g.AwaitReady("acme")
	g.Create(team, harness.In("tenant-acme", harness.Source("alive")))
	g.AwaitCopies("shop", "alive", "kept", "registry", "team")
	says(t, g.Allotment("prune").OK(), "nothing to prune")

	g.Stop()
	g.Delete(team)
	says(t, g.Allotment("prune", "--yes").OK(), "Secret tenant-acme/team 1 copy tenant-shop", "Pruned 1 copy.")
	g.AwaitCopies("shop", "alive", "kept", "registry")

	g.Start("--garden-namespace=elsewhere")
	g.AwaitReason("shop", v1alpha1.ReasonGardenNotFound)
	g.AwaitTrue("the new settings", func() bool { return g.Allotment("prune").ExitCode == 1 })
	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("prune").Fails("no terminal to ask on")
		says(t, c.Allotment("prune", "--dry-run").OK(), "4 copies", "Secret garden/kept (retained: only the marks go) 2 copies")
		says(t, c.Allotment("explain", "secret/registry", "shop", "-n", "garden").OK(), "allotment prune")
	})
	g.Allotment("prune", "--yes").OK()
	g.AwaitCopies("shop", "alive")
	g.AwaitCopies("acme")
	kept := harness.Secret("tenant-shop", "kept")
	if g.Get(kept); kept.Annotations[v1alpha1.AnnotationRetainedFrom] != "garden/kept" || kept.Annotations[v1alpha1.AnnotationID] != "" {
		t.Errorf("the retained copy has %v", kept.Annotations)
	}

	// With guessed settings, a source that is there but unrecognised keeps its copies.
	g.Stop()
	g.Delete(harness.ConfigMap("kube-public", "allotment-settings"))
	says(t, g.Allotment("prune", "--yes", "--role-label=example.com/wrong").OK(), "nothing to prune")
}
