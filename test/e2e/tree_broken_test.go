package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestBrokenBranchIsHeldAndHealsByItself(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	acme, registry, company := harness.TenantWith("acme", v1alpha1.TenantSpec{Access: harness.GroupAccess("view", "staff")}), harness.Source("registry"), tenantSource("acme", "company")
	g.Create(acme, harness.Child("team", "acme"), harness.Child("app", "team"), harness.Tenant("other"), registry, harness.Source("tls"))
	g.AwaitReady("acme", "team", "app")
	g.Create(company)
	g.Apply("{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: own}, spec: {parent: own}}").Fails("its own parent")

	for _, fault := range []struct{ parent, reason, named string }{
		{"acne", v1alpha1.ReasonParentNotFound, `"acne"`},
		{"app", v1alpha1.ReasonParentCycle, "app, team"},
	} {
		held := []client.Object{
			harness.Namespace("tenant-app"), harness.CopyOf(registry, "app"), harness.CopyOf(company, "app"), harness.AccessBinding("app", "acme", "view"),
		}
		g.AwaitPresent(held...)
		setParent(g, "team", fault.parent)
		for _, name := range []string{"team", "app"} {
			harness.AssertContains(t, g.AwaitReason(name, fault.reason), fault.named, "spec.parent")
		}
		g.Rotate(registry)
		g.AwaitCurrent(registry, "acme", "other")
		g.AwaitReady("acme", "other")
		g.AwaitQuiet()
		g.AssertUnchanged(held...)

		setParent(g, "team", "acme")
		g.AwaitReady("team", "app")
		g.AwaitCurrent(registry, "team", "app")
	}

	t.Log("A deleted parent takes its own namespace only.")
	g.Delete(acme)
	g.AwaitGone(harness.Namespace("tenant-acme"))
	g.AwaitReason("app", v1alpha1.ReasonParentNotFound)
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets"})
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "rolebindings"})

	t.Log("What is certain still applies: roles revoke a held copy.")
	team := harness.Tenant("team")
	g.Edit(team, func() { team.Spec.Roles = v1alpha1.Roles{"registry", "company"} })
	g.AwaitCopies("app", "company", "registry")
	setParent(g, "team", "other")
	g.AwaitCopies("app", "registry")
	g.AwaitGone(harness.AccessBinding("app", "acme", "view"))
	g.AwaitReady("team", "app")
}

func TestTreeAppliedInAnyOrderConvergesToSixteenLevels(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	level := func(n int) string { return fmt.Sprintf("level-%02d", n) }
	var manifests []string
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(16) {
		manifests = append(manifests, fmt.Sprintf(
			"apiVersion: allotment.dev/v1alpha1\nkind: Tenant\nmetadata: {name: %s}\nspec: {parent: %s}\n", level(i+2), level(i+1)))
	}
	g.Create(harness.Source("registry"))
	g.Apply(strings.Join(manifests, "---\n")).OK()
	g.AwaitReason(level(16), v1alpha1.ReasonParentNotFound)
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "namespaces"})

	g.Create(harness.Tenant(level(1)))
	for n := 1; n <= 16; n++ {
		g.AwaitReady(level(n))
	}
	g.Create(tenantSource(level(1), "top"))
	g.AwaitCopies(level(16), "registry", "top")
	awaitSelected(g, "level-01.tree.allotment.dev/depth=15", level(16))
	harness.AssertContains(t, g.AwaitReason(level(17), v1alpha1.ReasonTooDeep), "16")
	g.AssertNoRequests(harness.Match{Namespace: harness.NamespaceOf(level(17))})

	t.Log("Pushed past the limit, a tenant keeps what it has.")
	g.Create(harness.Tenant("above"))
	setParent(g, level(1), "above")
	g.AwaitReason(level(16), v1alpha1.ReasonTooDeep)
	awaitSelected(g, "above.tree.allotment.dev/depth=15", level(15))
	setParent(g, level(15), level(1))
	g.AwaitReady(level(16), level(17))
	g.AwaitCopies(level(17), "registry", "top")
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets"})
}
