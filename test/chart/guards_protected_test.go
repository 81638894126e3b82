package chart

import (
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// tryToLoseProduction tries every way to delete a protected Tenant. It acts as an administrator, since this guard exempts nobody.
func (in installation) tryToLoseProduction() {
	in.T.Helper()
	const refusal = "set protected: false"
	controller := in.startPod()
	// kubectl prunes only what it has applied.
	shop := harness.Annotated(harness.Labelled(harness.Child("shop", "production"), "from=git"), corev1.LastAppliedConfigAnnotation+"={}")
	in.Create(harness.Protected(harness.Tenant("production")), shop, harness.Child("till", "production"))
	in.AwaitProtection(true, "production", "shop", "till")

	admin := in.As(clusterAdmin)
	// The API server takes a moment to compile a new policy.
	in.AwaitTrue("the guard", func() bool {
		return strings.Contains(admin.Kubectl("delete", "tenant", "shop", "--dry-run=server").Stderr, refusal)
	})
	for _, cascade := range []string{"background", "foreground", "orphan"} {
		admin.Kubectl("delete", "tenant", "shop", "--cascade="+cascade).Fails("Tenant shop is protected", refusal)
	}
	admin.Kubectl("delete", "tenant", "production").Fails(refusal)
	admin.Kubectl("delete", "namespace", "tenant-shop").Fails(refusal, "Tenant shop")
	assertRefused(in.T, admin.Client.DeleteAllOf(in.Context(), &v1alpha1.Tenant{}, client.MatchingLabels{"from": "git"}), refusal)
	admin.KubectlWithInput("{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: other, labels: {from: git}}}",
		"apply", "--filename=-", "--prune", "--selector=from=git", "--prune-allowlist=allotment.dev/v1alpha1/Tenant").Fails(refusal)
	admin.Allotment("delete", "production", "--cascade", "--yes").Fails("protected: false")
	in.Create(harness.ClusterRoleBinding("namespace-editor", "system:controller:namespace-controller"))
	editor := in.As("namespace-editor")
	in.AwaitTrue("the binding", func() bool { return editor.May("delete", "", "namespaces", "") })
	unlabelled := harness.Namespace("tenant-shop")
	in.Get(unlabelled)
	assertRefused(in.T, editor.Client.Status().Update(in.Context(), harness.Labelled(unlabelled, v1alpha1.LabelProtected+"-")), v1alpha1.LabelProtected)

	in.T.Log("Lifting protection counts once the controller has seen it, and asking for it counts at once.")
	controller.Stop()
	in.Edit(shop, func() { shop.Spec.Protected = new(false) })
	admin.Kubectl("delete", "tenant", "shop").Fails("wait until Allotment has seen protected: false")
	in.Create(harness.Protected(harness.Tenant("unseen")))
	admin.Kubectl("delete", "tenant", "unseen").Fails(refusal)
	controller = in.startPod()
	in.AwaitProtection(false, "shop")
	admin.Delete(shop)
	in.AwaitGone(harness.Namespace("tenant-shop"))
	controller.Stop()
}

// deleteTenantCRD deletes the protected Tenants by deleting their CRD, which no admission policy on Tenants can refuse. Their
// namespaces must stay.
func (in installation) deleteTenantCRD() {
	in.T.Helper()
	admin := in.As(clusterAdmin)
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "tenants.allotment.dev"}}
	in.Annotate(crd, v1alpha1.AnnotationAllowDelete+"=true")
	admin.Delete(crd)
	in.AwaitGone(crd)
	in.AssertNamespacesStay("production", "till")

	refused := admin.Kubectl("delete", "namespace", "tenant-till")
	remedy := regexp.MustCompile("`kubectl (.*)`").FindStringSubmatch(refused.Stderr)
	if remedy == nil {
		in.T.Fatalf("the refusal has no remedy: %s", refused.Stderr)
	}
	admin.Kubectl(strings.Fields(remedy[1])...).OK()
	admin.Delete(harness.Namespace("tenant-till"))

	in.helm("uninstall", release).OK()
	in.AssertNamespacesStay("production")
}

func TestGuardOnProtectedTenants(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	in.Create(harness.ClusterRoleBinding(clusterAdmin, "cluster-admin"))
	in.tryToLoseProduction()
	in.deleteTenantCRD()
}
