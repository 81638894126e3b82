package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func awaitHeldGauge(g *harness.Garden, want float64) {
	g.T.Helper()
	g.AwaitTrue(fmt.Sprint("allotment_copies_removal_held to be ", want), func() bool { return g.Controller.Metrics().Sum("allotment_copies_removal_held") == want })
}

func TestMistypedAudienceLosesNothing(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	db := harness.ProtectedSource("db", v1alpha1.AnnotationTenants+"=env=prod", v1alpha1.AnnotationImagePullSecretFor+"=default")
	shop, till := harness.Labelled(harness.Tenant("shop"), "env=prod"), harness.Labelled(harness.Tenant("till"), "env=prod")
	g.Create(db, shop, till)
	g.AwaitCurrent(db, "shop", "till")
	account := harness.ServiceAccount("tenant-shop", "default")
	g.AwaitObject(account, "to list the copy", func() bool { return len(account.ImagePullSecrets) == 1 })
	held := []client.Object{account, harness.CopyOf(db, "shop"), harness.CopyOf(db, "till")}
	g.AwaitPresent(held...)

	g.Annotate(db, v1alpha1.AnnotationTenants+"=env=production")
	g.Rotate(db)
	harness.AssertContains(t, g.AwaitRemovalHeld("db", 2), "2 copies", "tenant-shop", "audience", "`allotment prune secret/db`")
	g.AwaitEvent("db", "NoRecipients")
	g.AwaitEvent("db", v1alpha1.ReasonRemovalHeld)
	awaitHeldGauge(g, 2)
	harness.AssertContains(t, g.Allotment("explain", "secret/db", "shop").Stdout, "env=production", "because it is protected", "allotment prune secret/db")
	g.Allotment("wait", "secret/db").Fails("allotment prune secret/db")
	g.AwaitReady("shop", "till")
	g.AssertUnchanged(held...)

	t.Log("The source is deleted while the controller is dead. Its Delivery outlives it, and is made again if it is deleted too.")
	g.Kill()
	g.Delete(db)
	g.Start(briefPruneDelay)
	delivery := harness.Delivery(harness.GardenNamespace, "secret.db")
	g.AwaitTrue("the other way out", func() bool { return strings.Contains(g.AwaitRemovalHeld("db", 2), "restore the source") })
	g.AssertNoRequests(harness.Match{Verb: "delete"})
	g.Delete(delivery)
	g.AwaitRemovalHeld("db", 2)
	harness.AssertContains(t, g.Allotment("explain", "secret/db", "shop").Stdout, "does not exist", "because it is protected")
	harness.AssertContains(t, g.Allotment("prune", "--yes").OK(), "nothing to prune", "allotment prune secret/db")
	g.AssertUnchanged(held...)

	t.Log("The first way out: the source comes back.")
	db = harness.ProtectedSource("db", v1alpha1.AnnotationTenants+"=env=prod", v1alpha1.AnnotationImagePullSecretFor+"=default")
	g.Create(db)
	g.AwaitCurrent(db, "shop", "till")
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)
	awaitHeldGauge(g, 0)
	g.AssertUnchanged(account)

	t.Log("spec.roles revokes at once. The second way out: someone confirms.")
	g.Withdraw(db)
	g.AwaitRemovalHeld("db", 2)
	g.Edit(till, func() { till.Spec.Roles = v1alpha1.Roles{} })
	g.AwaitCopies("till")
	g.AwaitRemovalHeld("db", 1)
	harness.AssertContains(t, g.Allotment("prune", "secret/db", "--yes").OK(), "tenant-shop", "Pruned 1 copy")
	g.AwaitCopies("shop")
	g.AwaitObject(account, "to lose the entry", func() bool { return len(account.ImagePullSecrets) == 0 })
	g.AwaitGone(delivery)
	awaitHeldGauge(g, 0)
}

func TestMistypedProtectionStillProtects(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	mistakes := map[string]struct{ annotation, says string }{
		"value":    {v1alpha1.AnnotationProtected + "=yes please", `"yes please" is not one of true, false`},
		"key":      {v1alpha1.Prefix + "protcted=true", `did you mean "allotment.dev/protected"?`},
		"domain":   {"alotment.dev/protected=true", `did you mean "allotment.dev/protected"?`},
		"narrowed": {v1alpha1.AnnotationProtected + "= True\r\n", "1 copy is no longer wanted"},
	}
	control := harness.Source("control")
	g.Create(harness.Tenant("shop"), control)
	for name := range mistakes {
		g.Create(harness.Source(name))
	}
	g.AwaitCopies("shop", "control", "domain", "key", "narrowed", "value")
	for name, mistake := range mistakes {
		source, copied := harness.Source(name), harness.Secret("tenant-shop", name)
		g.Annotate(source, mistake.annotation, v1alpha1.AnnotationTenants+"=env=nowhere")
		reason := v1alpha1.ReasonInvalidSource
		if name == "narrowed" {
			reason = v1alpha1.ReasonRemovalHeld
		}
		harness.AssertContains(t, harness.DeliveryMessage(g.AwaitDelivery(harness.GardenNamespace, "secret."+name, reason)), mistake.says)
		g.AwaitObject(copied, "to be marked", func() bool { return copied.Annotations[v1alpha1.AnnotationCopyPolicy] == "protected" })
		g.Delete(source)
	}
	g.Delete(control)
	g.AwaitCopies("shop", "domain", "key", "narrowed", "value")
	for name := range mistakes {
		g.AwaitRemovalHeld(name, 1)
	}

	g.Create(harness.In("tenant-shop", harness.ProtectedSource("teams")))
	harness.AssertContains(t, harness.DeliveryMessage(g.AwaitDelivery("tenant-shop", "secret.teams", v1alpha1.ReasonInvalidSource)), "in the garden only")
}

func TestCopyThatCannotBeRenderedIsStillProtected(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	db, shop := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationSubstitute+"=TIER=label:tier"), harness.Labelled(harness.Tenant("shop"), "tier=gold")
	db.Data["tier"] = []byte("TIER")
	g.Create(db, shop)
	g.AwaitCopies("shop", "db")
	g.Label(shop, "tier-")
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonCopyFailed)

	g.Annotate(db, v1alpha1.AnnotationProtected+"=true")
	copied := harness.CopyOf(db, "shop")
	g.AwaitObject(copied, "to be marked", func() bool { return strings.Contains(copied.Annotations[v1alpha1.AnnotationCopyPolicy], "protected") })
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonCopyFailed)
	g.Delete(db)
	g.AwaitRemovalHeld("db", 1)
}

func TestLeakedProtectedSourceIsRevokedWithOneCommand(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db := harness.ProtectedSource("db")
	g.Create(db, harness.Source("other"), harness.Tenant("shop"), harness.Tenant("till"))
	g.AwaitCurrent(db, "shop", "till")
	harness.AssertContains(t, g.Allotment("prune", "secret/db", "--yes").OK(), "nothing to prune", "--revoke")
	g.Allotment("prune", "secret/dv", "--yes").Fails(`did you mean "db"?`)
	harness.AssertContains(t, g.Allotment("prune", "secret/db", "--revoke", "--dry-run").OK(), "2 copies")
	g.AssertUnchanged(db)

	harness.AssertContains(t, g.Allotment("prune", "secret/db", "--revoke", "--yes").OK(), "Pruned 2 copies")
	for _, tenant := range []string{"shop", "till"} {
		if left := g.CopiesIn(harness.NamespaceOf(tenant)); slices.Contains(left, "db") {
			t.Errorf("the command has returned, and %s still has %v", tenant, left)
		}
	}
	g.AwaitQuiet()
	g.AwaitCopies("shop", "other")
	g.AwaitCopies("till", "other")
}

func TestProtectedCopyIsNotReplacedByThatOfAnotherShare(t *testing.T) {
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
