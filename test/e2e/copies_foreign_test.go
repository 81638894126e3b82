package e2e

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestUsersSecretInACopysWayIsNeverTouched(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	g.Create(harness.Tenant("acme"), harness.Tenant("other"))
	g.AwaitReady("acme")
	theirs, source := harness.Secret("tenant-acme", "registry", "key="+harness.Value()), harness.Source("registry")
	g.Create(theirs, source, harness.Source("tls"))

	message := g.AwaitReason("acme", v1alpha1.ReasonCopyConflict)
	harness.AssertContains(t, message, `Secret "registry"`, v1alpha1.AnnotationOnConflict)
	g.AwaitEvent("acme", v1alpha1.ReasonCopyConflict)
	g.AwaitCopies("acme", "tls")
	g.AwaitCopies("other", "registry", "tls")

	g.Delete(source)
	g.AwaitCopies("other", "tls")
	g.AwaitReady("acme")
	g.AssertUnchanged(theirs)
}

func TestConflictClearsByItselfOnceTheUsersSecretIsGone(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("acme"))
	g.AwaitReady("acme")
	theirs, source := harness.Secret("tenant-acme", "registry", "key=theirs"), harness.Source("registry")
	g.Create(theirs, source)
	g.AwaitReason("acme", v1alpha1.ReasonCopyConflict)
	g.AwaitQuiet()

	g.Delete(theirs)
	g.AwaitCurrent(source, "acme")
	g.AwaitReady("acme")
	if creates := g.Proxy.Requests(harness.Match{Verb: "create", Resource: "secrets"}); len(creates) > 2 {
		t.Errorf("want the controller to look again by reading, got:\n%s", creates)
	}
}

func TestCloneOfACopyIsNeitherACopyNorASource(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	source := harness.Source("registry")
	copied := harness.CopyOf(source, "acme")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitPresent(copied)

	beside := copied.DeepCopy()
	beside.ObjectMeta = metav1.ObjectMeta{Namespace: "tenant-acme", Name: "clone", Labels: copied.Labels, Annotations: copied.Annotations}
	inGarden := harness.In(harness.GardenNamespace, beside.DeepCopy())
	g.Create(beside, inGarden)
	g.Rotate(source)
	g.AwaitCurrent(source, "acme")
	g.Delete(source)
	g.AwaitGone(copied)
	g.AwaitQuiet()
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Name: "clone"})
	g.AwaitReady("acme")
}

func TestWriteUnderWayMissesASecretThatTookTheCopysPlace(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	rotated, withdrawn := harness.Source("rotated"), harness.Source("withdrawn")
	g.Create(harness.Tenant("acme"), rotated, withdrawn)
	g.AwaitCopies("acme", "rotated", "withdrawn")

	underWay := g.Proxy.Stall(harness.Match{Verb: harness.Write, Resource: "secrets"})
	g.Rotate(rotated)
	g.Withdraw(withdrawn)
	g.AwaitHits(underWay, 2)
	first, second := harness.Secret("tenant-acme", "rotated", "key=theirs"), harness.Secret("tenant-acme", "withdrawn", "key=theirs")
	g.Delete(first, second)
	g.Create(first, second)
	underWay.Lift()

	g.AwaitReason("acme", v1alpha1.ReasonCopyConflict)
	g.AwaitQuiet()
	g.AssertUnchanged(first, second)
}
