package members

import (
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestUnobservedKindInAMemberIsReportedAndOthersGoOn(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	registry, settings := harness.Source("registry"), harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "settings", "key=1"), "settings")
	hub.Create(inEU("acme"), harness.Tenant("stay-at-home"), registry, settings)
	paris.AwaitCurrent(registry, "acme")
	hub.AwaitReady("acme", "stay-at-home")

	lift := paris.proxy.Blind("secrets")
	paris.Delete(harness.CopyOf(registry, "acme"))
	hub.Allowing(harness.LongestTimer).AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonUnobserved)
	harness.AssertContains(t, awaitMember(hub, "paris", v1alpha1.ReasonUnobserved), "secrets", "refused by the test")
	harness.AssertContains(t, hub.AwaitReason("acme", v1alpha1.ReasonUnobserved), "secrets", "paris")
	hub.AwaitUnobservedGrows(hub.Controller, "member=paris", "resource=secrets")
	hub.Allotment("wait", "secret/registry", "--timeout=0").Fails("paris")
	hub.AwaitReady("stay-at-home")

	t.Log("Other kinds go on, also after a restart, when it is the first list that fails.")
	copied := harness.ConfigMap("tenant-acme", "settings")
	changeSettings := func(value string) {
		hub.Edit(settings, func() { settings.Data["key"] = value })
		paris.AwaitObject(copied, "to follow its source", func() bool { return copied.Data["key"] == value })
		hub.Allotment("wait", "configmap/settings").OK()
	}
	changeSettings("2")
	hub.Restart()
	changeSettings("3")
	awaitMember(hub, "paris", v1alpha1.ReasonUnobserved)
	hub.Allotment("wait", "secret/registry", "--timeout=0").Fails("paris")

	lift()
	paris.Allowing(harness.LongestTimer).AwaitCurrent(registry, "acme")
	awaitMember(hub, "paris", v1alpha1.ReasonConnected)
	hub.AwaitReady("acme")
	hub.Allotment("wait", "secret/registry").OK()
	hub.AwaitTrue("the gauge to be 0 again", func() bool { return hub.Controller.Unobserved() == 0 })
}

func TestRestoreOfAMemberIsNoticedThoughNothingElseHappens(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := memberOn(harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true}), hub, "paris")
	hub.Start()
	join(hub, paris)
	acme, rotated := inEU("acme"), harness.Source("rotated")
	hub.Create(acme, rotated, harness.Source("revoked"))
	paris.AwaitCopies("acme", "revoked", "rotated")
	snapshot := paris.Snapshot()

	paris.AdvanceResourceVersion()
	hub.Edit(acme, func() { acme.Spec.Roles = v1alpha1.Roles{"rotated"} })
	hub.Rotate(rotated)
	paris.AwaitCurrent(rotated, "acme")
	paris.AwaitCopies("acme", "rotated")

	paris.RestoreEtcdBehind(paris.proxy, snapshot)
	paris.Allowing(harness.LongestTimer).AwaitCurrent(rotated, "acme")
	paris.AwaitCopies("acme", "rotated")
	hub.Allowing(harness.LongestTimer).AwaitReady("acme")
}
