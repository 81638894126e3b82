package cli_test

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWaitFailsForAKindThatTheControllerCannotSee(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(harness.Tenant("shop"), harness.Source("registry"), harness.WithRole(harness.ConfigMap("garden", "settings", "key=1"), "settings"))
	g.Allotment("wait", "configmap/settings").OK()
	pipeline := grant(g, "pipeline", "get", "deliveries")

	// If the first list after a start fails, the resource is unobserved at once. So a restart saves the story half a minute.
	g.Stop()
	lift := g.Proxy.Blind("configmaps")
	g.Start()
	g.AwaitDelivery("garden", "configmap.settings", v1alpha1.ReasonUnobserved)
	g.Allotment("wait", "configmap/settings", "--timeout=0").Fails("configmaps", "refused by the test")
	pipeline.Allotment("wait", "configmap/settings", "--changed-from=1", "--timeout=0").Fails("configmaps", "refused by the test")
	g.Allotment("wait", "secret/registry").OK()

	lift()
	g.Allowing(harness.LongestTimer).AwaitDelivery("garden", "configmap.settings", v1alpha1.ReasonDelivered)
	g.Allotment("wait", "configmap/settings").OK()
}
