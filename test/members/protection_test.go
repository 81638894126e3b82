package members

import (
	"slices"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestProtectionReachesMembers(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start("--prune-delay=0s")
	join(hub, paris)
	db, control := harness.ProtectedSource("db"), harness.Source("control")
	leaver := harness.Protected(inEU("leaver"))
	hub.Create(db, control, leaver, harness.Protected(inEU("deleted")), inEU("stayer"))
	for _, tenant := range []string{"leaver", "deleted", "stayer"} {
		awaitNamespaceAndCopy(paris.Cluster, tenant, control)
	}
	kept := slices.Concat(awaitNamespaceAndCopy(paris.Cluster, "leaver", db), awaitNamespaceAndCopy(paris.Cluster, "deleted", db))
	if labels := kept[0].GetLabels(); labels[v1alpha1.LabelProtected] != "true" {
		t.Errorf("the namespace in the member has the labels %v", labels)
	}
	hub.AwaitProtection(true, "leaver", "deleted")

	t.Log("One Tenant is deleted, and another no longer selects the member.")
	hub.Delete(harness.Tenant("deleted"))
	hub.Edit(leaver, func() { harness.Unsetting(leaver, "memberSelector").Spec.MemberSelector = nil })
	hub.AwaitGone(harness.Tenant("deleted"))
	paris.AwaitCopies("leaver", "db")
	harness.AssertContains(t, hub.AwaitRemovalHeld("db", 1), "paris:tenant-leaver")
	harness.AssertContains(t, hub.Allotment("explain", "secret/db", "leaver").Stdout, "copy in paris", "MemberDeselected")
	hub.Rotate(db)
	paris.AwaitCurrent(db, "stayer")
	paris.AssertUnchanged(kept...)

	t.Log("While the member is down, the Delivery of a deleted source does not claim that its copies are gone.")
	hub.Delete(db)
	hub.AwaitRemovalHeld("db", 4)
	outage := paris.goDown()
	probeNow(hub, "paris")
	awaitMember(hub, "paris", v1alpha1.ReasonUnreachable)
	hub.Allotment("prune", "secret/db", "--yes").Fails("paris")
	hub.AwaitCopies("stayer", "control")
	hub.Restart("--prune-delay=0s")
	harness.AssertContains(t, hub.AwaitRemovalHeld("db", 0), `MemberCluster "paris" is not ready`)

	outage.Lift()
	probeNow(hub, "paris")
	hub.AwaitRemovalHeld("db", 2)
	awaitMember(hub, "paris", v1alpha1.ReasonConnected)
	paris.AssertUnchanged(kept...)
	hub.Allotment("prune", "secret/db", "--yes").OK()
	paris.AwaitCopies("leaver")
	paris.AwaitCopies("stayer", "control")
	hub.AwaitGone(harness.Delivery(harness.GardenNamespace, "secret.db"))
	hub.AwaitTrue("the record", func() bool {
		return strings.Contains(hub.Controller.Log(), `"namespace":"tenant-leaver","name":"db","member":"paris","reason":"MemberDeselected"`)
	})
	paris.assertRightsSufficed()
}

func TestNamespaceLeftInAMemberOutlivesTheNextTenantOfItsName(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	first, left := harness.Protected(inEU("shop")), harness.Namespace("tenant-shop")
	hub.Create(first)
	hub.AwaitReady("shop")
	hub.Delete(first, harness.Namespace("tenant-shop"))
	hub.Allowing(harness.GarbageCollection).AwaitGone(first, harness.Namespace("tenant-shop"))

	second := inEU("shop")
	hub.Create(second)
	paris.AwaitObject(left, "to be taken up", func() bool { return left.Annotations[v1alpha1.AnnotationTenantUID] == string(second.UID) })
	hub.AwaitReady("shop")
	hub.Delete(second)
	hub.AwaitGone(second)
	paris.Get(left)
	if left.DeletionTimestamp != nil || left.Labels[v1alpha1.LabelProtected] != "true" {
		t.Errorf("the namespace has lost its protection, or is being deleted: %+v", left.ObjectMeta)
	}
}

func TestHeldCopiesBringBackTheDeliveryOfASourceThatHasGone(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start("--prune-delay=0s")
	join(hub, paris)
	db := harness.ProtectedSource("db")
	hub.Create(db, inEU("shop"))
	kept := awaitNamespaceAndCopy(paris.Cluster, "shop", db)

	t.Log("While the member is away, the source is deleted. So are its Delivery, and then the hub's copy.")
	hub.Delete(memberCluster("paris"))
	hub.AwaitTrue("the watches to end", func() bool { return paris.proxy.InFlight(harness.Match{}) == 0 })
	hub.Delete(db)
	hub.AwaitRemovalHeld("db", 1)
	delivery := harness.Delivery(harness.GardenNamespace, "secret.db")
	hub.Kill()
	hub.Delete(delivery)
	hub.AwaitGone(delivery)
	hub.Start("--prune-delay=0s")
	hub.AwaitRemovalHeld("db", 1)
	hub.Delete(harness.CopyOf(db, "shop"))
	hub.AwaitGone(delivery)

	t.Log("The member joins again, and brings its copy.")
	hub.Create(memberCluster("paris", "region=eu"))
	harness.AssertContains(t, hub.AwaitRemovalHeld("db", 1), "paris:tenant-shop")
	paris.AssertUnchanged(kept...)
}
