package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSharingSomeKeysLeavesNoTraceOfTheOthers(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	g.Create(harness.Tenant("acme"))
	password := harness.Value()
	g.Apply(fmt.Sprintf(`
apiVersion: v1
kind: Secret
type: kubernetes.io/basic-auth
metadata:
  name: database
  namespace: garden
  labels: {allotment.dev/role: database}
  annotations: {allotment.dev/keys: ca.crt, example.com/url: "postgres://app:%s@db"}
stringData: {ca.crt: public, password: %[1]s}
`, password)).OK()
	copied := g.AwaitData("tenant-acme", "database", "ca.crt=public")
	if copied.Type != corev1.SecretTypeOpaque {
		t.Errorf("the copy's type is %s", copied.Type)
	}
	for key := range copied.Annotations {
		if !strings.HasPrefix(key, v1alpha1.Prefix) {
			t.Errorf("the annotation %s was passed on", key)
		}
	}

	g.Annotate(harness.Source("database"), v1alpha1.AnnotationKeys+"=root.pem=ca.crt", v1alpha1.AnnotationRename+"=trust")
	g.AwaitCopies("acme", "trust")
	g.AwaitData("tenant-acme", "trust", "root.pem=public")
	assertNeverSent(g, []byte(password), "tenant-acme", harness.GardenNamespace)
}

func TestSourcesWithOneCopyNameHaveOneWinnerAndTheOthersAreShadowed(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	g.Create(harness.Tenant("acme"), harness.Child("shop", "acme"))
	g.AwaitReady("acme")
	parents := harness.In("tenant-acme", sourceWith("parents", "rename=db"))
	g.Create(parents)
	awaitFrom := func(source string) {
		t.Helper()
		copied := harness.Secret("tenant-shop", "db")
		g.AwaitObject(copied, "to come from "+source, func() bool { return copied.Annotations[v1alpha1.AnnotationSource] == source })
	}
	awaitFrom("tenant-acme/parents")

	first, second := sourceWith("first", "rename=db"), sourceWith("second", "rename=db")
	g.Create(second, first)
	awaitFrom("garden/first")
	harness.AssertContains(t, harness.DeliveryMessage(g.AwaitDelivery(harness.GardenNamespace, "secret.second", v1alpha1.ReasonShadowed)), "garden/first")
	g.AwaitDelivery("tenant-acme", "secret.parents", v1alpha1.ReasonShadowed)
	g.AwaitEvent("parents", v1alpha1.ReasonShadowed)

	g.Annotate(first, v1alpha1.AnnotationKeys+"=missing")
	g.AwaitDelivery(harness.GardenNamespace, "secret.first", v1alpha1.ReasonInvalidSource)
	awaitFrom("garden/first")

	g.Delete(first)
	awaitFrom("garden/second")
	g.Delete(second)
	awaitFrom("tenant-acme/parents")
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets", Namespace: "tenant-shop"})
}

func TestSharingTakesOverOnlyWhatOnConflictAllows(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("acme"), harness.Namespace("equal"), harness.Namespace("differs"), harness.Namespace("owned"))
	g.AwaitReady("acme")
	owner := harness.ConfigMap("owned", "owner")
	g.Create(owner)
	equal, differs := harness.Secret("equal", "db", "key=1"), harness.Secret("differs", "db", "key=2", "extra=3")
	owned, teams := harness.Secret("owned", "db", "key=1"), harness.In("tenant-acme", harness.Source("db", "key=1"))
	owned.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, corev1.SchemeGroupVersion.WithKind("ConfigMap"))}
	source := harness.Annotated(harness.Source("db", "key=1"), v1alpha1.AnnotationTenants+"=*", v1alpha1.AnnotationNamespaces+"=*")
	g.Create(equal, harness.Annotated(differs, "replicator.v1.mittwald.de/replicated-at=noon", "theirs=1"), owned, teams, source)
	awaitDeliveryCounts(g, source, v1alpha1.ReasonCopyConflict, 4, 0, 4)
	g.AssertUnchanged(equal, differs)

	g.Annotate(source, v1alpha1.AnnotationOnConflict+"=Adopt")
	awaitDeliveryCounts(g, source, v1alpha1.ReasonCopyConflict, 4, 1, 3)
	g.AwaitCopiesIn("equal", "db")
	g.AssertUnchanged(differs)

	g.Annotate(source, v1alpha1.AnnotationOnConflict+"=Overwrite")
	awaitDeliveryCounts(g, source, v1alpha1.ReasonCopyConflict, 4, 2, 2)
	taken := g.AwaitData("differs", "db", "key=1")
	if taken.UID != differs.UID || taken.Annotations["theirs"] != "1" || taken.Annotations["replicator.v1.mittwald.de/replicated-at"] != "" {
		t.Errorf("the Secret that was overwritten has %+v", taken.ObjectMeta)
	}
	g.AssertUnchanged(owned, teams)
}

func TestSharingRetainsACopyAndTakesItUpAgain(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	source := sourceWith("registry", "deletion-policy=Retain")
	kept := harness.CopyOf(source, "acme")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitPresent(kept)
	uid := kept.UID

	// With the source gone and the controller restarted, only the copy's own annotation says that it is to be retained.
	g.Stop()
	g.Delete(source)
	g.Start(briefPruneDelay)
	g.AwaitObject(kept, "to lose its labels", func() bool { return len(kept.Labels) == 0 })
	onlyNamesItsSource := len(kept.Annotations) == 1 && kept.Annotations[v1alpha1.AnnotationRetainedFrom] == "garden/registry"
	if !onlyNamesItsSource || !bytes.Equal(kept.Data["token"], source.Data["token"]) {
		t.Errorf("the retained Secret lost its data, or has the annotations %v", kept.Annotations)
	}

	stranger := sourceWith("stranger", "rename=registry")
	g.Create(stranger)
	g.AwaitReason("acme", v1alpha1.ReasonCopyConflict)
	g.AssertUnchanged(kept)
	g.Delete(stranger)

	again := harness.Source("registry")
	g.Create(again)
	g.AwaitCurrent(again, "acme")
	g.Get(kept)
	if kept.UID != uid {
		t.Error("the retained Secret was replaced")
	}
	g.Delete(again)
	g.AwaitGone(kept)
}

func TestSharingPausesForASourceATenantOrTheGarden(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source, garden := harness.Source("registry"), harness.Namespace(harness.GardenNamespace)
	g.Create(harness.Tenant("acme"), harness.Tenant("other"), source)
	g.AwaitCurrent(source, "acme", "other")
	const pause, resume = v1alpha1.AnnotationPaused + "=true", v1alpha1.AnnotationPaused + "-"

	g.Annotate(harness.Tenant("acme"), pause)
	g.Rotate(source)
	g.AwaitCurrent(source, "other")
	harness.AssertContains(t, harness.DeliveryMessage(awaitDeliveryCounts(g, source, v1alpha1.ReasonPaused, 2, 1, 0)), "tenant-acme")
	assertNeverSent(g, source.Data["token"], "tenant-acme")
	g.Annotate(harness.Tenant("acme"), resume)
	g.AwaitCurrent(source, "acme")

	g.Annotate(garden, pause)
	g.Rotate(source)
	harness.AssertContains(t, harness.DeliveryMessage(awaitDeliveryCounts(g, source, v1alpha1.ReasonPaused, 2, 0, 0)), "the garden")
	assertNeverSent(g, source.Data["token"], "tenant-acme", "tenant-other")
	g.Annotate(garden, resume)
	g.AwaitCurrent(source, "acme", "other")

	g.Annotate(source, pause, v1alpha1.AnnotationTenants+"=allotment.dev/tenant=acme")
	g.Rotate(source)
	harness.AssertContains(t, harness.DeliveryMessage(awaitDeliveryCounts(g, source, v1alpha1.ReasonPaused, 2, 0, 0)), `Secret "registry"`)
	assertNeverSent(g, source.Data["token"], "tenant-acme")
	g.AwaitCopies("other", "registry")
	g.Annotate(source, resume)
	g.AwaitCurrent(source, "acme")
	g.AwaitCopies("other")
}
