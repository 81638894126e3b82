package release

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

// Only the image changes in this upgrade. The CRDs, the rights in the hub and in the member,
// the guards and the controller's arguments all stay those of the release.
func TestTodaysProgramTakesOverFromTheRelease(t *testing.T) {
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

// declaredMetrics finds the names of Allotment's own metrics in a version's source.
func declaredMetrics(t *testing.T, v version) sets.Set[string] {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(v.root, "pkg", "internal", "metrics", "*.go"))
	harness.Must(t, err)
	names, declaration := sets.New[string](), regexp.MustCompile(`"(allotment_\w+)"`)
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		text, err := os.ReadFile(file)
		harness.Must(t, err)
		for _, match := range declaration.FindAllSubmatch(text, -1) {
			names.Insert(string(match[1]))
		}
	}
	if names.Len() == 0 {
		t.Fatalf("no metric is declared in %v", files)
	}
	return names
}

// restartWorkload has the controller restart a workload, under the release's rights and its guard on restarts.
func restartWorkload(w *estate.Environment) {
	w.T.Helper()
	source := harness.Annotated(harness.Source("session"), v1alpha1.AnnotationNamespaces+"=plain")
	workload := harness.Restarting(standin.Deployment("plain", "api", source.Name))
	copied := harness.Secret(workload.Namespace, source.Name)
	w.Create(source, workload)
	w.AwaitPresent(copied)
	pod := w.RunningPod(workload.Namespace, workload.Name, source.Name, nil)
	w.Rotate(source)
	w.AwaitObject(workload, "to be restarted", func() bool { return workload.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor] != "" })
	w.Delete(pod, workload, source)
	w.AwaitGone(pod, workload, copied)
}

// awaitMetrics waits until the controller exports all that is wanted, and returns all that it
// exports: each metric as "name", and each of its labels as "name{label}".
func awaitMetrics(w *estate.Environment, want sets.Set[string]) (got sets.Set[string]) {
	w.T.Helper()
	// A metric with labels is exported only once it has counted something. All else has happened by now, so cause a restart, and a
	// renewal and a failure in Vault.
	restartWorkload(w)
	renewed, failing := w.VaultSecret("renewed", estate.ShortLeasePath), w.VaultSecret("failing", estate.ShortLeasePath)
	failing.Spec.Auth.TokenSecretRef.Name = "missing"
	w.Create(renewed, failing)
	w.Await("the metrics", func() error {
		got = sets.New[string]()
		for name, family := range w.Controller.Metrics() {
			// These describe the Go runtime and the process, and change with the toolchain.
			if strings.HasPrefix(name, "go_") || strings.HasPrefix(name, "process_") {
				continue
			}
			got.Insert(name)
			for _, label := range family.GetMetric()[0].GetLabel() {
				got.Insert(name + "{" + label.GetName() + "}")
			}
		}
		if missing := want.Difference(got); missing.Len() > 0 {
			return fmt.Errorf("these were released, and are not exported: %v", sets.List(missing))
		}
		return nil
	})
	w.Delete(renewed, failing)
	w.Allowing(harness.GarbageCollection).AwaitGone(renewed, failing, harness.Secret(renewed.Namespace, renewed.Name))
	return got
}
