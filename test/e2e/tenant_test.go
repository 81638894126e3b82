package e2e

import (
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestTenantGetsANamespaceThatGoesWithIt(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	acme := harness.Tenant("acme")
	g.Create(acme)
	g.AwaitReady("acme")

	namespace := awaitOwnedBy(g, "tenant-acme", acme)
	if namespace.Labels[v1alpha1.LabelTenant] != "acme" || namespace.Labels["acme"+v1alpha1.LabelDepthSuffix] != "0" {
		t.Errorf("the namespace has the labels %v", namespace.Labels)
	}
	g.Get(acme)
	if acme.Status.Namespace != "tenant-acme" || len(acme.Finalizers) > 0 {
		t.Errorf("the Tenant is %+v", acme)
	}
	table := strings.Join(strings.Fields(g.Kubectl("get", "tenants").OK()), " ")
	harness.AssertContains(t, table, "NAME NAMESPACE PARENT READY REASON AGE", "acme tenant-acme True Synced")
	g.AwaitQuiet()
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "events"})

	// Kubernetes collects the namespace, so the controller need not run.
	g.Stop()
	g.Delete(acme)
	g.AwaitGone(acme, namespace)
}

func TestTenantIsNotReadyBeforeItsCopiesAreInPlace(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	g.Create(harness.Source("registry"))
	g.Start()
	slow := g.Proxy.Stall(harness.Match{Verb: "create", Resource: "secrets"})

	g.Create(harness.Tenant("acme"))
	g.AwaitReason("acme", v1alpha1.ReasonProvisioning)
	slow.Lift()
	g.AwaitReady("acme")
	if got := g.CopiesIn("tenant-acme"); len(got) != 1 {
		t.Errorf("a Ready tenant has the copies %v", got)
	}
}

func TestDeletedNamespaceIsMadeAgain(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("up"), harness.Tenant("down"), harness.Source("registry"))
	g.AwaitCopies("up", "registry")
	g.AwaitCopies("down", "registry")

	up := harness.Namespace("tenant-up")
	g.Get(up)
	g.Delete(up)
	g.AwaitReason("up", v1alpha1.ReasonNamespaceTerminating)
	first := up.UID
	g.Allowing(harness.GarbageCollection).AwaitTrue("Kubernetes to remove the namespace", func() bool { return !g.Exists(up) || up.UID != first })
	g.AwaitObject(up, "to be made again", func() bool { return up.UID != first })
	g.AwaitCopies("up", "registry")
	g.AwaitReady("up")

	g.Stop()
	g.Delete(harness.Namespace("tenant-down"))
	g.AwaitGone(harness.Namespace("tenant-down"))
	g.Start()
	g.AwaitCopies("down", "registry")
}

func TestTenantMadeAgainAtOnceEndsWithANamespace(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	// The first Tenant's namespace may have to go before the second can have one.
	g.Allow(harness.GarbageCollection)
	g.Create(harness.Tenant("acme"), harness.Source("registry"))
	g.AwaitCopies("acme", "registry")

	second := harness.Tenant("acme")
	g.Delete(harness.Tenant("acme"))
	g.Create(second)
	awaitOwnedBy(g, "tenant-acme", second)
	g.AwaitCopies("acme", "registry")
	g.AwaitReady("acme")
}

func TestRetainedNamespaceOutlivesItsTenantAndIsTakenUpAgain(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	acme, source := harness.Tenant("acme"), harness.Source("registry")
	g.Create(acme, harness.Tenant("other"), source)
	g.AwaitCurrent(source, "acme")

	g.Edit(acme, func() { acme.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	g.AwaitObject(acme, "to report Retain", func() bool { return acme.Status.DeletionPolicy == v1alpha1.DeletionPolicyRetain })
	namespace, copied := assertNamespaceUnowned(g, "tenant-acme"), harness.CopyOf(source, "acme")
	g.Get(copied)

	g.Delete(acme)
	g.Rotate(source)
	g.AwaitCurrent(source, "other")
	g.AwaitQuiet()
	g.AssertUnchanged(namespace, copied)

	// The namespace now counts as adopted, so it is deleted with the new Tenant only if that has deletionPolicy: Delete.
	again := harness.Tenant("acme")
	g.Create(again)
	g.AwaitCurrent(source, "acme")
	assertNamespaceUnowned(g, "tenant-acme")
	g.Edit(again, func() { again.Spec.DeletionPolicy = v1alpha1.DeletionPolicyDelete })
	if awaitOwnedBy(g, "tenant-acme", again).UID != namespace.UID {
		t.Error("the namespace was replaced")
	}
}

func TestOrphanedNamespaceIsNotOwnedAgain(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	acme := harness.Tenant("acme")
	g.Create(acme, harness.Source("registry"))
	g.AwaitCopies("acme", "registry")
	g.AwaitReady("acme")

	// With the watch stalled, the controller sees the owner reference go while its cache still has the Tenant.
	lag := g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "tenants"})
	g.Must(g.Client.Delete(t.Context(), acme, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	g.AwaitGone(acme)
	g.AwaitQuiet()
	lag.Lift()
	g.AwaitQuiet()
	assertNamespaceUnowned(g, "tenant-acme")
	g.AwaitCopies("acme", "registry")
}

func TestTenantKeepsItsNamespaceWhenThePrefixChanges(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Source("registry")
	g.Create(harness.Tenant("old"), source)
	g.AwaitReady("old")

	g.Restart("--namespace-prefix=team-")
	g.Create(harness.Tenant("new"), harness.TenantWith("named", v1alpha1.TenantSpec{Namespace: "chosen"}))
	g.AwaitCopiesIn("team-new", "registry")
	g.AwaitCopiesIn("chosen", "registry")
	g.Rotate(source)
	g.AwaitCurrent(source, "old")
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Namespace: "team-old"})
}

func TestNamespaceMarksAreRepairedAndOthersKeysKept(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	acme := harness.TenantWith("acme", v1alpha1.TenantSpec{NamespaceMetadata: v1alpha1.NamespaceMetadata{
		Labels:      map[string]string{"team": "pay", "dropped": "soon"},
		Annotations: map[string]string{"note": "Zoë's \"team\":\nsecond line", "dropped": "soon"},
	}})
	g.Create(acme, harness.Source("registry"))
	g.AwaitReady("acme")

	namespace := harness.Namespace("tenant-acme")
	g.Edit(namespace, func() {
		harness.Labelled(namespace, v1alpha1.LabelTenant+"-", "team=other", "theirs=1")
		harness.Annotated(namespace, "theirs=1").OwnerReferences = nil
	})
	g.AwaitObject(namespace, "to be repaired", func() bool {
		return metav1.IsControlledBy(namespace, acme) && namespace.Labels[v1alpha1.LabelTenant] == "acme" && namespace.Labels["team"] == "pay"
	})

	g.Edit(acme, func() {
		delete(acme.Spec.NamespaceMetadata.Labels, "dropped")
		delete(acme.Spec.NamespaceMetadata.Annotations, "dropped")
	})
	g.AwaitObject(namespace, "to lose the dropped keys", func() bool {
		return namespace.Labels["dropped"] == "" && namespace.Annotations["dropped"] == ""
	})
	if namespace.Labels["theirs"] != "1" || namespace.Annotations["theirs"] != "1" ||
		namespace.Annotations["note"] != acme.Spec.NamespaceMetadata.Annotations["note"] {
		t.Errorf("the namespace is %+v", namespace.ObjectMeta)
	}
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets"})
}

func TestRefusedNamespaceIsReportedAndTriedAgain(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	refusal := g.Proxy.Fail(harness.Match{Verb: "create", Resource: "namespaces", Name: "tenant-refused"}, http.StatusForbidden)
	refused := harness.Tenant("refused")
	g.Create(refused, harness.Tenant("fine"))
	g.AwaitReady("fine")

	g.AwaitObject(refused, "to quote the refusal", func() bool {
		return len(refused.Status.Conditions) == 1 && refused.Status.Conditions[0].Status == metav1.ConditionFalse &&
			strings.Contains(refused.Status.Conditions[0].Message, "refused by the test")
	})
	if event := g.AwaitEvent("refused", refused.Status.Conditions[0].Reason); event.Type != corev1.EventTypeWarning {
		t.Errorf("the Event is %+v", event)
	}
	refusal.Lift()
	g.AwaitReady("refused")
}
