package members

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMembersOnlyKeepsAllButRequiredCopiesOutOfTheHub(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	registry, vital := harness.Source("registry"), harness.ProtectedSource("vital")
	acme, office := inEU("acme"), harness.Child("office", "acme")
	acme.Spec.MaxSubtenants, office.Spec.MembersOnly = 1, new(false)
	acme.Spec.Access = harness.GroupAccess("admin", "web")
	hub.Create(registry, vital, harness.Annotated(harness.Source("rail"), v1alpha1.AnnotationRequired+"=true"), acme, office)
	hub.AwaitReady("acme", "office")
	inParis := awaitNamespaceAndCopy(paris.Cluster, "acme", registry)

	t.Log("The switch empties the hub, but for a protected copy, and leaves the member alone.")
	harness.AssertContains(t, hub.AllotmentWithInput(`{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: acme}, spec: {membersOnly: true}}`,
		"plan", "-f", "-").Stdout, "registry")
	hub.Edit(acme, func() { acme.Spec.MembersOnly = new(true) })
	hub.AwaitCopies("acme", "rail", "vital")
	hub.AwaitRemovalHeld("vital", 1)
	hub.Allotment("prune", "secret/vital", "--yes").OK()
	hub.AwaitCopies("acme", "rail")
	hub.AwaitCopies("office", "rail", "registry", "vital")
	paris.AssertUnchanged(inParis...)

	t.Log("The team still works in the hub: its preview inherits the setting, and gets the team's source in the member.")
	database := harness.In("tenant-acme", harness.Source("database"))
	hub.Create(database, harness.Subtenant("acme", "pr"))
	paris.AwaitCopies("acme--pr", "database", "rail", "registry", "vital")
	hub.AwaitReady("acme", "acme--pr")
	hub.AwaitCopies("acme--pr", "rail")
	hub.AwaitPresent(harness.AccessBinding("acme--pr", "acme", "admin"))

	t.Log("The commands know where the copies are.")
	hub.Rotate(registry)
	hub.Allotment("wait", "secret/registry").OK()
	if status := hub.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonDelivered).Status; status.Wanted != 4 {
		t.Errorf("want three copies in the member and one in the hub, got %+v", status)
	}
	harness.AssertContains(t, hub.Allotment("explain", "secret/registry", "acme--pr").OK(), "gets Secret garden/registry.", `"acme" has spec.membersOnly`, "copy in paris")
	harness.AssertContains(t, hub.Allotment("render", "secret/registry", "acme").OK(), "name: registry")
	hub.Create(harness.TenantWith("nowhere", v1alpha1.TenantSpec{MembersOnly: new(true)}))
	harness.AssertContains(t, hub.AwaitReason("nowhere", v1alpha1.ReasonNoMemberSelected), "membersOnly", "memberSelector")
	harness.AssertContains(t, hub.Allotment("explain", "secret/registry", "nowhere").Stdout, "does not get", "selects no member")

	hub.Edit(acme, func() { harness.Unsetting(acme, "membersOnly").Spec.MembersOnly = nil })
	hub.AwaitCopies("acme--pr", "database", "rail", "registry", "vital")
}

func TestRevertPassesTheWavesOfTenantsThatHaveNoCopyInTheHub(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	db := harness.Annotated(harness.Source("db", "key=good"), v1alpha1.AnnotationWaves+"=stage=dev;stage=test", v1alpha1.AnnotationSoak+"=manual")
	hub.Create(db)
	for _, stage := range []string{"dev", "test", "prod"} {
		tenant := harness.Labelled(inEU(stage), "stage="+stage)
		tenant.Spec.MembersOnly = new(true)
		hub.Create(tenant)
	}
	hub.AwaitReady("dev", "test", "prod")
	hub.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)

	hub.Edit(db, func() { db.Data["key"] = []byte("bad") })
	hub.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	hub.Allotment("promote", "secret/db", "--wave=2").OK()
	paris.AwaitCurrent(db, "dev", "test")
	paris.AwaitData("tenant-prod", "db", "key=good")

	hub.Edit(db, func() { db.Data["key"] = []byte("good") })
	paris.AwaitCurrent(db, "dev", "test", "prod")
}
