package e2e

import (
	"slices"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// assertTenantWrites checks the writes to namespaces, Secrets and RoleBindings, and ignores all other requests.
func assertTenantWrites(t *testing.T, requests harness.Requests, want ...string) {
	t.Helper()
	writes := slices.DeleteFunc(requests.Matching(harness.Match{Verb: harness.Write}), func(r harness.Request) bool {
		return !slices.Contains([]string{"secrets", "rolebindings", "namespaces"}, r.Resource)
	})
	harness.AssertRequests(t, writes, want...)
}

// This is the worked example of docs/concepts/tree.md.
func TestTreePassesThingsDownAndNeverUpOrSideways(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	g.Kubectl("apply", "-f", "../../examples/tree.yaml", "-f", "../../examples/secret.yaml").OK()
	g.AwaitReady("acme", "payments", "checkout", "marketing")
	g.Kubectl("apply", "-f", "../../examples/team-secret.yaml").OK()
	g.AwaitCopies("checkout", "database", "registry")
	g.AwaitCopies("payments", "registry")
	g.AwaitCopies("acme", "registry")
	g.AwaitCopies("marketing")
	awaitSelected(g, "payments.tree.allotment.dev/depth", "payments", "checkout")
	awaitSelected(g, "acme.tree.allotment.dev/depth=1", "payments", "marketing")
	awaitSelected(g, "team=payments", "payments", "checkout")

	t.Log("A child cannot widen its parent's roles, whether the source is the garden's or an ancestor's.")
	g.Create(
		harness.TenantWith("ads", v1alpha1.TenantSpec{Parent: "marketing", Roles: v1alpha1.Roles{"analytics", "registry", "wiki"}}),
		tenantSource("acme", "wiki"), tenantSource("acme", "analytics"),
	)
	g.AwaitCopies("ads", "analytics")
	g.AwaitCopies("checkout", "analytics", "database", "registry", "wiki")

	t.Log("An audience sees labels merged down the tree, the nearer value winning.")
	g.Label(harness.Tenant("acme"), "tier=gold")
	g.Label(harness.Tenant("payments"), "tier=silver")
	g.Create(withAudience("tier=gold", harness.Source("gold")), withAudience("tier=silver", harness.Source("silver")))
	g.AwaitCopies("acme", "gold", "registry")
	g.AwaitCopies("checkout", "analytics", "database", "registry", "silver", "wiki")
	g.Label(harness.Tenant("payments"), "tier-")
	g.AwaitCopies("checkout", "analytics", "database", "gold", "registry", "wiki")

	t.Log("A label that the parent drops goes, a farther value shows through, and a user's label stays.")
	acme, payments, namespace := harness.Tenant("acme"), harness.Tenant("payments"), harness.Namespace("tenant-checkout")
	g.Edit(acme, func() {
		acme.Spec.NamespaceMetadata = v1alpha1.NamespaceMetadata{
			Labels: map[string]string{"team": "all", "x": "1"}, Annotations: map[string]string{"contact": "ops"},
		}
	})
	awaitSelected(g, "x=1,team=payments", "payments", "checkout")
	g.AwaitObject(namespace, "to be annotated", func() bool { return namespace.Annotations["contact"] == "ops" })
	g.Label(namespace, "y=2")
	g.Edit(acme, func() { delete(acme.Spec.NamespaceMetadata.Labels, "x") })
	g.Edit(payments, func() { harness.Unsetting(payments, "namespaceMetadata").Spec.NamespaceMetadata.Labels = nil })
	awaitSelected(g, "!x,y=2,team=all", "checkout")

	t.Log("A restart deletes nothing, even if the root's sources are the last thing that it reads.")
	slow := g.Proxy.Delay(harness.Match{Verb: "list", Resource: "secrets"}, 300*time.Millisecond)
	g.AssertNoWritesDuring(func() { g.Restart(briefPruneDelay) })
	slow.Lift()
}

func TestNameOfferedAtSeveralLevelsHasOneWinner(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	g.Create(harness.Tenant("root"), harness.Child("mid", "root"), harness.Child("leaf", "mid"))
	g.AwaitReady("root", "mid", "leaf")
	asS := v1alpha1.AnnotationRename + "=s"
	garden, root := withAudience("allotment.dev/tenant=leaf", harness.Source("s", "from=garden")), harness.Annotated(tenantSource("root", "z", "from=root"), asS)
	g.Create(harness.Annotated(tenantSource("mid", "b", "from=mid-b"), asS), harness.Annotated(tenantSource("mid", "a", "from=mid-a"), asS))
	first := g.AwaitData("tenant-leaf", "s", "from=mid-a")
	g.Create(root)
	g.AwaitData("tenant-leaf", "s", "from=root")
	g.Create(garden)
	won := g.AwaitData("tenant-leaf", "s", "from=garden")
	g.AwaitData("tenant-mid", "s", "from=root")
	for _, loser := range [][2]string{{"tenant-root", "secret.z"}, {"tenant-mid", "secret.a"}, {"tenant-mid", "secret.b"}} {
		g.AwaitDelivery(loser[0], loser[1], v1alpha1.ReasonShadowed)
	}
	g.AwaitReady("leaf")
	g.AwaitQuiet()
	g.AssertUnchanged(won)

	g.Delete(garden, root)
	if last := g.AwaitData("tenant-leaf", "s", "from=mid-a"); last.UID != first.UID {
		t.Error("the copy was deleted when its name changed hands")
	}
	g.AwaitCopies("mid")
	g.AwaitDelivery("tenant-mid", "secret.a", v1alpha1.ReasonDelivered)
}

func TestMovingASubtreeWritesExactlyTheDifference(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	g.Create(
		harness.Tenant("acme"), harness.Child("east", "acme"), harness.Child("bystander", "east"),
		harness.TenantWith("west", v1alpha1.TenantSpec{Parent: "acme", Access: harness.GroupAccess("view", "westerners")}),
		harness.Child("team", "east"), harness.Child("app", "team"),
	)
	g.AwaitReady("acme", "east", "west", "team", "app", "bystander")
	eastern, western := tenantSource("east", "eastern"), tenantSource("west", "western")
	g.Create(harness.Source("registry"), tenantSource("acme", "company"), tenantSource("team", "own"), eastern, western)
	g.AwaitCopies("app", "company", "eastern", "own", "registry")

	requests := g.RequestsDuring(func() {
		setParent(g, "team", "west")
		g.AwaitCopies("app", "company", "own", "registry", "western")
		g.AwaitReady("team")
	})
	var want []string
	for _, moved := range []string{"tenant-team", "tenant-app"} {
		want = append(want, "delete secrets "+moved+"/eastern", "create secrets "+moved+"/western",
			"create rolebindings "+moved+"/allotment:west:view", "patch namespaces "+moved+"/"+moved)
	}
	assertTenantWrites(t, requests, want...)
	for _, outsider := range []string{"acme", "east", "west", "bystander"} {
		if about := slices.Concat(requests.Matching(harness.Match{Name: outsider}), requests.Matching(harness.Match{Name: harness.NamespaceOf(outsider)})); len(about) > 0 {
			t.Errorf("the move cost requests outside the subtree:\n%s", about)
		}
	}
	awaitSelected(g, "east.tree.allotment.dev/depth", "east", "bystander")
	awaitSelected(g, "west.tree.allotment.dev/depth=2", "app")

	t.Log("The same with the controller stopped.")
	g.Stop()
	setParent(g, "team", "east")
	g.Start(endlessPruneDelay)
	g.AwaitCopies("app", "company", "eastern", "own", "registry")
	g.AwaitCopies("team", "company", "eastern", "registry")
	g.AwaitGone(harness.AccessBinding("app", "west", "view"))

	t.Log("Moved away and then rotated: the subtree never sees the new value, though the watch on Tenants lags.")
	requests = g.RequestsDuring(func() {
		g.Proxy.Freeze(harness.Match{Verb: "watch", Resource: "tenants"})
		team := harness.Tenant("team")
		g.Edit(team, func() { harness.Unsetting(team, "parent").Spec.Parent = "" })
		g.Rotate(eastern)
		g.AwaitCurrent(eastern, "bystander")
		g.AwaitCopies("app", "own", "registry")
	})
	if updates := requests.Matching(harness.Match{Verb: "update", Resource: "secrets"}); len(updates) != 1 {
		t.Errorf("want only the bystander's copy updated, got:\n%s", updates)
	}
}
