package estate

import (
	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func widget(namespace string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "spec": map[string]any{"size": int64(1)}}}
	object.SetName("base")
	return harness.In(namespace, harness.WithRole(object, "widget"))
}

// BuildIntegrations adds a tenant in the member, a leased credential from Vault and a copy of a custom kind.
func (w *Environment) BuildIntegrations() {
	w.T.Helper()
	forAbroad := v1alpha1.LabelTenant + "=abroad"
	db := w.VaultSecret("db", LongLeasePath)
	db.Spec.Template = v1alpha1.VaultTemplate{
		Labels: map[string]string{v1alpha1.LabelRole: "db", "engine": "postgres"}, Annotations: map[string]string{v1alpha1.AnnotationTenants: forAbroad},
	}
	w.Create(
		harness.MemberCluster("eu", KubeconfigName),
		harness.TenantWith("abroad", v1alpha1.TenantSpec{
			MemberSelector: &metav1.LabelSelector{}, Roles: v1alpha1.Roles{"registry", "db", "widget"},
			Access: harness.GroupAccess("view", "auditors"),
		}),
		harness.Annotated(widget(harness.GardenNamespace), v1alpha1.AnnotationTenants+"="+forAbroad),
		harness.Secret(harness.GardenNamespace, "vault-token", "token=stand-in"), db,
	)
	w.Member.AwaitData("tenant-abroad", "db", "username=user-1")

	// Fill in a field of the copy, as the Widget's own controller would.
	copied := widget("tenant-abroad")
	w.AwaitPresent(copied)
	w.AwaitTrue("the address to be left alone", func() bool {
		w.Must(w.Client.Patch(w.Context(), copied, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"address":"assigned"}}`))))
		return copied.GetAnnotations()[v1alpha1.AnnotationFilledIn] != ""
	})
	w.AwaitReady("abroad")
	w.AwaitQuiet()
}

// AssertIntegrationsManaged is AssertManaged for the objects of BuildIntegrations. Call AssertManaged first, since this function
// expects its rotation of the registry Secret.
func (w *Environment) AssertIntegrationsManaged() {
	w.T.Helper()
	w.Member.AwaitData("tenant-abroad", "registry", "token=second", "ca=public")

	base, copied := widget(harness.GardenNamespace), widget("tenant-abroad")
	w.Edit(base, func() { base.Object["spec"] = map[string]any{"size": int64(2)} })
	w.AwaitObject(copied, "to have the new size and its own address", func() bool {
		return cmp.Equal(copied.Object["spec"], map[string]any{"size": int64(2), "address": "assigned"})
	})

	db, secret := w.VaultSecret("db", LongLeasePath), harness.Secret(harness.GardenNamespace, "db")
	w.Edit(db, func() { delete(db.Spec.Template.Labels, "engine") })
	w.AwaitObject(secret, "to lose the template's label", func() bool { return secret.Labels["engine"] == "" })
	if issued := w.Vault.Count("issue", ""); issued > 0 {
		w.T.Errorf("%d credentials were issued, although the stored lease is good", issued)
	}
	w.Delete(db)
	w.AwaitTrue("the stored lease to be revoked", func() bool { return w.Vault.Count("revoke", LongLeasePath+"/1") > 0 })

	w.Delete(harness.Tenant("abroad"))
	home := harness.Namespace("tenant-abroad")
	w.AwaitTrue("the namespace in the member to be deleted", func() bool { return !w.Member.Exists(home) || home.DeletionTimestamp != nil })
}
