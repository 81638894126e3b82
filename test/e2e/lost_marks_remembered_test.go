package e2e

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSourceThatIsMadeAgainKeepsItsAudienceUntilItsCopiesHaveGone(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db := sourceForGold("db")
	g.Create(db, harness.Labelled(harness.Tenant("shop"), "tier=gold"), harness.Tenant("blog"))
	g.AwaitCurrent(db, "shop")
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)

	t.Log("`kubectl replace --force` while the controller is dead.")
	g.Kill()
	g.Delete(db)
	db = harness.Source("db")
	g.Create(db)
	g.Start(briefPruneDelay)
	harness.AssertContains(t, deliveryAwaiter(g, "db", v1alpha1.ReasonInvalidSource)(), "has lost the annotation allotment.dev/tenants", "allotment.dev/tenants=*")
	harness.AssertContains(t, g.Allotment("explain", "secret/db", "blog").Stdout, "has lost the annotation")
	g.Allotment("render", "secret/db", "blog").Fails("has lost the annotation")
	g.AwaitCopies("blog")

	t.Log("A new audience needs no other word, and a word that has stayed behind is refused.")
	g.Annotate(db, v1alpha1.AnnotationNamespaces+"=default")
	g.AwaitCopiesIn("default", "db")
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)
	g.Annotate(db, v1alpha1.AnnotationUnset+"=namespaces")
	harness.AssertContains(t, deliveryAwaiter(g, "db", v1alpha1.ReasonInvalidSource)(), "names namespaces, which is set")

	t.Log("Once the copies have gone, the name starts afresh.")
	g.Delete(db)
	g.AwaitGone(harness.Delivery(harness.GardenNamespace, "secret.db"))
	db = harness.Source("db")
	g.Create(db)
	g.AwaitCurrent(db, "shop", "blog")
}

func TestRunWithOtherFlagsDoesNotForgetAnAudience(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db := sourceForGold("db")
	g.Create(db, harness.Tenant("blog"))
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)
	g.Annotate(db, v1alpha1.AnnotationTenants+"-")
	for _, flag := range []string{"--garden-namespace=gardn", "--kinds=configmaps"} {
		g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonInvalidSource)
		g.Restart(flag)
		harness.AssertContains(t, deliveryAwaiter(g, "db", v1alpha1.ReasonPaused)(), "delete the Delivery to forget")
		g.Restart()
	}
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonInvalidSource)
	g.AwaitCopies("blog")
}

func TestDeliveryIsKeptWhileItsNamespaceHasNoTenant(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	retained := v1alpha1.TenantSpec{DeletionPolicy: v1alpha1.DeletionPolicyRetain}
	g.Create(harness.TenantWith("shop", retained))
	g.AwaitReady("shop")
	db := harness.In("tenant-shop", sourceForGold("db"))
	g.Create(db)
	g.AwaitDelivery("tenant-shop", "secret.db", v1alpha1.ReasonDelivered)
	g.Delete(harness.Tenant("shop"), db)
	delivery := g.AwaitDelivery("tenant-shop", "secret.db", v1alpha1.ReasonPaused)
	g.AwaitQuiet()
	g.Create(harness.TenantWith("shop", retained))
	g.AwaitGone(delivery)
}

func TestReplacedTenantOrNamespaceGainsNothing(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	again := harness.TenantWith("again", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}, DeletionPolicy: v1alpha1.DeletionPolicyRetain})
	g.Create(again, harness.TenantWithRoles("bare"), harness.TenantWith("team", v1alpha1.TenantSpec{MaxSubtenants: 1}),
		harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=*", v1alpha1.AnnotationNamespaces+"=*"))
	g.AwaitReady("again", "bare", "team")
	sub := harness.SubtenantWith("team", "pr", v1alpha1.SubtenantSpec{Roles: v1alpha1.Roles{}})
	g.Create(sub)
	g.AwaitSubtenant(sub, v1alpha1.ReasonSynced)

	ns, preview := harness.Namespace("tenant-bare"), harness.Tenant("team--pr")
	g.Edit(ns, func() { ns.Labels, ns.Annotations, ns.OwnerReferences = nil, nil, nil })
	g.Edit(preview, func() { preview.Labels, preview.Annotations, preview.Spec.Roles = nil, nil, nil })
	g.Delete(again)
	g.Create(harness.Tenant("again"))
	g.AwaitReason("bare", v1alpha1.ReasonNamespaceConflict)
	g.AwaitReason("team--pr", v1alpha1.ReasonFieldDropped)
	g.AwaitReason("again", v1alpha1.ReasonFieldDropped)
	g.AwaitQuiet()
	for _, tenant := range []string{"again", "bare", "team--pr"} {
		g.AwaitCopies(tenant)
	}
}

func TestMistypedRoleLabelOrSelectorHoldsCopiesUntilPrune(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db := harness.Source("db")
	g.Create(db, harness.Tenant("shop"))
	copied := harness.CopyOf(db, "shop")
	for _, flag := range []string{"--role-label=example.com/role", "--source-selector=tier=shraed"} {
		g.Restart()
		g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)
		g.AwaitPresent(copied)
		g.Restart(briefPruneDelay, flag)
		harness.AssertContains(t, g.AwaitRemovalHeld("db", 1), keyOf(flag), "`allotment prune secret/db`")
		harness.AssertContains(t, g.Allotment("explain", "secret/db", "shop").Stdout, "stays", keyOf(flag))
		if keyOf(flag) == "--role-label" {
			g.Allotment("prune", "secret/db", "--revoke", "--yes").Fails("nothing was revoked", "--role-label")
		}
		g.AssertUnchanged(copied)
	}
	g.Allotment("prune", "--yes").OK()
	g.AwaitGone(copied, harness.Delivery(harness.GardenNamespace, "secret.db"))
}
