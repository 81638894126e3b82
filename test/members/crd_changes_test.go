package members

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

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
