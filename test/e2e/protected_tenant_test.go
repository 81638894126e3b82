package e2e

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func tenantFile(names ...string) (file string) {
	for _, name := range names {
		spec := "{parent: production}"
		switch name {
		case "production":
			spec = "{protected: true}"
		case "sandbox":
			spec = "{parent: production, protected: false}"
		}
		file += fmt.Sprintf("---\n{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: %s, labels: {from: git}}, spec: %s}\n", name, spec)
	}
	return file
}

// These clusters have no guards, so every deletion goes through. test/chart tries the same deletions with the guards.
func TestTenantThatIsDroppedFromItsFileLosesNothing(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	prune := func(names ...string) {
		g.KubectlWithInput(tenantFile(names...), "apply", "--filename=-", "--prune", "--selector=from=git", "--prune-allowlist=allotment.dev/v1alpha1/Tenant").OK()
	}
	source, data := harness.Source("registry"), harness.ConfigMap("tenant-shop", "orders", "count=42")
	g.Create(source)
	prune("production", "shop", "till", "sandbox")
	g.AwaitProtection(true, "production", "shop", "till")
	g.AwaitProtection(false, "sandbox")
	g.AwaitCurrent(source, "shop")
	g.Create(data)
	for _, write := range g.Proxy.Requests(harness.Match{Verb: "create", Resource: "namespaces"}) {
		if ns := write.Object().(*corev1.Namespace); ns.Name != "tenant-sandbox" && len(ns.OwnerReferences) > 0 {
			t.Errorf("namespace %s was made with an owner", ns.Name)
		}
	}

	t.Log("Two Tenants are dropped. The one that opted out shows that the garbage collector has had its turn.")
	prune("production", "till")
	g.AwaitGone(harness.Tenant("shop"), harness.Namespace("tenant-sandbox"))
	g.AssertNamespacesStay("shop")
	g.AssertUnchanged(data)
	prune("production", "shop", "till")
	g.AwaitReady("shop")
	g.AssertUnchanged(data)

	t.Log("Neither a mistyped parent nor a deleted one lifts protection, not even across a restart.")
	till := harness.Tenant("till")
	g.Edit(till, func() { till.Spec.Parent = "prodution" })
	g.Delete(harness.Tenant("production"))
	g.Restart()
	for _, name := range []string{"shop", "till"} {
		g.AwaitReason(name, v1alpha1.ReasonParentNotFound)
	}
	g.Label(harness.Namespace("tenant-shop"), v1alpha1.LabelProtected+"-")
	g.AwaitProtection(true, "shop", "till")
	g.AssertNamespacesStay("production")

	t.Log("protected: false lifts it, and the namespace then goes with its Tenant.")
	g.Edit(till, func() { till.Spec.Protected = new(false) })
	g.AwaitProtection(false, "till")
	g.Delete(till)
	g.AwaitGone(harness.Namespace("tenant-till"))
	g.AssertUnchanged(data)
}

func TestPreviewsGoWithTheirSubtenantWhateverKeepsTheTeamsNamespace(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	spec := v1alpha1.TenantSpec{MaxSubtenants: 2}
	explicit := harness.TenantWith("explicit", v1alpha1.TenantSpec{DeletionPolicy: v1alpha1.DeletionPolicyDelete})
	g.Create(harness.Protected(harness.TenantWith("guarded", spec)), harness.TenantWith("plain", spec), explicit)
	g.AwaitReady("guarded", "plain", "explicit")
	g.Restart("--default-deletion-policy=Retain")
	var previews []client.Object
	for _, team := range []string{"guarded", "plain"} {
		for _, name := range []string{"goes", "stays"} {
			sub := harness.Subtenant(team, name)
			g.Create(sub)
			g.AwaitProtection(false, team+"--"+name)
			if name == "goes" {
				g.Delete(sub)
				previews = append(previews, harness.Namespace(harness.NamespaceOf(team+"--"+name)))
			}
		}
		tenant := harness.Tenant(team)
		g.AwaitObject(tenant, "to own nothing", func() bool { return tenant.Status.DeletionPolicy == v1alpha1.DeletionPolicyRetain })
	}
	g.Kubectl("patch", "tenant", "guarded--stays", "--type=merge", `--patch={"spec":{"protected":true}}`).Fails("a self-made Tenant cannot be protected")
	g.AwaitGone(previews...)

	g.Delete(harness.Tenant("guarded"), harness.Tenant("plain"), explicit)
	g.AwaitGone(harness.Namespace("tenant-explicit"))
	g.AssertNamespacesStay("guarded", "plain")
	g.AwaitReason("guarded--stays", v1alpha1.ReasonParentNotFound)
	g.AwaitReason("plain--stays", v1alpha1.ReasonParentNotFound)
	g.Allotment("run", "--default-deletion-policy=Keep").Fails(`--default-deletion-policy "Keep" is neither Delete nor Retain`)
}

func TestRestoredTenantsFindTheirNamespacesAndTheirProtection(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--namespace-prefix=new-")
	restored := func(name, tenant string, labels ...string) *corev1.Namespace {
		return harness.Annotated(harness.Labelled(harness.Namespace(name), append(labels, v1alpha1.LabelTenant+"="+tenant)...),
			v1alpha1.AnnotationCreated+"=true", v1alpha1.AnnotationTenantUID+"=from-the-old-cluster")
	}
	g.Create(restored("tenant-shop", "shop", v1alpha1.LabelProtected+"=true"), restored("tenant-twice", "twice"), restored("older-twice", "twice"))
	// The Delivery of this source shows that the controller has seen the namespaces.
	g.Create(harness.Source("registry"))
	g.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonDelivered)

	t.Log("A child that is back before its parent keeps the protection that its namespace shows.")
	g.Create(harness.Child("shop", "production"), harness.Tenant("twice"))
	g.AwaitReason("shop", v1alpha1.ReasonParentNotFound)
	g.AwaitProtection(true, "shop")
	harness.AssertContains(t, g.AwaitReason("twice", v1alpha1.ReasonNamespaceConflict), "older-twice, tenant-twice", "remove the label")

	g.Create(harness.Protected(harness.Tenant("production")))
	g.Label(harness.Namespace("older-twice"), v1alpha1.LabelTenant+"-")
	g.AwaitCopies("shop", "registry")
	g.AwaitCopies("twice", "registry")
	g.AwaitReady("shop", "twice")
	g.AssertNamespacesStay("shop")
	if made := g.Proxy.Requests(harness.Match{Verb: "create", Resource: "namespaces"}); len(made) != 1 || !g.Exists(harness.Namespace("new-production")) {
		t.Errorf("want a new namespace for production alone:\n%s", made)
	}
}

func TestExampleForProductionIsProtected(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Kubectl("apply", "--filename=../../examples/production.yaml").OK()
	g.AwaitProtection(true, "production", "storefront")
	g.AwaitCopies("production", "db")
	g.AwaitCopies("storefront", "db")
	g.Kubectl("delete", "--filename=../../examples/production.yaml").OK()
	g.AssertNamespacesStay("production", "storefront")
	g.AwaitCopies("storefront", "db")
}

func TestProtectionEndsOnlyByFalse(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	shop := harness.Child("shop", "production")
	g.Create(harness.Protected(harness.Tenant("production")), harness.Tenant("retail"), shop)
	g.AwaitProtection(true, "shop")
	g.Edit(shop, func() { shop.Spec.Parent = "retail" })
	g.Create(harness.Child("till", "shop"))
	g.AwaitReady("shop", "till")
	g.AwaitProtection(true, "shop", "till")
	g.Edit(shop, func() { shop.Spec.Protected = new(false) })
	g.AwaitProtection(false, "shop", "till")
}
