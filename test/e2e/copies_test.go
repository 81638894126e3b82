package e2e

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSourceIsSharedRotatedAndWithdrawn(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Secret(harness.GardenNamespace, "registry", "token="+harness.Value())
	g.Create(harness.Tenant("early"), source)
	g.AwaitReady("early")
	g.AwaitCopies("early")

	g.Label(source, v1alpha1.LabelRole+"=registry")
	g.AwaitCurrent(source, "early")
	g.Create(harness.Tenant("late"))
	g.AwaitCurrent(source, "late")

	g.Rotate(source)
	g.AwaitCurrent(source, "early", "late")

	g.Withdraw(source)
	g.AwaitCopies("early")
	g.AwaitCopies("late")
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: harness.GardenNamespace})

	g.Delete(source)
	again := harness.Source("registry")
	g.Create(again)
	g.AwaitCurrent(again, "early", "late")
}

func TestDeletingATenantOrASourceTakesOnlyItsCopies(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	registry, tls := harness.Source("registry"), harness.Source("tls")
	g.Create(registry, tls, harness.Tenant("a"), harness.Tenant("b"), harness.Tenant("c"))
	g.AwaitCopies("a", "registry", "tls")
	bTLS, cTLS, bRegistry := harness.CopyOf(tls, "b"), harness.CopyOf(tls, "c"), harness.CopyOf(registry, "b")
	g.AwaitPresent(bTLS, cTLS, bRegistry)

	g.Delete(harness.Tenant("a"))
	g.AwaitGone(harness.Namespace("tenant-a"))
	g.AssertUnchanged(bRegistry)

	g.Delete(registry)
	g.AwaitCopies("b", "tls")
	g.AwaitCopies("c", "tls")
	g.AssertUnchanged(tls, bTLS, cTLS)
}

func TestRolesChooseSourcesAndNarrowAtOnce(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	all, some := harness.Tenant("all"), harness.TenantWith("some", v1alpha1.TenantSpec{Roles: []string{"tls", "unknown"}})
	g.Create(harness.Source("registry"), harness.Source("tls"), all, some)
	g.Apply("{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: none}, spec: {roles: []}}").OK()
	g.AwaitCopies("all", "registry", "tls")
	g.AwaitCopies("some", "tls")
	g.AwaitReady("none")

	g.Edit(all, func() { all.Spec.Roles = []string{"registry"} })
	g.AwaitCopies("all", "registry")

	g.Label(harness.Source("tls"), v1alpha1.LabelRole+"=registry")
	g.AwaitCopies("all", "registry", "tls")
	g.AwaitCopies("some")
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-none"})
}

func TestFlagsSayWhatIsASource(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay, "--garden-namespace=shed", "--role-label=example.com/role", "--source-selector=stage in (live)")
	chosen := harness.Labelled(harness.Secret("shed", "chosen", "key=1"), "example.com/role=any", "stage=live")
	g.Create(
		harness.Namespace("shed"), harness.Tenant("acme"),
		harness.Labelled(harness.Secret("shed", "unselected"), "example.com/role=any", "stage=draft"),
		harness.Labelled(harness.Secret("shed", "default-label"), v1alpha1.LabelRole+"=any", "stage=live"),
		harness.Labelled(harness.Secret(harness.GardenNamespace, "elsewhere"), "example.com/role=any", "stage=live"),
		chosen,
	)
	g.AwaitCopies("acme", "chosen")

	g.Label(chosen, "example.com/role-")
	g.AwaitCopies("acme")
}

func TestRoleLabelInAnUnrelatedNamespaceMeansNothing(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	stray := harness.In("unrelated", harness.Source("stray"))
	g.Create(harness.Namespace("unrelated"), stray, harness.Tenant("acme"), harness.Source("registry"))
	g.AwaitCopies("acme", "registry")
	g.AwaitQuiet()
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Name: "stray"})
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Namespace: "unrelated"})
}

func TestSourceDeletedAndCreatedAgainArrivesAsOneUpdate(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	first, second := harness.Source("registry"), harness.Source("registry")
	g.Create(harness.Tenant("acme"), first)
	g.AwaitCurrent(first, "acme")

	writes := g.RequestsDuring(func() {
		g.Delete(first)
		g.AwaitQuiet()
		g.Create(second)
		g.AwaitCurrent(second, "acme")
	}).Matching(harness.Match{Verb: harness.Write, Resource: "secrets"})
	if len(writes) != 1 || writes[0].Verb == "create" {
		t.Errorf("want one update, got:\n%s", writes)
	}
}
