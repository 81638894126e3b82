package e2e

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func typedSource(name string, kind corev1.SecretType, data ...string) *corev1.Secret {
	source := harness.Source(name, data...)
	source.Type = kind
	return source
}

func TestRevokedCopyThatAFinalizerKeepsIsEmptied(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	value := harness.Value()
	db, sealed := harness.Source("db"), harness.Source("sealed")
	sealed.Immutable = new(true)
	sources := []*corev1.Secret{
		db, typedSource("tls", corev1.SecretTypeTLS, "tls.crt="+value, "tls.key="+value),
		typedSource("pull", corev1.SecretTypeDockerConfigJson, `.dockerconfigjson={"auths": {"r": {"password": "`+value+`"}}}`),
		typedSource("old-pull", corev1.SecretTypeDockercfg, `.dockercfg={"r": {"password": "`+value+`"}}`),
		typedSource("ssh", corev1.SecretTypeSSHAuth, "ssh-privatekey="+value),
		typedSource("basic", corev1.SecretTypeBasicAuth, "password="+value),
	}
	shop := harness.TenantWith("shop", v1alpha1.TenantSpec{Access: harness.GroupAccess("view", "web")})
	g.Create(shop, harness.Tenant("blog"), sealed, harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "settings", "a=b"), "settings"))
	settings := harness.ConfigMap("tenant-shop", "settings")
	access := harness.AccessBinding("shop", "shop", "view")
	kept := []client.Object{settings, access, harness.CopyOf(sealed, "shop")}
	for _, source := range sources {
		g.Create(source)
		kept = append(kept, harness.CopyOf(source, "shop"))
	}
	g.AddFinalizer(kept...)

	g.Edit(shop, func() { shop.Spec.Roles, shop.Spec.Access = []string{}, nil })
	for _, source := range sources {
		g.AwaitEmptied(harness.CopyOf(source, "shop"))
	}
	g.AwaitObject(settings, "to be emptied", func() bool { return len(settings.Data) == 0 })
	g.AwaitObject(access, "to bind nobody", func() bool { return len(access.Subjects) == 0 })

	t.Log("An emptied copy holds nothing up. One that cannot be emptied is a failure, and is not on record as revoked.")
	g.Rotate(db)
	g.Allotment("wait", "secret/db", "--unused").OK()
	harness.AssertContains(t, g.AwaitReason("shop", v1alpha1.ReasonCopyFailed), `"sealed"`, "still readable", harness.Finalizer)
	g.AwaitDelivery(harness.GardenNamespace, "secret.sealed", v1alpha1.ReasonCopyFailed)
	g.Allotment("wait", "secret/sealed", "--timeout=0").Fails("still readable")
	revoked := auditLines(g.Controller.Log(), "Revoked")
	unexpected := func(l auditLine) bool { return l.Source == "garden/sealed" || l.Reason != "RoleRefused" }
	if len(revoked) != len(sources)+1 || slices.ContainsFunc(revoked, unexpected) {
		t.Errorf("the record has %+v", revoked)
	}
	if granted := auditLines(g.Controller.Log(), "Granted"); slices.ContainsFunc(granted, func(l auditLine) bool { return !l.ByController }) {
		t.Errorf("the record has a false grant: %+v", granted)
	}

	g.Edit(shop, func() { harness.Unsetting(shop, "roles").Spec.Roles = nil })
	g.AwaitCurrent(db, "shop")
}

func TestCopyInANamespaceThatIsBeingDeletedIsEmptiedOnlyOnceItIsRevoked(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db, cloud, shop := harness.Source("db"), harness.Source("cloud"), harness.Tenant("shop")
	g.Create(db, cloud, shop)
	forCleanUp := harness.CopyOf(cloud, "shop")
	g.AddFinalizer(harness.CopyOf(db, "shop"), forCleanUp)
	g.Delete(harness.Namespace("tenant-shop"))
	g.Allow(harness.GarbageCollection)
	g.AwaitObject(forCleanUp, "to be deleted", func() bool { return forCleanUp.DeletionTimestamp != nil })

	g.Edit(shop, func() { shop.Spec.Roles = []string{cloud.Labels[v1alpha1.LabelRole]} })
	g.AwaitEmptied(harness.CopyOf(db, "shop"))
	g.AssertUnchanged(forCleanUp)

	g.Delete(shop)
	g.AwaitEmptied(forCleanUp)
}
