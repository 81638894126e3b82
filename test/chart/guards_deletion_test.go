package chart

import (
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// deleteInEveryWay checks that the guards let the garbage collector and the namespace controller finish every sort of deletion.
// Those act under their own identities, which lack the right to override a guard.
func (in installation) deleteInEveryWay() {
	in.T.Helper()
	cascades := []string{"background", "foreground", "orphan"}
	for _, name := range cascades {
		in.Create(harness.TenantWith(name, v1alpha1.TenantSpec{Access: adminAccess}))
	}
	in.AwaitReady(cascades...)
	orphanedCopy := harness.Secret("tenant-orphan", "registry")
	in.Get(orphanedCopy)

	admin, lead := in.As(clusterAdmin), in.As(teamLead)
	before := harness.Namespace(acmeNamespace)
	in.Get(before)
	lead.Delete(harness.Namespace(acmeNamespace))
	for _, name := range cascades {
		admin.Kubectl("delete", "tenant", name, "--cascade="+name, "--wait=false").OK()
	}

	in.AwaitGone(
		harness.Tenant("background"), harness.Tenant("foreground"), harness.Tenant("orphan"),
		harness.Namespace("tenant-background"), harness.Namespace("tenant-foreground"),
	)
	orphan := harness.Namespace("tenant-orphan")
	in.AssertUnowned(orphan)
	in.AssertUnchanged(orphanedCopy)
	again := harness.Namespace(acmeNamespace)
	in.AwaitObject(again, "to go and be made again", func() bool { return again.UID != before.UID })

	// The garbage collector takes its own finalizer off a copy.
	admin.Kubectl("delete", "secret", "registry", "--namespace=tenant-orphan", "--cascade=foreground").OK()
}

// switchToRetain checks the guard on a Tenant that was switched to Retain, but may still own its namespace. It stops the
// controller, so that the Tenant's status lags behind its spec.
func (in installation) switchToRetain(controller pod) {
	in.T.Helper()
	const refusal = "may still own it"
	retain := v1alpha1.TenantSpec{DeletionPolicy: v1alpha1.DeletionPolicyRetain}
	switched, orphaned, flipped := harness.Tenant("switched"), harness.Tenant("orphaned"), harness.TenantWith("flipped", retain)
	homeless := harness.TenantWith("homeless", v1alpha1.TenantSpec{Namespace: "plain"})
	setPolicy := func(tenant *v1alpha1.Tenant, policy v1alpha1.DeletionPolicy) {
		in.Edit(tenant, func() { tenant.Spec.DeletionPolicy = policy })
	}
	in.Create(switched, orphaned, flipped, homeless)
	setPolicy(homeless, v1alpha1.DeletionPolicyRetain)
	in.AwaitReady("switched", "orphaned", "flipped")
	in.AwaitReason("homeless", v1alpha1.ReasonNamespaceConflict)
	controller.Stop()

	// This Tenant's status says Retain, but a controller could have added the owner reference while the policy was Delete.
	setPolicy(flipped, v1alpha1.DeletionPolicyDelete)
	for _, tenant := range []*v1alpha1.Tenant{switched, orphaned, flipped} {
		setPolicy(tenant, v1alpha1.DeletionPolicyRetain)
	}
	admin := in.As(clusterAdmin)
	in.As(teamLead).Kubectl("delete", "tenant", "switched", "--cascade=orphan").Fails(`cannot delete resource "tenants"`)
	admin.Kubectl("delete", "tenant", "switched").Fails(refusal, "--cascade=orphan")
	admin.Kubectl("delete", "tenant", "switched", "--cascade=foreground").Fails(refusal)
	assertRefused(in.T, admin.Client.Delete(in.Context(), flipped), refusal)
	assertRefused(in.T, admin.Client.DeleteAllOf(in.Context(), &v1alpha1.Tenant{}, client.MatchingFields{"metadata.name": "switched"}), refusal)

	admin.Kubectl("delete", "tenant", "orphaned", "--cascade=orphan").OK()
	unseen := harness.TenantWith("unseen", retain)
	in.Create(unseen)
	admin.Delete(unseen, homeless)

	in.startPod()
	in.AwaitReady("switched", "flipped")
	admin.Delete(switched, flipped)
	for _, name := range []string{"switched", "orphaned", "flipped"} {
		namespace := harness.Namespace(harness.NamespaceOf(name))
		in.AssertUnowned(namespace)
	}
}

func (in installation) deleteCRDs() {
	in.T.Helper()
	const refusal = "allotment release --all"
	admin := in.As(clusterAdmin)
	var ours apiextensionsv1.CustomResourceDefinitionList
	in.List(&ours)
	for _, crd := range ours.Items {
		assertRefused(in.T, admin.Client.Delete(in.Context(), &crd), refusal)
	}
	assertRefused(in.T, admin.Client.DeleteAllOf(in.Context(), &apiextensionsv1.CustomResourceDefinition{}), refusal)
	in.As(teamLead).Kubectl("delete", "crd", "subtenants.allotment.dev").Fails("cannot delete resource")

	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "subtenants.allotment.dev"}}
	in.Annotate(crd, v1alpha1.AnnotationAllowDelete+"=false")
	assertRefused(in.T, admin.Client.Delete(in.Context(), crd), refusal)
	in.Annotate(crd, v1alpha1.AnnotationAllowDelete+"=True")
	admin.Delete(crd)
	in.AwaitGone(crd)

	foreign := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "subtenants.example.com"}, Spec: crd.Spec}
	foreign.Spec.Group = "example.com"
	admin.Create(foreign)
	admin.Delete(foreign)
}

func TestDeletingTheManifestAgainAndAgainSparesTheCRDs(t *testing.T) {
	t.Parallel()
	in := installation{harness.NewFreshCluster(t, controlplane.Options{})}
	manifest := template(t, "garden: {create: false}").OK()
	shop := harness.Tenant("shop")
	in.Create(harness.Namespace(systemNamespace), harness.Namespace(harness.GardenNamespace), shop)

	in.KubectlWithInput(manifest, "apply", "--server-side", "--force-conflicts", "--filename=-").OK()
	inForce := func() bool {
		return in.Kubectl("delete", "crd", "tenants.allotment.dev", "--dry-run=server").ExitCode != 0
	}
	in.AwaitTrue("the guard", inForce)

	in.KubectlWithInput(manifest, "delete", "--filename=-").Fails("allotment release")
	// The server learns of the deleted policies a moment later, and of all of them at once. So wait until one has stopped refusing.
	protected := harness.Labelled(harness.Namespace("protected"), v1alpha1.LabelProtected+"=true")
	in.Create(protected)
	in.AwaitTrue("the other guards to end", func() bool { return in.Kubectl("delete", "namespace", "protected", "--dry-run=server").ExitCode == 0 })
	in.KubectlWithInput(manifest, "delete", "--ignore-not-found", "--filename=-").Fails("allotment release")
	in.KubectlWithInput(in.Allotment("crds").OK(), "delete", "--filename=-").Fails("allotment release")
	in.AssertUnchanged(shop)
}
