package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestPullSecretIsListedWhileItsCopyExistsAndOthersEntriesStay(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay, "--kinds=secrets,serviceaccounts")
	const home = "tenant-acme"
	g.Create(harness.Tenant("acme"), harness.Namespace("taken"))
	g.AwaitReady("acme")
	byHand, unnamed, beside := harness.ServiceAccount(home, "by-hand", "registry"), harness.ServiceAccount(home, "unnamed"), harness.ServiceAccount("taken", "builder")
	source := sourceWith("pull", "tenants=*", "namespaces=taken", "rename=registry", "image-pull-secret-for=builder, by-hand, later, shared")
	g.Create(harness.ServiceAccount(home, "builder", "theirs"), byHand, unnamed, beside, harness.Secret("taken", "registry"), source)
	awaitPullSecrets(g, home, "builder", "theirs", "registry")

	later, shared := harness.ServiceAccount(home, "later"), harness.WithRole(harness.ServiceAccount(harness.GardenNamespace, "shared", "mirror"), "accounts")
	g.Create(later, shared)
	awaitPullSecrets(g, home, "later", "registry")
	awaitPullSecrets(g, home, "shared", "mirror", "registry")
	g.Edit(later, func() { later.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "theirs"}} })
	awaitPullSecrets(g, home, "later", "theirs", "registry")
	g.Edit(shared, func() { shared.ImagePullSecrets = nil })
	awaitPullSecrets(g, home, "shared", "registry")

	g.Annotate(source, v1alpha1.AnnotationImagePullSecretFor+"=builder, by-hand")
	awaitPullSecrets(g, home, "later", "theirs")
	awaitPullSecrets(g, home, "shared")

	g.Stop()
	g.Delete(source)
	g.Start(briefPruneDelay)
	if builder := awaitPullSecrets(g, home, "builder", "theirs"); len(builder.Annotations) > 0 {
		t.Errorf("the ServiceAccount is left with %v", builder.Annotations)
	}
	g.AwaitQuiet()
	g.AssertUnchanged(byHand, unnamed, beside, shared)
}

func TestForeignSecretThatReplacesACopyIsTakenOutOfImagePullSecrets(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := sourceWith("registry", "tenants=*", "image-pull-secret-for=builder")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitReady("acme")
	g.Create(harness.ServiceAccount("tenant-acme", "builder", "theirs"))
	awaitPullSecrets(g, "tenant-acme", "builder", "theirs", "registry")

	repair, foreign := g.Proxy.Stall(harness.Match{Verb: "create", Resource: "secrets"}), harness.Secret("tenant-acme", "registry")
	g.Delete(harness.CopyOf(source, "acme"))
	g.Create(foreign)
	repair.Lift()
	g.AwaitReason("acme", v1alpha1.ReasonCopyConflict)
	awaitPullSecrets(g, "tenant-acme", "builder", "theirs")

	g.Delete(foreign)
	awaitPullSecrets(g, "tenant-acme", "builder", "theirs", "registry")
}
