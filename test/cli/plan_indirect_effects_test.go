package cli_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestPlanCountsAnEarlierExpiryAsALoss(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Apply(tenantYAML("acme", "", "maxSubtenantTTL: 100h") + tenantYAML("pay", "", "parent: acme, maxSubtenants: 2")).OK()
	g.AwaitReady("pay")
	g.Apply(subtenantYAML("tenant-pay", "ledger", "", "")).OK()
	g.AwaitReady("pay--ledger")
	g.AwaitAged(time.Now(), time.Second)
	plan := func(c *harness.Cluster, ttl string) harness.Result {
		return c.AllotmentWithInput(tenantYAML("acme", "", "maxSubtenantTTL: "+ttl), "plan", "-f", "-", "--fail-on=loss")
	}
	plan(g.Cluster, "200h").OK()
	harness.AssertSays(t, assertExit(t, 1, plan(g.Cluster, "1s")), "Removals - Namespace tenant-pay--ledger is deleted", "- Tenant pay--ledger expires")
	harness.AssertSays(t, assertExit(t, 1, plan(g.Cluster, "50h")), "Protection lifted ~ Subtenant ledger tenant-pay expires sooner, at 20")
	reviewer := grant(g, "reviewer", "list get", readOnlyResources)
	plan(reviewer, "200h").OK()
	harness.AssertSays(t, assertExit(t, 1, plan(reviewer, "50h")), "~ Subtenant ledger tenant-pay may expire at once")
}

func TestPlanSaysWhereItCannotKnowWhatVaultHas(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(harness.Tenant("shop"))
	g.AwaitReady("shop")
	g.Create(harness.Secret("tenant-shop", "api", "token="+harness.Value()))
	plan := func(annotations string) string {
		return assertExit(t, 1, g.AllotmentWithInput(vaultSecretYAML("garden", "api", "secret/api", annotations), "plan", "-f", "-"))
	}
	text := plan("allotment.dev/on-conflict: Adopt")
	harness.AssertSays(t, text, `! tenant-shop it is unknown whether Secret "api" equals its source`)
	assertOmits(t, text, "differs from the source")
	assertOmits(t, plan("allotment.dev/substitute: NAME=tenant"), "is held")
}

func TestPlanDoesNotSayThatAPrunedAdoptedNamespaceStays(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(harness.Namespace("shop"))
	rest := tenantYAML("blog", "", "")
	g.Apply(g.Allotment("adopt", "shop", "-o", "yaml").OK() + rest).OK()
	g.AwaitReady("shop", "blog")
	text := assertExit(t, 1, g.AllotmentWithInput(rest, "plan", "-f", "-", "--prune", "--all"))
	if !strings.Contains(harness.CollapseSpaces(text), "- Namespace shop is deleted") || strings.Contains(text, "stays") {
		t.Errorf("want the namespace deleted, as kubectl would prune it, in:\n%s", text)
	}
}

// A SealedSecret or an ExternalSecret owns its Secret in the same way.
func TestPlanFollowsAPrunedOwnerToItsSource(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	shop, sealed := tenantYAML("shop", "", ""), "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: garden, name: sealed}}\n"
	g.Apply(shop + sealed).OK()
	owner, source := harness.ServiceAccount("garden", "sealed"), harness.Source("db")
	g.Get(owner)
	source.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, corev1.SchemeGroupVersion.WithKind("ServiceAccount"))}
	g.Create(source)
	g.AwaitCopies("shop", "db")
	prune := []string{"plan", "-f", "-", "--prune", "--all", "--fail-on=loss"}
	g.AllotmentWithInput(shop+sealed, prune...).OK()
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(shop, prune...)),
		"- Secret db from garden/db tenant-shop - ServiceAccount garden/sealed is missing from the files; Secret garden/db is deleted with it")
}
