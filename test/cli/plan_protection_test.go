package cli_test

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestPlanKnowsWhatIsProtected(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--default-deletion-policy=Retain", "--prune-delay=0s")
	const protected = `allotment.dev/protected: "true", `
	prod, shop := tenantYAML("prod", "env: prod", "protected: true"), tenantYAML("shop", "", "parent: prod, deletionPolicy: Delete")
	dev, db := tenantYAML("dev", "", ""), sourceYAML("garden", "db", protected+"allotment.dev/tenants: env=prod", "1")
	g.Apply(prod + shop + dev + db).OK()
	g.AwaitReady("prod", "shop", "dev")
	g.AwaitCopies("shop", "db")
	g.AwaitQuiet()
	plan := func(manifests string) harness.Result {
		return g.AllotmentWithInput(manifests, "plan", "-f", "-", "--prune", "--all", "--fail-on=loss")
	}
	harness.AssertSays(t, plan(prod+shop+dev+db).OK(), "No changes.")

	dropped := assertExit(t, 1, plan(prod+db))
	harness.AssertSays(t, dropped, "- Tenant shop is missing from the files; it is protected, so the guard refuses to delete it; without the guard, namespace tenant-shop survives",
		"- Tenant dev is missing from the files; namespace tenant-dev stays")
	assertOmits(t, dropped, "is deleted")

	harness.AssertSays(t, plan(tenantYAML("prod", "env: prod", "")+shop+dev+db).OK(), "spec.protected: true -> (none)")
	lifted := tenantYAML("prod", "env: prod", "protected: false")
	harness.AssertSays(t, assertExit(t, 1, plan(lifted+shop+dev+db)), "Protection lifted ~ Namespace tenant-prod is no longer protected",
		"~ Namespace tenant-shop is no longer protected; will be deleted with its Tenant", "spec.protected: true -> false")
	harness.AssertSays(t, assertExit(t, 1, plan(lifted+dev+db)), "Removals - Namespace tenant-shop is deleted")
	assertOmits(t, plan(prod+tenantYAML("shop", "env: prod", "parent: dev, deletionPolicy: Delete")+dev+db).Stdout, "no longer protected")
	harness.AssertSays(t, assertExit(t, 1, plan(prod+shop+dev+sourceYAML("garden", "db", "allotment.dev/tenants: env=prod", "1"))), "has lost the annotation allotment.dev/protected")
	harness.AssertSays(t, assertExit(t, 1, plan(prod+shop+tenantYAML("dev", "", "deletionPolicy: Delete")+db)), "Protection lifted ~ Namespace tenant-dev will be deleted with its Tenant")
	harness.AssertSays(t, assertExit(t, 1, plan(prod+shop+dev+sourceYAML("garden", "db", "allotment.dev/unset: protected, allotment.dev/tenants: env=prod", "1"))),
		"Protection lifted ~ Secret db from garden/db tenant-prod, tenant-shop is no longer protected")
	harness.AssertSays(t, assertExit(t, 1, plan(prod+tenantYAML("shop", "", "parent: prod, deletionPolicy: Delete, roles: []")+dev+db)), "Removals - Secret db from garden/db tenant-shop")

	const held = "! tenant-prod, tenant-shop Secret garden/db is protected, so its copy is held, not removed"
	withdrawn := assertExit(t, 1, plan(prod+shop+dev))
	harness.AssertSays(t, withdrawn, "-0 copies", held, "- Secret garden/db is missing from the files")
	misspelt := sourceYAML("garden", "db", protected+"allotment.dev/tenants: env=production", "1")
	text := plan(prod + shop + dev + misspelt).OK()
	harness.AssertSays(t, text, "-0 copies", held, "the audience of Secret garden/db selects nobody")
	assertOmits(t, text, "Removals")

	g.Apply(misspelt).OK()
	g.AwaitDelivery("garden", "secret.db", v1alpha1.ReasonRemovalHeld)
	g.AwaitCopies("shop", "db")
	g.Shell(g.QuotedCommand(text) + " --yes").OK()
	g.AwaitCopies("shop")
}

func TestPlanJudgesTheEditThatConfirmsALoss(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	source := func(annotations string) string {
		return strings.Replace(sourceYAML("garden", "db", annotations, "1"), "stringData: {", "stringData: {ca: public, ", 1)
	}
	g.Apply(tenantYAML("shop", "", "") + source("allotment.dev/keys: ca")).OK()
	g.AwaitData("tenant-shop", "db", "ca=public")
	g.AwaitDelivery("garden", "secret.db", v1alpha1.ReasonDelivered)
	g.Apply(source("")).OK()
	g.AwaitDelivery("garden", "secret.db", v1alpha1.ReasonInvalidSource)
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(source("allotment.dev/unset: keys"), "plan", "-f", "-", "--fail-on=widening")), "gains the keys token")
}
