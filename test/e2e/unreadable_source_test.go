package e2e

import (
	"net/http"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The watch on a team's sources delivers only their metadata. The content takes a separate read, which can fail on its own.
func TestTeamsSourceThatCannotBeReadIsUnobserved(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	child, source := harness.Tenant("shop"), tenantSource("acme", "db")
	child.Spec.Parent = "acme"
	g.Create(harness.Tenant("acme"), child)
	g.AwaitReady("acme", "shop")
	g.Create(source)
	g.AwaitCurrent(source, "shop")
	g.AwaitDelivery(source.Namespace, "secret.db", v1alpha1.ReasonDelivered)

	failing := g.Proxy.Fail(harness.Match{Verb: "get", Resource: "secrets", Namespace: source.Namespace}, http.StatusInternalServerError)
	g.Rotate(source)
	delivery := g.Allowing(harness.LongestTimer).AwaitDelivery(source.Namespace, "secret.db", v1alpha1.ReasonUnobserved)
	harness.AssertContains(t, harness.DeliveryMessage(delivery), `cannot read Secret "db"`, "refused by the test")
	g.AwaitReason("shop", v1alpha1.ReasonUnobserved)
	g.AwaitUnobservedGrows(g.Controller, "resource=secrets")

	// A controller that has never read the source must not take it for deleted.
	g.Restart()
	g.AwaitQuiet()
	g.AssertUnchanged(delivery)

	failing.Lift()
	g.AwaitCurrent(source, "shop")
	g.AwaitDelivery(source.Namespace, "secret.db", v1alpha1.ReasonDelivered)
	g.AwaitReady("acme", "shop")
}
