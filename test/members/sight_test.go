package members

import (
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestKindThatCannotBeSeenInAMemberIsNamedAndOthersGoOn(t *testing.T) {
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

// hubWithKettle returns a hub that shares the Kettle "blue" with the tenant acme, at v1beta1, and a member with this version.
func hubWithKettle(t *testing.T, version harness.KettleVersion) (*harness.Garden, *member) {
	t.Helper()
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	paris.Create(harness.ClusterRoleBinding("system:serviceaccount:allotment-member:allotment-hub", "cluster-admin"))
	hub.ServeKettles(harness.KettleVersion{Name: "v1beta1"})
	paris.ServeKettles(version)
	hub.Start("--kinds=secrets,"+harness.Kettles, "--tenant-kinds=secrets")
	join(hub, paris)
	hub.Create(harness.WithRole(harness.Kettle("v1beta1", harness.GardenNamespace, "blue"), "kitchen"), inEU("acme"))
	paris.AwaitPresent(harness.Kettle(version.Name, "tenant-acme", "blue"))
	return hub, paris
}

func TestDefaultsThatOnlyAMemberHasAreNoReasonToWriteAgain(t *testing.T) {
	inParallel(t)
	hub, paris := hubWithKettle(t, harness.KettleVersion{Name: "v1beta1", Defaults: true})
	hub.AwaitReady("acme")
	hub.Restart("--kinds=secrets,"+harness.Kettles, "--tenant-kinds=secrets")
	hub.Allotment("wait", harness.Kettles+"/blue").OK()
	hub.ResizeKettle(harness.Kettle("v1beta1", harness.GardenNamespace, "blue"), 2)
	paris.AwaitLitres(harness.Kettle("v1beta1", "tenant-acme", "blue"), 2)
	hub.Allotment("wait", harness.Kettles+"/blue").OK()
	hub.AwaitQuiet()
	if writes := paris.proxy.Requests(harness.Match{Verb: harness.Write, Resource: "kettles"}); len(writes) != 2 {
		t.Errorf("want one create and one update, got:\n%s", writes)
	}
}

func TestRevocationReachesAMemberThatHasRetiredAKindsVersion(t *testing.T) {
	inParallel(t)
	hub, paris := hubWithKettle(t, harness.KettleVersion{Name: "v1beta1"})
	hub.AwaitReady("acme")
	paris.ServeKettles(harness.KettleVersion{Name: "v1beta1", Retired: true}, harness.KettleVersion{Name: "v1"})

	acme := harness.Tenant("acme")
	hub.Edit(acme, func() { acme.Spec.Roles = v1alpha1.Roles{} })
	paris.Allowing(harness.LongestTimer).AwaitGone(harness.Kettle("v1", "tenant-acme", "blue"))
	hub.AwaitReady("acme")
}

func TestSecretDerivedFromACopyInAMemberIsForeign(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start("--prune-delay=100ms")
	join(hub, paris)
	withdrawn, copied := harness.Source("withdrawn"), harness.ConfigMap("tenant-acme", "login")
	hub.Create(inEU("acme"), withdrawn, harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "login", "key=1"), "login"))
	paris.AwaitCurrent(withdrawn, "acme")
	paris.AwaitPresent(copied)

	derived := harness.DerivedFrom(copied)
	paris.Create(derived)
	hub.Delete(withdrawn)
	paris.AwaitGone(harness.CopyOf(withdrawn, "acme"))
	hub.AwaitQuiet()
	paris.AssertUnchanged(derived)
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
