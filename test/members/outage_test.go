package members

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSilentMemberHoldsUpNoOtherAndCatchesUp(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	live, silent := newMember(hub, "live"), newMember(hub, "silent")
	// With one writer, the silent member would stop all clusters if they shared a limit or a queue.
	hub.Start("--max-concurrent-writes=1", "--prune-delay=100ms")
	join(hub, live, silent)
	acme, rotated, revoked, withdrawn := inEU("acme"), harness.Source("rotated"), harness.Source("revoked"), harness.Source("withdrawn")
	hub.Create(acme, rotated, revoked, withdrawn, harness.Source("untouched"), harness.Tenant("stay-at-home"))
	silent.AwaitCopies("acme", "revoked", "rotated", "untouched", "withdrawn")
	hub.AwaitReady("acme")

	hang := silent.proxy.Stall(harness.Match{})
	hub.Rotate(rotated)
	live.AwaitCurrent(rotated, "acme")
	hub.AwaitTrue("a write to hang", func() bool { return silent.proxy.InFlight(harness.Match{Verb: harness.Write}) == 1 })
	hub.Edit(acme, func() { acme.Spec.Roles = v1alpha1.Roles{"rotated", "untouched", "withdrawn", "added"} })
	hub.Rotate(revoked)
	hub.Rotate(rotated)
	hub.Withdraw(withdrawn)
	hub.Create(harness.Source("added"))
	for _, c := range []*harness.Cluster{hub.Cluster, live.Cluster} {
		c.AwaitCurrent(rotated, "acme")
		c.AwaitCopies("acme", "added", "rotated", "untouched")
	}
	hub.Allotment("wait", "secret/rotated", "--timeout=1s").Fails("silent")

	t.Log("The probe notices, and everything that reports names the member.")
	awaitMember(hub, "silent", v1alpha1.ReasonUnreachable)
	harness.AssertContains(t, hub.AwaitReason("acme", v1alpha1.ReasonMemberNotReady), `MemberCluster "silent"`, "delete it")
	hub.AwaitReady("stay-at-home")
	hub.AwaitEvent("silent", v1alpha1.ReasonUnreachable)
	hub.AwaitEvent("acme", v1alpha1.ReasonMemberNotReady)
	awaitReadyGauge(hub, 0, "member=silent")
	awaitReadyGauge(hub, 1, "member=live")
	status := hub.AwaitDelivery(harness.GardenNamespace, "secret.rotated", v1alpha1.ReasonCopyFailed).Status
	if status.Wanted != 4 || status.Current != 3 || len(status.Failing) != 1 || status.Failing[0].Member != "silent" {
		t.Errorf("the Delivery says %+v", status)
	}
	hub.Allotment("wait", "secret/rotated", "--timeout=1s").Fails("silent")

	t.Log("A restart does not make the member's state unknown again.")
	probe := harness.Match{Verb: "get", Resource: "namespaces", Name: "kube-system"}
	if writes := hub.RequestsDuring(func() {
		hub.Restart("--prune-delay=100ms")
		hub.AwaitTrue("a probe", func() bool { return silent.proxy.InFlight(probe) > 0 })
		hub.AwaitTrue("the probe to time out", func() bool { return silent.proxy.InFlight(probe) == 0 })
	}).Matching(harness.Match{Verb: harness.Write, Resource: "tenants/status"}); len(writes) > 0 {
		t.Errorf("the restart wrote:\n%s", writes)
	}

	t.Log("Back again, it gets only what it missed, and never the new value of what it lost.")
	harness.AssertRequests(t, silent.writesDuring(func() {
		hang.Lift()
		probeNow(hub, "silent")
		hub.Allotment("wait", "secret/rotated", "--timeout=80s").OK()
		silent.AwaitCopies("acme", "added", "rotated", "untouched")
		hub.AwaitReady("acme")
		hub.AwaitQuiet()
	}), "update secrets tenant-acme/rotated", "create secrets tenant-acme/added", "delete secrets tenant-acme/revoked", "delete secrets tenant-acme/withdrawn")
	silent.AwaitCurrent(rotated, "acme")
	if sent := silent.proxy.Requests(harness.Match{Verb: "update", Name: "revoked"}); len(sent) > 0 {
		t.Errorf("a revoked copy was rotated:\n%s", sent)
	}
	if counted := hub.Controller.Metrics().Sum("allotment_writes_total", "member=silent", "verb=delete", "result=success"); counted != 2 {
		t.Errorf("the metrics count %g deletions in the member, want 2", counted)
	}
}

func TestDeletedTenantWaitsOnlyForTheDeadMember(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	dead, live := newMember(hub, "dead"), newMember(hub, "live")
	hub.Start()
	join(hub, dead, live)
	registry, first, second := harness.Source("registry"), inEU("first"), inEU("second")
	hub.Create(registry, first, second)
	hub.AwaitReady("first", "second")
	abandoned := awaitNamespaceAndCopy(dead.Cluster, "second", registry)

	death := dead.goDown()
	probeNow(hub, "dead")
	hub.Delete(first)
	live.AwaitNamespaceDeleted("first")
	harness.AssertContains(t, hub.AwaitReason("first", v1alpha1.ReasonMemberNotReady), `MemberCluster "dead"`, "delete it")
	hub.AwaitNamespaceDeleted("first")

	t.Log("The deletion outlasts a restart, and ends when the member is back.")
	hub.Restart()
	death.Lift()
	probeNow(hub, "dead")
	dead.AwaitNamespaceDeleted("first")
	hub.AwaitGone(first)

	t.Log("Deleting the MemberCluster lets go of a member that is not coming back.")
	death = dead.goDown()
	probeNow(hub, "dead")
	hub.Rotate(registry)
	live.AwaitCurrent(registry, "second")
	hub.Delete(second)
	live.AwaitNamespaceDeleted("second")
	hub.AwaitReason("second", v1alpha1.ReasonMemberNotReady)
	hub.Delete(memberCluster("dead"))
	hub.AwaitGone(second)
	death.Lift()
	hub.AwaitQuiet()
	dead.AssertUnchanged(abandoned...)
	live.assertRightsSufficed()
}

func TestRetainedOrphanedOrUninstalledTenantsKeepTheirNamespacesInMembers(t *testing.T) {
	inParallel(t)
	hub := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	registry, retained := harness.Source("registry"), inEU("retained")
	retained.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain
	hub.Create(registry, retained, inEU("orphaned"), inEU("orphaned-unseen"), inEU("uninstalled"))
	var kept []client.Object
	for _, tenant := range []string{"orphaned", "orphaned-unseen", "uninstalled"} {
		hub.AwaitReady(tenant)
		kept = append(kept, awaitNamespaceAndCopy(paris.Cluster, tenant, registry)...)
	}
	before := awaitNamespaceAndCopy(paris.Cluster, "retained", registry)

	orphan := client.PropagationPolicy(metav1.DeletePropagationOrphan)
	hub.Delete(retained)
	hub.Must(hub.Client.Delete(hub.Context(), harness.Tenant("orphaned"), orphan))
	hub.AwaitGone(retained, harness.Tenant("orphaned"))
	paris.AssertUnchanged(before...)

	t.Log("The garbage collector is done with an orphan delete before the controller hears of it.")
	hub.Stop()
	unseen := harness.Tenant("orphaned-unseen")
	hub.Must(hub.Client.Delete(hub.Context(), unseen, orphan))
	hub.AwaitObject(unseen, "to wait for Allotment only", func() bool { return len(unseen.Finalizers) == 1 })
	hub.Start()
	hub.AwaitGone(unseen)

	t.Log("A retained Tenant that is made again takes up its namespace in the member.")
	hub.Create(harness.TenantWith("retained", retained.Spec))
	hub.AwaitReady("retained")
	hub.Kubectl("delete", "crd", "tenants.allotment.dev").OK()
	hub.AwaitQuiet()
	paris.AssertUnchanged(append(kept, before[1])...)
	if deletes := paris.proxy.Requests(harness.Match{Verb: "delete"}); len(deletes) > 0 {
		t.Errorf("the hub deleted:\n%s", deletes)
	}
}
