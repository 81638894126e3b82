package cli_test

import (
	"crypto/rand"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const retainCopies = "allotment.dev/deletion-policy=Retain"

// retainCopy takes a tenant's roles away, and waits until its copy of db has been retained.
func retainCopy(g *harness.Garden, tenant *v1alpha1.Tenant) {
	g.T.Helper()
	left := harness.Secret(harness.NamespaceOf(tenant.Name), "db")
	g.AwaitPresent(left)
	g.Edit(tenant, func() { tenant.Spec.Roles = []string{} })
	g.AwaitObject(left, "to be retained", func() bool { return left.Annotations[v1alpha1.AnnotationRetainedFrom] != "" })
}

func TestRevokingASourceLeavesNoValueOrFails(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--prune-delay=0s")
	db, sealed := harness.Annotated(harness.Source("db"), retainCopies), harness.Source("sealed")
	sealed.Immutable = new(true)
	earlier, heir := harness.Tenant("earlier"), harness.Tenant("heir")
	g.Create(db, sealed, earlier, heir, harness.Tenant("shop"), harness.Tenant("kept"))
	g.AddFinalizer(harness.CopyOf(db, "kept"), harness.CopyOf(sealed, "kept"))
	g.AwaitCurrent(db, "shop")
	retainCopy(g, earlier)
	retainCopy(g, heir)
	theirs := harness.CopyOf(db, "heir")
	g.Label(theirs, v1alpha1.LabelRole+"=theirs")

	g.Allotment("prune", "secret/db", "--revoke", "--yes").Fails("tenant-heir/db", "may still hold the value")
	if g.Exists(harness.CopyOf(db, "earlier")) || g.Exists(harness.CopyOf(db, "shop")) {
		t.Error("a retained copy is left")
	}
	g.AwaitEmptied(harness.CopyOf(db, "kept"))
	g.AssertUnchanged(theirs)
	g.Delete(theirs)
	g.Allotment("prune", "secret/db", "--revoke", "--yes").OK()

	g.Allotment("prune", "secret/sealed", "--revoke", "--yes").Fails("tenant-kept/sealed", "still readable", harness.Finalizer)
	g.AwaitCopies("shop")
}

func TestRevokingATenantReachesRetainedCopiesAndThoseThatAFinalizerKeeps(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	db, legacy := harness.Annotated(harness.Source("db"), retainCopies), harness.RetainedTenant("legacy")
	g.Create(db, legacy, harness.Child("going", "acme"), harness.RetainedTenant("acme"))
	g.AddFinalizer(harness.CopyOf(db, "acme"), harness.CopyOf(db, "going"))
	retainCopy(g, legacy)
	g.AwaitReady("legacy", "acme", "going")
	g.Stop()

	g.Allotment("delete", "legacy", "--revoke", "--yes").OK()
	if g.Exists(harness.CopyOf(db, "legacy")) {
		t.Error("the copy that was retained earlier is left")
	}
	g.Allotment("delete", "acme", "--cascade", "--revoke", "--yes").OK()
	g.AwaitEmptied(harness.CopyOf(db, "acme"))
	g.AwaitEmptied(harness.CopyOf(db, "going"))
}

func TestRevokingASourceFailsWhileALeaderHasNotSeenIt(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	db := harness.Annotated(harness.Source("db"), retainCopies)
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: "allotment"}}
	g.Create(db, harness.Tenant("shop"), lease)
	g.AwaitCurrent(db, "shop")
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)
	g.Stop()

	// Imitate a leader whose watch lags. It goes on renewing its Lease, and might still put the copy back and retain it.
	proxy := harness.NewProxy(t, g.Config)
	proxy.Before(harness.Match{Verb: "list", Resource: "leases"}, func(harness.Request) { g.Annotate(lease, "renewed="+rand.Text()) })
	g.Through(proxy.Config).Allotment("prune", "secret/db", "--revoke", "--yes").Fails("has not confirmed", "again")
	g.AwaitCopies("shop")
}
