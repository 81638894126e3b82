// Package estate fills a cluster with every sort of object on which Allotment stores marks: its labels, annotations, owner
// references and records. It then checks that a later controller manages those objects correctly. The tests of restores and of
// upgrades share it.
//
// The Build functions made the stored sets in test/restore/testdata, and the Assert functions run against those sets. So you may
// add to a Build function, but must not change or rename any object that it makes.
package estate

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// Tenants are the names of the Tenants that Build makes.
var Tenants = []string{"acme", "payments", "payments--api", "legacy", "archive"}

// Source returns a source with the data that the estate's sources have before any rotation.
func Source(name string, annotations ...string) *corev1.Secret {
	return harness.Annotated(harness.Source(name, "token=first", "ca=public"), annotations...)
}

func subtenant() *v1alpha1.Subtenant {
	return harness.Subtenant("payments", "api")
}

// Build makes namespaces, Tenants and copies of all sorts, and waits until the controller has put its marks on them.
func Build(g *harness.Garden) {
	g.T.Helper()
	released, frozen := Source("released", v1alpha1.AnnotationDeletionPolicy+"=Retain"), Source("frozen")
	g.Create(
		harness.Namespace("plain"),
		harness.Labelled(harness.Namespace("old-home"), v1alpha1.LabelTenant+"=legacy"),
		harness.TenantWith("acme", v1alpha1.TenantSpec{
			NamespaceMetadata: v1alpha1.NamespaceMetadata{Labels: map[string]string{"company": "acme"}, Annotations: map[string]string{"contact": "ops"}},
			Access:            harness.GroupAccess("view", "auditors"),
		}),
		harness.TenantWith("payments", v1alpha1.TenantSpec{Parent: "acme", MaxSubtenants: 1}),
		harness.TenantWith("legacy", v1alpha1.TenantSpec{Namespace: "old-home", Roles: v1alpha1.Roles{"registry"}}),
		harness.TenantWith("archive", v1alpha1.TenantSpec{DeletionPolicy: v1alpha1.DeletionPolicyRetain, Roles: v1alpha1.Roles{}}),
		harness.Labelled(Source("registry", "note=passed-on", v1alpha1.AnnotationTenants+"=*", v1alpha1.AnnotationNamespaces+"=plain",
			v1alpha1.AnnotationImagePullSecretFor+"=builder"), "colour=green"),
		Source("tls", v1alpha1.AnnotationTenants+".ca=*", v1alpha1.AnnotationKeys+".ca=ca", v1alpha1.AnnotationRename+".ca=ca"),
		Source("kept", v1alpha1.AnnotationDeletionPolicy+"=Retain"),
		harness.Annotated(harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "policy", "rule=strict"), "policy"), v1alpha1.AnnotationRequired+"=true"),
		harness.WithRole(harness.ServiceAccount(harness.GardenNamespace, "runner", "registry"), "runner"),
		released, frozen,
	)
	g.AwaitReady("acme", "payments", "legacy", "archive")
	g.Create(subtenant(), harness.In("tenant-acme", Source("team")), harness.ServiceAccount("tenant-acme", "builder"), harness.Secret("tenant-acme", "foreign", "token=theirs"))
	g.AwaitCopies("payments--api", "ca", "frozen", "kept", "registry", "released", "team")

	g.Withdraw(released)
	g.Edit(frozen, func() {
		harness.Annotated(frozen, v1alpha1.AnnotationPaused+"=true").Data["token"] = []byte("second")
	})
	g.AwaitCopies("payments--api", "ca", "frozen", "kept", "registry", "team")
	g.AwaitDelivery(harness.GardenNamespace, "secret.frozen", v1alpha1.ReasonPaused)
	g.AwaitReady(Tenants...)
	g.AwaitQuiet()
}

// AssertManaged changes the objects that Build made, and checks the controller's reaction. Each right reaction depends on a mark
// that an earlier controller stored.
func AssertManaged(g *harness.Garden) {
	g.T.Helper()
	g.AwaitData("tenant-payments", "frozen", "token=first", "ca=public")
	for name, owned := range map[string]bool{"tenant-acme": true, "tenant-payments--api": true, "old-home": false, "tenant-archive": false} {
		ns := harness.Namespace(name)
		g.AwaitObject(ns, "to be owned only under Delete", func() bool { return (metav1.GetControllerOf(ns) != nil) == owned })
	}

	registry := Source("registry")
	g.Edit(registry, func() {
		harness.Annotated(harness.Labelled(registry, "colour-"), "note-", v1alpha1.AnnotationImagePullSecretFor+"-")
		harness.Unsetting(registry, "image-pull-secret-for").Data["token"] = []byte("second")
	})
	for _, namespace := range []string{"plain", "old-home", "tenant-payments--api"} {
		copied := g.AwaitData(namespace, "registry", "token=second", "ca=public")
		if copied.Labels["colour"]+copied.Annotations["note"] != "" {
			g.T.Errorf("the copy in %s keeps metadata that its source has dropped: %v %v", namespace, copied.Labels, copied.Annotations)
		}
	}
	builder := harness.ServiceAccount("tenant-acme", "builder")
	g.AwaitObject(builder, "to lose its pull secret", func() bool { return len(builder.ImagePullSecrets) == 0 })

	g.Label(Source("released"), v1alpha1.LabelRole+"=released")
	g.Delete(Source("kept"), Source("tls"), harness.In("tenant-acme", Source("team")))
	g.AwaitCopies("payments", "frozen", "registry", "released")
	g.AwaitData("tenant-payments", "kept", "token=first", "ca=public")

	acme, home := harness.Tenant("acme"), harness.Namespace("tenant-payments")
	g.Edit(acme, func() { harness.Unsetting(acme, "namespaceMetadata").Spec = v1alpha1.TenantSpec{} })
	g.AwaitObject(home, "to lose what acme passed down", func() bool { return home.Labels["company"]+home.Annotations["contact"] == "" })
	g.Await("acme's RoleBindings to go", func() error { return noRoleBindings(g, home.Name) })

	g.Delete(subtenant())
	g.AwaitGone(harness.Tenant("payments--api"))
}

func noRoleBindings(g *harness.Garden, namespace string) error {
	var bindings rbacv1.RoleBindingList
	g.List(&bindings, client.InNamespace(namespace))
	if len(bindings.Items) > 0 {
		return fmt.Errorf("%s is still there", bindings.Items[0].Name)
	}
	return nil
}
