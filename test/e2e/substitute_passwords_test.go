package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestUnreplacedTokenIsNeverHandedOutAsAPassword(t *testing.T) {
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
	// The status lags the copy, and the next step must not take its command from the old message.
	g.AwaitReady("shop")

	t.Log("Someone who knows that an old value is safe can have it once.")
	g.Annotate(shop, v1alpha1.AnnotationEpoch+"=2")
	_, otherWay, _ := strings.Cut(g.AwaitReason("shop", v1alpha1.ReasonValueReused), " or ")
	g.Shell(g.QuotedCommand(otherWay)).OK()
	g.AwaitData("tenant-shop", "db", "password="+second)
	g.AwaitReady("shop")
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

func TestPreviewThatOutlivesItsTeamCanBeMadeAgain(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Allow(harness.GarbageCollection)
	g.Create(withSubstitute(seededSource("db", "password=PW"), "PW=generated:db"))
	makeTeam := func(epoch string, policy v1alpha1.DeletionPolicy) *v1alpha1.Tenant {
		team := harness.Annotated(harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 1, DeletionPolicy: policy}), v1alpha1.AnnotationEpoch+"="+epoch)
		g.Create(team)
		g.AwaitReady("shop")
		return team
	}
	makePreview := func() {
		g.Create(harness.Subtenant("shop", "pr"))
		g.AwaitCopies("shop--pr", "db")
		g.AwaitQuiet()
	}
	first := makeTeam("1", v1alpha1.DeletionPolicyDelete)
	makePreview()
	g.Delete(first)
	g.AwaitGone(harness.Namespace("tenant-shop"), harness.Namespace("tenant-shop--pr"))

	t.Log("The second team's preview has an epoch, and is still there when the third team comes.")
	second, preview := makeTeam("2", v1alpha1.DeletionPolicyRetain), harness.Tenant("shop--pr")
	makePreview()
	g.Get(preview)
	g.AwaitAged(preview.CreationTimestamp.Time, 2*time.Second)
	g.Delete(second)
	g.AwaitGone(second)
	g.AwaitQuiet()
	makeTeam("3", v1alpha1.DeletionPolicyDelete)
	g.AwaitReady("shop", "shop--pr")
	g.AwaitQuiet()
	if lines := auditLines(g.Controller.Log(), "EpochChanged"); slices.ContainsFunc(lines, func(l auditLine) bool { return l.Tenant != "shop" }) {
		t.Errorf("only the team's epoch has changed, but the record has %+v", lines)
	}

	g.Delete(harness.Subtenant("shop", "pr"))
	g.AwaitGone(preview)
	makePreview()
	g.AwaitReady("shop--pr")
}

func TestAnnotationAndEpochFillInTokensAndRenderShowsThemAhead(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.AwaitPresent(harness.PublishedSettings())
	db := withSubstitute(seededSource("db", "user=WHO-EPOCH", "password=PW"), "WHO=annotation:example.com/account, EPOCH=epoch, PW=generated:db")
	team := harness.Annotated(harness.Folder("team", ""), "example.com/account=team")
	shop := harness.Annotated(harness.TenantWith("shop", v1alpha1.TenantSpec{Parent: "team", MaxSubtenants: 1}), "example.com/account=Shop & Co")
	g.Create(db, team, shop, harness.Child("blog", "team"), harness.Tenant("bare"))
	g.AwaitReady("shop")
	g.Create(harness.Annotated(harness.Subtenant("shop", "pr"), "example.com/account=admin"))
	awaitUser := func(tenant, user string) {
		t.Helper()
		copied := harness.CopyOf(db, tenant)
		g.AwaitObject(copied, "to be for "+user, func() bool { return string(copied.Data["user"]) == user })
	}
	awaitUser("blog", "team-")
	awaitUser("shop--pr", "Shop & Co-")
	harness.AssertContains(t, g.AwaitReason("bare", v1alpha1.ReasonCopyFailed), "has no annotation example.com/account")
	g.Allotment("render", "secret/db", "--all").Fails("nothing was printed", `"bare"`)
	g.Annotate(harness.Tenant("bare"), "example.com/account=bare")
	g.Annotate(team, "example.com/account=crew")
	awaitUser("blog", "crew-")
	g.Allotment("wait", "secret/db").OK()

	var ahead corev1.SecretList
	g.Must(json.Unmarshal([]byte(g.Allotment("render", "secret/db", "--all", "--epoch=2", "--show-values", "-o=json").OK()), &ahead))
	if len(ahead.Items) != 4 {
		t.Fatalf("got %d copies", len(ahead.Items))
	}
	t.Log("Neither wait is over before the controller has seen the new epoch.")
	stall := g.Proxy.Stall(harness.Match{Verb: harness.Write})
	g.Kubectl("annotate", "tenants", "--all", v1alpha1.AnnotationEpoch+"=2").OK()
	g.Allotment("wait", "secret/db", "--timeout=0").Fails()
	g.Allotment("wait", "secret/db", "--unused", "--timeout=0").Fails()
	stall.Lift()
	for _, want := range ahead.Items {
		g.AwaitData(want.Namespace, "db", "user="+want.StringData["user"], "password="+want.StringData["password"])
	}
	g.Allotment("wait", "secret/db").OK()
	harness.AssertContains(t, g.Allotment("render", "secret/db", "blog", "--epoch=").Stderr, "old values", "blog")
}
