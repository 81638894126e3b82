package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// A hundred thousand copies take as long to list as these few do through the slow proxy.
func TestRestartWritesNothingThoughItsFirstListIsLong(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	g.Allow(harness.BulkWork)
	// The first two pages have 8 and 32 objects, so the sources take two pages, and after them the copies take three.
	for i := range 10 {
		g.Create(harness.Source(fmt.Sprint("source-", i), "token=x"))
	}
	g.Start()
	names := createNumberedTenants(g, 5)
	g.AwaitReady(names...)
	// A Tenant's problem outlasts the restart, just as its readiness does.
	g.Create(harness.Secret(harness.NamespaceOf(names[0]), "taken", "own=x"), harness.Source("taken"))
	g.AwaitReason(names[0], v1alpha1.ReasonCopyConflict)

	requests := g.RequestsDuring(func() {
		g.Stop()
		slow := g.Proxy.Delay(harness.Match{Verb: "list", Resource: "secrets"}, 12*time.Second)
		defer slow.Lift()
		started := time.Now()
		g.Start()
		g.AwaitTrue("every copy to be counted", func() bool { return g.Controller.Metrics().Sum("allotment_copies_current") == 54 })
		if took := time.Since(started); took <= 30*time.Second {
			t.Errorf("the first list took only %s, so nothing could have mistaken it for an outage; add copies", took)
		}
	})
	// Only a write can show that the user's Secret is still in the way.
	for _, write := range requests.Matching(harness.Match{Verb: harness.Write}) {
		if write.Status != http.StatusConflict {
			t.Errorf("the restart has written: %s", write)
		}
	}
	if loggedError(g.Controller, "unobserved") {
		t.Error("the log reports an outage")
	}
}

func TestNothingStaysReadyIfANewLeaderCannotReadWhatItNeeds(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		resource string
		hangs    bool
	}{
		{"namespaces", true},
		{"memberclusters", false},
		{"tenants", false},
		{"deliveries", false},
	} {
		t.Run(test.resource, func(t *testing.T) {
			t.Parallel()
			g := harness.NewGarden(t)
			source, preview := harness.Source("registry"), harness.Subtenant("acme", "pr")
			g.Create(harness.TenantWith("acme", v1alpha1.TenantSpec{MaxSubtenants: 1}), source)
			g.AwaitReady("acme")
			g.Create(preview)
			awaitPreview := func(reason string) {
				g.Allowing(harness.LongestTimer).AwaitObject(preview, reason, func() bool { return harness.SubtenantReady(preview).Reason == reason })
			}
			awaitPreview(v1alpha1.ReasonSynced)
			awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 2, 2, 0)
			g.Stop()

			g.Delete(harness.CopyOf(source, "acme"))
			var lift func()
			if test.hangs {
				lift = g.Proxy.Stall(harness.Match{Verb: "list", Resource: test.resource}).Lift
			} else {
				lift = g.Proxy.Blind(test.resource)
			}
			g.Controller = g.Through(g.Proxy.Config).Launch()
			awaitPreview(v1alpha1.ReasonUnobserved)
			g.AwaitUnobservedGrows(g.Controller)
			if test.resource != "tenants" {
				harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonUnobserved), test.resource)
			}
			if test.resource != "deliveries" {
				if delivery := g.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonUnobserved); delivery.Status.Current != 0 {
					t.Errorf("the Delivery says %+v", delivery.Status)
				}
				g.Allotment("wait", "secret/registry", "--timeout=0").Fails(test.resource)
			}

			lift()
			g.Allowing(harness.LongestTimer).AwaitCurrent(source, "acme")
			g.AwaitReady("acme")
			awaitPreview(v1alpha1.ReasonSynced)
			awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 2, 2, 0)
			g.AssertNoRequests(harness.Match{Verb: "delete"})
		})
	}
}

// The new leader waits out each list that hangs, one after the other. The report must not wait for the last of them.
func TestStandbyWhoseListsHangReportsTheFirstOfThem(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--leader-elect")
	g.Create(harness.Tenant("acme"), harness.Source("registry"))
	g.AwaitReady("acme")
	standby := g.Through(g.Proxy.Config).Launch("--leader-elect")
	standby.AwaitReady()
	var hanging []*harness.Fault
	for _, resource := range []string{"secrets", "configmaps", "namespaces"} {
		hanging = append(hanging, g.Proxy.Stall(harness.Match{Verb: "list", Resource: resource}))
	}
	g.Stop()
	g.Controller = standby

	g.Allowing(harness.LongestTimer).AwaitReason("acme", v1alpha1.ReasonUnobserved)
	for _, fault := range hanging {
		fault.Lift()
	}
	g.Allowing(harness.LongestTimer).AwaitReady("acme")
}
