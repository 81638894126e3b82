package restore

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const kubeconfigName = "eu-kubeconfig"

// world is a hub with its outposts: a member, a Vault and a custom kind.
type world struct {
	*harness.Garden
	member      *harness.Cluster
	memberProxy *harness.Proxy
	vault       *leaseServer
}

func newWorld(t *testing.T) *world {
	t.Helper()
	w := &world{vault: newLeaseServer(t), member: harness.NewCluster(t), Garden: harness.NewCluster(t).Garden()}
	w.memberProxy = harness.NewProxy(t, w.member.Config)
	w.InstallCRD("example.com", "Widget", "")
	w.member.InstallCRD("example.com", "Widget", "")
	kubeconfig, err := controlplane.Kubeconfig(w.memberProxy.Config)
	w.Must(err)
	w.Create(harness.Secret(harness.GardenNamespace, kubeconfigName, "kubeconfig="+string(kubeconfig)))
	return w
}

func (w *world) start() {
	w.Start(append(flags, "--kinds=secrets,configmaps,serviceaccounts,widgets.example.com")...)
}

func widget(namespace string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "spec": map[string]any{"size": int64(1)}}}
	object.SetName("base")
	return harness.In(namespace, harness.WithRole(object, "widget"))
}

func vaultSecret() *v1alpha1.VaultSecret {
	return &v1alpha1.VaultSecret{ObjectMeta: metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: "db"}}
}

// buildOutposts adds their marks to an estate. As there, add to it, but change and rename nothing.
func (w *world) buildOutposts() {
	w.T.Helper()
	forAbroad := v1alpha1.LabelTenant + "=abroad"
	db := vaultSecret()
	db.Spec = v1alpha1.VaultSecretSpec{
		Address: w.vault.URL, Path: "database/creds/app",
		Auth: v1alpha1.VaultAuth{TokenSecretRef: &v1alpha1.VaultKeyRef{Name: "vault-token"}},
		Template: v1alpha1.VaultTemplate{
			Labels: map[string]string{v1alpha1.LabelRole: "db", "engine": "postgres"}, Annotations: map[string]string{v1alpha1.AnnotationTenants: forAbroad},
		},
	}
	w.Create(
		&v1alpha1.MemberCluster{
			ObjectMeta: metav1.ObjectMeta{Name: "eu"},
			Spec:       v1alpha1.MemberClusterSpec{KubeconfigSecretRef: v1alpha1.KubeconfigSecretRef{Name: kubeconfigName}},
		},
		harness.TenantWith("abroad", v1alpha1.TenantSpec{
			MemberSelector: &metav1.LabelSelector{}, Roles: v1alpha1.Roles{"registry", "db", "widget"},
			Access: []v1alpha1.Access{{ClusterRole: "view", Subjects: []v1alpha1.Subject{{Kind: "Group", Name: "auditors"}}}},
		}),
		harness.Annotated(widget(harness.GardenNamespace), v1alpha1.AnnotationTenants+"="+forAbroad),
		harness.Secret(harness.GardenNamespace, "vault-token", "token=stand-in"), db,
	)
	w.member.AwaitData("tenant-abroad", "db", "username=user-1")

	// This plays the widget's own controller.
	copied := widget("tenant-abroad")
	w.AwaitPresent(copied)
	w.AwaitTrue("the address to be left alone", func() bool {
		w.Must(w.Client.Patch(w.Context(), copied, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"address":"assigned"}}`))))
		return copied.GetAnnotations()[v1alpha1.AnnotationFilledIn] != ""
	})
	w.AwaitReady("abroad")
	w.AwaitQuiet()
}

// assertInChargeOfOutposts follows assertInCharge, which rotates the registry Secret.
func (w *world) assertInChargeOfOutposts() {
	w.T.Helper()
	w.member.AwaitData("tenant-abroad", "registry", "token=second", "ca=public")

	base, copied := widget(harness.GardenNamespace), widget("tenant-abroad")
	w.Edit(base, func() { base.Object["spec"] = map[string]any{"size": int64(2)} })
	w.AwaitObject(copied, "to have the new size and its own address", func() bool {
		return cmp.Equal(copied.Object["spec"], map[string]any{"size": int64(2), "address": "assigned"})
	})

	db, secret := vaultSecret(), harness.Secret(harness.GardenNamespace, "db")
	w.Edit(db, func() { delete(db.Spec.Template.Labels, "engine") })
	w.AwaitObject(secret, "to lose the template's label", func() bool { return secret.Labels["engine"] == "" })
	if issued := w.vault.count("issue", ""); issued > 0 {
		w.T.Errorf("%d credentials were issued, although the stored lease is good", issued)
	}
	w.Delete(db)
	w.AwaitTrue("the stored lease to be revoked", func() bool { return w.vault.count("revoke", "database/creds/app/1") > 0 })

	w.Delete(harness.Tenant("abroad"))
	home := harness.Namespace("tenant-abroad")
	w.AwaitTrue("the namespace in the member to be deleted", func() bool { return !w.member.Exists(home) || home.DeletionTimestamp != nil })
}
