package e2e

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestAudienceSelectsTenantsAndNarrowsAtOnce(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	gold := sourceWith("gold", "tenants=tier=gold")
	shop := harness.Child("shop", "acme")
	g.Create(
		harness.Labelled(harness.Tenant("acme"), "tier=gold"), shop,
		harness.Labelled(harness.Child("trial", "acme"), "tier=free"),
		harness.TenantWith("closed", v1alpha1.TenantSpec{Roles: []string{}}),
		gold,
		sourceWith("below", "tenants=acme.tree.allotment.dev/depth>0"),
		sourceWith("named", "tenants=allotment.dev/tenant in (trial, closed)"),
		sourceWith("rail", "tenants=allotment.dev/tenant=closed", "required=true"),
	)
	g.AwaitCopies("acme", "gold")
	g.AwaitCopies("shop", "gold", "below")
	g.AwaitCopies("trial", "below", "named")
	g.AwaitCopies("closed", "rail")

	g.Label(harness.Tenant("trial"), "tier-")
	g.AwaitCopies("trial", "gold", "below", "named")
	g.Annotate(gold, v1alpha1.AnnotationTenants+"=tier=gold, allotment.dev/tenant!=shop")
	g.AwaitCopies("shop", "below")

	g.Stop()
	g.Annotate(gold, v1alpha1.AnnotationTenants+"=allotment.dev/tenant=trial")
	g.Edit(shop, func() { harness.Unsetting(shop, "parent").Spec.Parent = "" })
	g.Start(endlessPruneDelay)
	g.AwaitCopies("acme")
	g.AwaitCopies("shop")
	g.AwaitCopies("trial", "gold", "below", "named")
}

func TestAudienceReachesPlainNamespacesByNameOrLabel(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay, "--exclude-namespaces=ops-*,vault")
	for _, name := range []string{"test", "test1", "my-test", "ops-eu", "vault"} {
		g.Create(harness.Namespace(name))
	}
	everywhere, exact := sourceWith("all", "namespaces=.*, garden"), sourceWith("exact", "namespaces=test")
	g.Create(
		harness.Tenant("acme"), everywhere, exact,
		sourceWith("tenants-only"),
		sourceWith("reserved", "namespaces=kube-system, vault"),
		sourceWith("opt-in", "namespace-selector=example.com/tls=yes"),
		sourceWith("both", "namespaces=test[0-9]{1,2}", "namespace-selector=example.com/tls"),
	)
	g.AwaitCopiesIn("test", "all", "exact")
	g.AwaitCopiesIn("test1", "all")
	g.AwaitCopiesIn("my-test", "all")
	g.AwaitCopiesIn("kube-system", "reserved")
	g.AwaitCopiesIn("vault", "reserved")

	for _, name := range []string{"ops-eu", "default", "tenant-acme", "test1", "my-test"} {
		g.AwaitPresent(harness.Namespace(name))
		g.Label(harness.Namespace(name), "example.com/tls=yes")
	}
	g.Create(harness.Labelled(harness.Namespace("test22"), "example.com/tls=yes"))
	g.AwaitCopiesIn("test1", "all", "opt-in", "both")
	g.AwaitCopiesIn("my-test", "all", "opt-in")
	g.AwaitCopiesIn("test22", "all", "opt-in", "both")

	g.Label(harness.Namespace("test1"), "example.com/tls-")
	g.AwaitCopiesIn("test1", "all")
	g.Annotate(exact, v1alpha1.AnnotationNamespaces+"=test1")
	g.AwaitCopiesIn("test", "all")
	g.AwaitCopiesIn("test1", "all", "exact")

	// An adopted namespace is no longer plain, so it loses the copies for plain namespaces and gets those for tenants.
	g.Label(harness.Namespace("test"), v1alpha1.LabelTenant+"=tester")
	g.Create(harness.TenantWith("tester", v1alpha1.TenantSpec{Namespace: "test"}))
	g.AwaitCopiesIn("test", "tenants-only")

	g.AwaitCopies("acme", "tenants-only")
	g.AwaitQuiet()
	g.AssertUnchanged(everywhere)
	for _, closed := range []string{harness.GardenNamespace, "default", "kube-public", "ops-eu"} {
		g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: closed})
	}
	for _, write := range g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "namespaces"}) {
		if write.Name != "tenant-acme" && write.Name != "test" {
			t.Errorf("a plain namespace was written: %s", write)
		}
	}
}

func TestAudienceCanBeRequiredAndMetadataSkipped(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Annotated(harness.Labelled(harness.Source("registry"), "example.com/app=base", "team=ops"), "tracking=base")
	copied := harness.CopyOf(source, "acme")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")
	g.Get(copied)

	g.Restart("--require-audience", "--skip-metadata=example.com/*, tracking")
	g.Create(harness.Tenant("late"))
	harness.AssertContains(t, g.AwaitEvent("registry", v1alpha1.ReasonInvalidSource).Message, "no audience", v1alpha1.AnnotationTenants)
	g.AwaitReady("late")
	g.AwaitCopies("late")
	g.AssertUnchanged(copied)

	g.Annotate(source, v1alpha1.AnnotationTenants+"=*")
	g.AwaitCopies("late", "registry")
	g.AwaitObject(copied, "to lose only the skipped keys", func() bool {
		return copied.Labels["example.com/app"] == "" && copied.Annotations["tracking"] == "" && copied.Labels["team"] == "ops"
	})
}

func TestPatternMakesNoNewCopyInAPlatformsNamespace(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	theirs := []string{"openshift-etcd", "gke-managed-system", "cattle-system", "p-x7k2q"}
	for _, name := range append(theirs, "user-store") {
		g.Create(harness.Namespace(name))
	}
	db := harness.Annotated(harness.Source("db", "k=1"), v1alpha1.AnnotationNamespaces+"=*, cattle-system")
	g.Create(db)
	if wanted := g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered).Status.Wanted; wanted != 2 {
		t.Fatalf("want copies in user-store and cattle-system alone, got %d", wanted)
	}
	harness.AssertContains(t, g.Allotment("explain", "secret/db", "namespace/openshift-etcd").Stdout, "the platform's own", "literal name")

	t.Log("A copy that is there, as after an upgrade, stays current.")
	g.Edit(db, func() { db.Annotations[v1alpha1.AnnotationNamespaces], db.Data["k"] = "*", []byte("2") })
	g.AwaitData("cattle-system", "db", "k=2")
	g.AwaitCopiesIn("openshift-etcd")
}
