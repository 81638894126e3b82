package e2e

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

var (
	betaKettles   = harness.KettleVersion{Name: "v1beta1"}
	stableKettles = harness.KettleVersion{Name: "v1"}
)

// gardenWithKettle returns a garden that has shared the Kettle "blue" with the tenants, at v1beta1.
func gardenWithKettle(t *testing.T, tenants ...string) *harness.Garden {
	t.Helper()
	g := harness.NewCluster(t).Garden()
	g.ServeKettles(betaKettles)
	g.Start("--kinds=secrets,"+harness.Kettles, "--tenant-kinds=secrets", briefPruneDelay)
	g.Create(harness.WithRole(harness.Kettle("v1beta1", harness.GardenNamespace, "blue"), "kitchen"))
	for _, tenant := range tenants {
		g.Create(harness.Tenant(tenant))
		g.AwaitPresent(harness.Kettle("v1beta1", harness.NamespaceOf(tenant), "blue"))
	}
	g.AwaitReady(tenants...)
	return g
}

func TestRevocationAndRotationFollowAKindToItsNextVersion(t *testing.T) {
	t.Parallel()
	g := gardenWithKettle(t, "stays", "leaver")
	g.ServeKettles(harness.KettleVersion{Name: "v1beta1", Retired: true}, stableKettles)

	// The watches on the old version last a few seconds more, so the delete of the copy is the first request to get a 404.
	leaver := harness.Tenant("leaver")
	g.Edit(leaver, func() { leaver.Spec.Roles = v1alpha1.Roles{} })
	g.Allowing(harness.LongestTimer).AwaitReady("leaver")
	if g.Exists(harness.Kettle("v1", "tenant-leaver", "blue")) {
		t.Error("the Tenant is Ready, and its revoked copy is still there")
	}

	g.ResizeKettle(harness.Kettle("v1", harness.GardenNamespace, "blue"), 2)
	g.Allowing(harness.LongestTimer).AwaitLitres(harness.Kettle("v1", "tenant-stays", "blue"), 2)
	g.AwaitDelivery(harness.GardenNamespace, "kettle.blue", v1alpha1.ReasonDelivered)
	g.AssertNoRequests(harness.Match{Verb: "delete", Namespace: "tenant-stays"})
}

func TestKindWhoseCRDIsDeletedHasNoSourcesUntilItIsMadeAgain(t *testing.T) {
	t.Parallel()
	g := gardenWithKettle(t, "acme")
	g.Kubectl("delete", "crd", harness.Kettles).OK()
	g.Create(harness.Tenant("newcomer"))
	g.Allowing(harness.LongestTimer).AwaitReady("acme", "newcomer")
	g.Allowing(harness.LongestTimer).AwaitTrue("the kind not to count as unobserved", func() bool { return g.Controller.Unobserved() == 0 })

	g.ServeKettles(stableKettles)
	g.Create(harness.WithRole(harness.Kettle("v1", harness.GardenNamespace, "red"), "kitchen"))
	g.Allowing(harness.LongestTimer).AwaitPresent(harness.Kettle("v1", "tenant-acme", "red"), harness.Kettle("v1", "tenant-newcomer", "red"))
	g.AwaitDelivery(harness.GardenNamespace, "kettle.red", v1alpha1.ReasonDelivered)
	g.AwaitReady("acme", "newcomer")
}

func TestDefaultsThatACRDGainsAreNoReasonToWriteAgain(t *testing.T) {
	t.Parallel()
	g := gardenWithKettle(t, "acme")
	// The source keeps its resourceVersion, so only the reply to the next write can show the defaults.
	g.ServeKettles(harness.KettleVersion{Name: "v1beta1", Defaults: true})
	g.Create(harness.Tenant("newcomer"))
	g.AwaitReady("newcomer")
	g.ResizeKettle(harness.Kettle("v1beta1", harness.GardenNamespace, "blue"), 2)
	for _, namespace := range []string{"tenant-acme", "tenant-newcomer"} {
		g.Allowing(harness.LongestTimer).AwaitLitres(harness.Kettle("v1beta1", namespace, "blue"), 2)
	}
	g.AwaitDelivery(harness.GardenNamespace, "kettle.blue", v1alpha1.ReasonDelivered)
	g.AwaitQuiet()

	if writes := g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "kettles"}); len(writes) > 4 {
		t.Errorf("want one create and one update for each copy, got:\n%s", writes)
	}
	for _, event := range g.Events("newcomer") {
		if event.Reason == v1alpha1.ReasonCopyFailed {
			t.Errorf("the defaults counted as a failure: %s", event.Message)
		}
	}
}
