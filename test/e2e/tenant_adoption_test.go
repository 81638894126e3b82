package e2e

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func namespaceLabelledFor(tenant, name string) *corev1.Namespace {
	return harness.Labelled(harness.Namespace(name), v1alpha1.LabelTenant+"="+tenant)
}

func TestNamespacesThatAreNotTheTenantsAreLeftAlone(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	landlord := harness.Namespace("landlord")
	g.Create(landlord)
	controlled := namespaceLabelledFor("controlled", "tenant-controlled")
	controlled.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(landlord, corev1.SchemeGroupVersion.WithKind("Namespace"))}
	theirs := []client.Object{
		harness.Namespace("tenant-unlabelled"),
		namespaceLabelledFor("nobody", "tenant-mislabelled"),
		namespaceLabelledFor("fine", "second-home"),
		controlled,
	}
	g.Create(theirs...)
	g.Create(harness.Source("registry"), harness.Tenant("fine"))
	g.AwaitCopies("fine", "registry")

	for _, name := range []string{"unlabelled", "mislabelled", "controlled"} {
		g.Create(harness.Tenant(name))
		harness.AssertContains(t, g.AwaitReason(name, v1alpha1.ReasonNamespaceConflict), "tenant-"+name)
		g.AwaitEvent(name, v1alpha1.ReasonNamespaceConflict)
		g.Delete(harness.Tenant(name))
		g.AwaitGone(harness.Tenant(name))
	}
	g.AwaitQuiet()
	g.AssertUnchanged(theirs...)
	for _, namespace := range theirs {
		g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: namespace.GetName()})
	}
}

func TestLabelledNamespaceIsAdoptedAndRetainedUnlessToldOtherwise(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	acme, theirs := harness.TenantWith("acme", v1alpha1.TenantSpec{Namespace: "legacy"}), harness.Secret("legacy", "theirs", "key=1")
	g.Create(harness.Namespace("legacy"), theirs, harness.Source("registry"), acme)
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonNamespaceConflict), v1alpha1.LabelTenant+"=acme")

	g.Label(harness.Namespace("legacy"), v1alpha1.LabelTenant+"=acme")
	g.AwaitReady("acme")
	g.AwaitCopiesIn("legacy", "registry")
	assertNamespaceUnowned(g, "legacy")

	g.Edit(acme, func() { acme.Spec.DeletionPolicy = v1alpha1.DeletionPolicyDelete })
	awaitOwnedBy(g, "legacy", acme)
	g.AssertUnchanged(theirs)
}

func TestTwoTenantsCannotShareANamespace(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	first := harness.Tenant("zebra")
	g.Create(first)
	g.AwaitReady("zebra")
	namespace := awaitOwnedBy(g, "tenant-zebra", first)

	g.Create(harness.TenantWith("aardvark", v1alpha1.TenantSpec{Namespace: "tenant-zebra"}))
	harness.AssertContains(t, g.AwaitReason("aardvark", v1alpha1.ReasonNamespaceConflict), "zebra")
	g.Restart()
	g.AwaitQuiet()
	g.AwaitReady("zebra")
	g.AssertUnchanged(namespace)
}

func TestTenantThatCanNeverBeReadySaysWhyAndCanBeDeleted(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--exclude-namespaces=monitoring")
	g.Create(harness.Source("registry"), harness.Namespace("monitoring"))
	var tenants, reserved []client.Object
	for _, name := range []string{harness.GardenNamespace, "default", "kube-system", "monitoring"} {
		namespace := harness.Namespace(name)
		g.Label(namespace, v1alpha1.LabelTenant+"="+name)
		reserved = append(reserved, namespace)
		tenants = append(tenants, harness.TenantWith(name, v1alpha1.TenantSpec{Namespace: name, DeletionPolicy: v1alpha1.DeletionPolicyDelete}))
	}
	tenants = append(tenants,
		harness.TenantWith("not-yet", v1alpha1.TenantSpec{Namespace: "kube-not-yet"}),
		harness.Tenant(strings.Repeat("n", 60)),
		harness.TenantWith("bad-label", v1alpha1.TenantSpec{
			NamespaceMetadata: v1alpha1.NamespaceMetadata{Labels: map[string]string{"team": "two words"}},
		}),
	)
	g.Create(tenants...)
	for _, tenant := range tenants {
		g.AwaitReason(tenant.GetName(), v1alpha1.ReasonNamespaceInvalid)
	}
	g.Delete(tenants...)
	g.AwaitGone(tenants...)
	g.AssertUnchanged(reserved...)
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "namespaces"})
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets"})
}

func TestRestoreUnderARunningControllerLosesNothing(t *testing.T) {
	t.Parallel()
	acme, source := harness.Tenant("acme"), harness.Source("registry")
	namespace, copied := harness.Namespace("tenant-acme"), harness.CopyOf(source, "acme")
	backedUp := t.Run("backup", func(t *testing.T) {
		g := harness.NewGarden(t)
		g.Create(acme, source)
		g.AwaitPresent(copied, namespace)
	})
	if !backedUp {
		return
	}
	for _, object := range []client.Object{acme, source, namespace, copied} {
		object.SetUID("")
		object.SetResourceVersion("")
		object.SetOwnerReferences(nil)
	}

	// The source is restored last, so for a while the copy looks like one whose source was deleted.
	g := harness.NewGarden(t, briefPruneDelay)
	g.Create(namespace, copied, acme)
	restored := awaitOwnedBy(g, "tenant-acme", acme)
	g.AwaitQuiet()
	g.AssertUnchanged(copied)
	g.Create(source)
	g.Rotate(source)
	g.AwaitCurrent(source, "acme")
	g.AwaitReady("acme")
	if restored.UID != namespace.UID {
		t.Error("the namespace was replaced")
	}
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets"})
}

func TestNamespaceThatHasOutlivedATenantCountsAsAdopted(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	retained, orphaned := harness.RetainedTenant("retained"), harness.Tenant("orphaned")
	g.Create(retained, orphaned)
	g.AwaitReady("retained", "orphaned")
	g.Delete(retained)
	g.Must(g.Client.Delete(g.Context(), orphaned, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	g.Allowing(harness.GarbageCollection).AwaitGone(retained, orphaned)
	g.Create(harness.Tenant("retained"), harness.Tenant("orphaned"))
	g.AwaitReady("retained", "orphaned")
	g.AwaitQuiet()
	g.AssertNamespacesStay("retained", "orphaned")
}
