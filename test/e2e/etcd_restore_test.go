package e2e

import (
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestRevokeThenRotateHoldsAfterARestoreAlsoOnAStandby(t *testing.T) {
	t.Parallel()
	g := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	// An elected leader would lose its Lease during the restore, and exit. So the active controller runs without leader election,
	// and the standby waits for a Lease that the story holds.
	lease := &coordinationv1.Lease{
		ObjectMeta: metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: "allotment"},
		Spec:       coordinationv1.LeaseSpec{HolderIdentity: new("the-story"), LeaseDurationSeconds: new(int32(3600))},
	}
	source := harness.Source("registry")
	g.Create(lease, source, harness.Tenant("stays"), harness.Tenant("first"), harness.Tenant("second"))
	g.Start()
	g.AwaitReady("stays", "first", "second")
	snapshot := g.Snapshot()

	g.AdvanceResourceVersion()
	g.Create(harness.TenantWith("lost", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}}))
	g.AwaitReady("lost")
	active, standby := g.Controller, g.Through(g.Proxy.Config).Launch("--leader-elect")
	standby.AwaitReady()
	g.RestoreEtcdBehind(g.Proxy, snapshot)

	revokeThenRotate := func(name string) {
		leaver := harness.Tenant(name)
		g.Edit(leaver, func() { leaver.Spec.Roles = v1alpha1.Roles{} })
		g.Rotate(source)
		g.Allowing(harness.LongestTimer).AwaitCurrent(source, "stays")
		g.AwaitQuiet()
		assertNeverSent(g, source.Data["token"], harness.NamespaceOf(name))
	}
	revokeThenRotate("first")
	active.Stop()
	g.Delete(lease)
	g.AwaitTrue("the standby to lead", func() bool { return standby.Metrics().Sum("leader_election_master_status") == 1 })
	revokeThenRotate("second")
	g.AwaitCopies("first")
	g.AwaitCopies("second")
}

func TestRestoreIsNoticedThoughNothingElseHappens(t *testing.T) {
	t.Parallel()
	g := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	source, leaver := harness.Source("registry"), harness.Tenant("leaver")
	g.Create(source, harness.Tenant("stays"), leaver)
	g.Start()
	g.AwaitReady("stays", "leaver")

	// The snapshot has a revocation and a rotation that are yet to be carried out.
	g.Stop()
	g.Edit(leaver, func() { leaver.Spec.Roles = v1alpha1.Roles{} })
	g.Rotate(source)
	snapshot := g.Snapshot()
	g.AdvanceResourceVersion()
	g.Start()
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 1, 1, 0)
	g.AwaitCopies("leaver")
	g.AwaitReady("stays", "leaver")

	g.RestoreEtcdBehind(g.Proxy, snapshot)
	g.Allowing(harness.LongestTimer).AwaitCurrent(source, "stays")
	g.AwaitCopies("leaver")
	g.AwaitReady("stays", "leaver")
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 1, 1, 0)
	assertNeverSent(g, source.Data["token"], "tenant-leaver")
}
