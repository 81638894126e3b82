package release

import (
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

// Only the image changes in this upgrade. The CRDs, the rights in the hub and in the member,
// the guards and the controller's arguments all stay those of the release. Only the last step applies today's CRDs.
func TestCurrentProgramTakesOverFromTheRelease(t *testing.T) {
	t.Parallel()
	old, current := releasedVersion(t), currentVersion(t)
	hub := harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true, Controllers: []string{controlplane.QuotaController}})
	member := harness.NewCluster(t)
	deployment := install(hub, old)
	login := member.AdmitHub(old.run(t, "member-rbac", "--kinds="+estate.Kinds, "--restart-workloads"))
	w := estate.NewEnvironment(&harness.Garden{Cluster: hub}, member, login)

	t.Log("The release sets the clusters up.")
	w.Garden = hub.StartPod(old.program, deployment)
	estate.Build(w.Garden)
	w.BuildIntegrations()
	estate.BuildRotation(w.Garden)
	w.BuildTeams()
	preview := buildPreview(w, old)
	assertGuarded(hub)
	releasedMetrics := awaitMetrics(w, declaredMetrics(t, old))
	w.AwaitQuiet()
	w.Stop()

	t.Log("Today's program takes over, and rewrites nothing.")
	w.ForgetRequests()
	upgradedAt := time.Now()
	w.Garden = hub.StartPod(current.program, deployment)
	w.AlsoWritesThrough(w.MemberProxy)
	w.AwaitTakeover()
	awaitLastWaveWaiting(w)
	w.AwaitSettled()
	w.AssertUntouched()

	t.Log("It keeps the release's wave shut until it is promoted, and generates the same password.")
	assertPromotionFinishes(w)

	t.Log("It rotates and revokes, in the hub and in the member.")
	estate.AssertManaged(w.Garden)
	assertRevokesInTheMember(w)

	t.Log("It divides the release's budgets, and leaves the ends of its previews where they were.")
	w.AssertTeamsGoOn()
	assertPreviewGoesOn(w, preview)

	t.Log("It exports the release's metrics.")
	awaitMetrics(w, releasedMetrics)

	t.Log("It ends the release's lease, and removes the release's namespace from the member.")
	w.AssertIntegrationsManaged()
	w.AssertNothingForbidden(w.MemberProxy)

	t.Log("Given today's CRDs, it dates the release's sources from before the upgrade, and guards the fields of its Tenants.")
	applyCRDs(w, current)
	assertAgesReachBack(w, upgradedAt)
	assertRolesAreGuarded(w, "legacy")
	assertRevertLosesNothing(w, old, current)
}

// install installs a version's chart, and returns its Deployment.
func install(hub *harness.Cluster, v version) *appsv1.Deployment {
	hub.T.Helper()
	deployment := harness.ControllerDeployment()
	// With no prune delay, a source that is wrongly thought to be gone loses its copies at once.
	values := fmt.Sprintf("{kinds: [%s], pruneDelay: 0s, restarts: {enabled: true, delay: 2s}}", estate.Kinds)
	harness.Helm(hub.T, hub.Env(), values, "install", "allotment", v.chart(), "--namespace", deployment.Namespace, "--create-namespace", "--values=-").OK()
	hub.Must(hub.Plane.AwaitCRDs(hub.Context()))
	hub.Get(deployment)
	return deployment
}

// assertGuarded shows that the guards are in force, which takes the API server a moment after the install.
func assertGuarded(hub *harness.Cluster) {
	hub.T.Helper()
	hub.Create(harness.ClusterRoleBinding("developer", "edit"))
	developer := hub.As("developer")
	hub.AwaitTrue("the guard on copies to refuse a delete", func() bool {
		result := developer.Kubectl("delete", "secret", "registry", "--namespace=tenant-acme", "--dry-run=server")
		return strings.Contains(result.Stderr, "Allotment manages this object")
	})
}

// assertRevokesInTheMember takes a role from the tenant in the member, and then gives it back.
func assertRevokesInTheMember(w *estate.Environment) {
	w.T.Helper()
	w.Member.AwaitData("tenant-abroad", "registry", "token=second", "ca=public")
	abroad := harness.Tenant("abroad")
	w.Edit(abroad, func() { abroad.Spec.Roles = v1alpha1.Roles{"db", "widget"} })
	w.AwaitCopies("abroad", "db")
	w.Member.AwaitCopies("abroad", "db")
	w.Edit(abroad, func() { abroad.Spec.Roles = v1alpha1.Roles{"db", "widget", "registry"} })
	w.Member.AwaitCopies("abroad", "db", "registry")
}
