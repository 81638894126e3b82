package e2e

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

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

func TestSpellUnderOtherFlagsForgetsNoAudience(t *testing.T) {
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

func TestDeliveryRemembersWhileItsNamespaceHasNoTenant(t *testing.T) {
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

func TestProtectedCopyDoesNotFallToALesserShare(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	tls := sourceForGold("tls", v1alpha1.AnnotationProtected+"=true", v1alpha1.AnnotationTenants+".ca=*", v1alpha1.AnnotationKeys+".ca=ca")
	g.Create(tls, harness.Labelled(harness.Tenant("shop"), "tier=gold"), harness.Tenant("blog"))
	g.AwaitCurrent(tls, "shop")
	copied := harness.CopyOf(tls, "shop")
	g.Get(copied)

	g.Annotate(tls, v1alpha1.AnnotationTenants+"=tier=glod")
	message := g.AwaitRemovalHeld("tls", 1)
	g.AssertUnchanged(copied)
	g.Shell(g.QuotedCommand(message) + " --yes").OK()
	g.AwaitData("tenant-shop", "tls", "ca=for WHO")
	g.AwaitDelivery(harness.GardenNamespace, "secret.tls", v1alpha1.ReasonDelivered)

	t.Log("Nor does it fall to one with the same keys and other values, whatever is rotated meanwhile.")
	login := harness.Annotated(harness.Source("login", "admin=1", "reader=2"), v1alpha1.AnnotationProtected+"=true", v1alpha1.AnnotationTenants+".a=tier=gold",
		v1alpha1.AnnotationKeys+".a=pw=admin", v1alpha1.AnnotationTenants+".b=*", v1alpha1.AnnotationKeys+".b=pw=reader")
	g.Create(login)
	g.AwaitData("tenant-shop", "login", "pw=1")
	g.Edit(login, func() {
		login.Annotations[v1alpha1.AnnotationTenants+".a"], login.Data["admin"] = "tier=glod", []byte("3")
	})
	g.AwaitRemovalHeld("login", 1)
	g.AwaitData("tenant-shop", "login", "pw=1")
}

func TestPatternMakesNoNewCopyInAPlatformsNamespace(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	theirs := []string{"openshift-etcd", "gke-managed-system", "cattle-system", "p-x7k2q"}
	for _, name := range append(theirs, "user-store") {
		g.Create(harness.Namespace(name))
	}
	db := harness.Annotated(harness.Source("db", "k=1"), v1alpha1.AnnotationNamespaces+"=*, cattle-system")
	g.Create(db)
	if wanted := g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered).Status.Wanted; wanted != 2 {
		t.Fatalf("want copies in user-store and cattle-system alone, got %d", wanted)
	}
	harness.AssertContains(t, g.Allotment("explain", "secret/db", "namespace/openshift-etcd").Stdout, "the platform's own", "literal name")

	t.Log("A copy that is there, as after an upgrade, stays current.")
	g.Edit(db, func() { db.Annotations[v1alpha1.AnnotationNamespaces], db.Data["k"] = "*", []byte("2") })
	g.AwaitData("cattle-system", "db", "k=2")
	g.AwaitCopiesIn("openshift-etcd")
}

func TestProtectionEndsOnlyByFalse(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	shop := harness.Child("shop", "production")
	g.Create(harness.Protected(harness.Tenant("production")), harness.Tenant("retail"), shop)
	g.AwaitProtection(true, "shop")
	g.Edit(shop, func() { shop.Spec.Parent = "retail" })
	g.Create(harness.Child("till", "shop"))
	g.AwaitReady("shop", "till")
	g.AwaitProtection(true, "shop", "till")
	g.Edit(shop, func() { shop.Spec.Protected = new(false) })
	g.AwaitProtection(false, "shop", "till")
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

func TestTokenIsNeverHandedOutAsAPassword(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("shop"), seededSource("none", "password=PW"),
		harness.Annotated(withSubstitute(seededSource("half", "password=PW"), "PW=generated:db"), v1alpha1.AnnotationTenants+"=tier=gold", v1alpha1.AnnotationTenants+".rest=*"))
	harness.AssertContains(t, deliveryAwaiter(g, "none", v1alpha1.ReasonInvalidSource)(), "has a seed", v1alpha1.AnnotationSubstitute)
	harness.AssertContains(t, deliveryAwaiter(g, "half", v1alpha1.ReasonInvalidSource)(), `"PW"`, v1alpha1.AnnotationSubstitute+".rest")
	g.AwaitCopies("shop")
}

func TestLeakedPasswordDoesNotComeBack(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Allow(harness.GarbageCollection)
	db, team := withSubstitute(seededSource("db", "password=PW"), "PW=generated:db"), v1alpha1.TenantSpec{MaxSubtenants: 2}
	shop, kept := harness.TenantWith("shop", team), harness.RetainedTenant("kept")
	g.Create(db, shop, kept)
	// password waits until a tenant's copy has none of the given passwords, and returns the one that it has.
	password := func(tenant string, not ...string) string {
		t.Helper()
		copied := harness.CopyOf(db, tenant)
		g.AwaitObject(copied, "to have another password", func() bool { return !slices.Contains(not, string(copied.Data["password"])) })
		return string(copied.Data["password"])
	}
	leaked, ofKept := password("shop"), password("kept")
	g.Create(harness.Subtenant("shop", "pr"))
	ofPreview := password("shop--pr")

	t.Log("The epoch is lost.")
	g.Annotate(shop, v1alpha1.AnnotationEpoch+"=2")
	second := password("shop", leaked)
	g.Annotate(shop, v1alpha1.AnnotationEpoch+"-")
	message := g.AwaitReason("shop", v1alpha1.ReasonValueReused)
	g.AwaitData("tenant-shop", "db", "password="+second)
	g.Allotment("render", "secret/db", "shop", "--show-values").Fails(v1alpha1.AnnotationEpoch + "=3")
	harness.AssertContains(t, g.Allotment("explain", "secret/db", "shop").Stdout, v1alpha1.AnnotationEpoch+"=3")
	g.Delete(harness.Secret(harness.GardenNamespace, "allotment-epochs"))
	g.Create(harness.Tenant("blog"))
	password("blog")
	g.AwaitQuiet()
	g.AwaitData("tenant-shop", "db", "password="+second)
	g.Shell(g.QuotedCommand(message)).OK()
	third := password("shop", leaked, second)

	t.Log("Someone who knows that an old value is safe can have it once.")
	g.Annotate(shop, v1alpha1.AnnotationEpoch+"=2")
	_, otherWay, _ := strings.Cut(g.AwaitReason("shop", v1alpha1.ReasonValueReused), " or ")
	g.Shell(g.QuotedCommand(otherWay)).OK()
	g.AwaitData("tenant-shop", "db", "password="+second)
	g.Annotate(shop, v1alpha1.AnnotationEpoch+"-")
	g.AwaitReason("shop", v1alpha1.ReasonValueReused)

	t.Log("The name passes to another Tenant while the controller is dead. A retained namespace keeps its value, even without its copy.")
	g.Kill()
	g.Delete(shop, kept, harness.CopyOf(db, "kept"))
	g.AwaitGone(harness.Namespace("tenant-shop"), harness.Namespace("tenant-shop--pr"))
	g.Create(harness.Annotated(harness.TenantWith("shop", team), v1alpha1.AnnotationEpoch+"=2"), harness.Tenant("kept"))
	g.Start()
	message = g.AwaitReason("shop", v1alpha1.ReasonValueReused)
	g.AwaitCopies("shop")
	g.AwaitData("tenant-kept", "db", "password="+ofKept)
	g.Shell(g.QuotedCommand(message)).OK()
	password("shop", leaked, second, third)
	g.Create(harness.Subtenant("shop", "pr"))
	password("shop--pr", ofPreview)
}

func TestNewTeamOfAnOldNameGetsOtherPasswordsForItsPreviews(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db := harness.Annotated(withSubstitute(seededSource("db", "password=PW"), "PW=generated:db"), v1alpha1.AnnotationTenants+"="+v1alpha1.LabelSelfMade)
	g.Create(db)
	var passwords []string
	for range 2 {
		team, copied := harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 1}), harness.CopyOf(db, "shop--pr")
		g.Create(team)
		g.AwaitReady("shop")
		g.Create(harness.Subtenant("shop", "pr"))
		g.AwaitPresent(copied)
		passwords = append(passwords, string(copied.Data["password"]))
		g.AwaitQuiet()
		g.Delete(team)
		g.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace("tenant-shop"), harness.Namespace("tenant-shop--pr"))
	}
	if passwords[0] == passwords[1] {
		t.Error("the second team's preview has the first one's password")
	}
}
