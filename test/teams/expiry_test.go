package teams_test

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// assertWarnedBeforeDelete checks, from the controller's requests, that at least the given time lies between its last warning and
// its delete of the Tenant.
func assertWarnedBeforeDelete(g *harness.Garden, tenant string, least time.Duration) {
	g.T.Helper()
	var warned time.Time
	for _, write := range g.Proxy.Requests(harness.Match{Verb: harness.Write}) {
		event, isEvent := write.Object().(*corev1.Event)
		warnsTenant := isEvent && event.Reason == "Expiring" && strings.Contains(event.Message, `"`+tenant+`"`)
		if warnsTenant && write.Status == http.StatusCreated {
			warned = write.Time
		} else if write.Verb == "delete" && write.Name == tenant {
			if warned.IsZero() || write.Time.Sub(warned) < least {
				g.T.Errorf("%s was warned at %v and deleted at %v", tenant, warned, write.Time)
			}
			return
		}
	}
	g.T.Errorf("the controller has not deleted %s", tenant)
}

// The story runs the recipe in docs/concepts/previews.md as a member of the team.
func TestPipelineRecipe(t *testing.T) {
	g := newBudgetGarden(t)
	manual, err := os.ReadFile("../../docs/concepts/previews.md")
	g.Must(err)
	blocks := regexp.MustCompile("(?s)```(?:yaml|sh)\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	setUp, recipe := blocks[0][1], "cd "+t.TempDir()+"\nPR=42\necho '{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}' | sed 's/^/---\\n/' >app.yaml\n"+blocks[1][1]
	g.Apply(harness.Helm(t, harness.Env(t), "", "template", "../../charts/allotment", "--kube-version=1.34.0", "--show-only=templates/rbac-users.yaml").OK()).OK()
	g.Apply(setUp).OK()
	g.AwaitReady("payments")
	pipeline := g.As("pipeline", "payments-team")
	g.AwaitTrue("the team's rights", func() bool {
		return pipeline.Kubectl("auth", "can-i", "create", "subtenants.allotment.dev", "--namespace=tenant-payments").ExitCode == 0
	})

	harness.AssertSays(t, pipeline.Shell(recipe).OK(), "Renewed Subtenant tenant-payments/pr-42 until", "configmap/app created")
	preview, app := harness.Subtenant("payments", "pr-42"), harness.ConfigMap("tenant-payments--pr-42", "app")
	g.AwaitPresent(preview, app)
	if left := time.Until(preview.Status.ExpiresAt.Time); left > 8*time.Hour || left < 7*time.Hour {
		t.Errorf("the preview has %s left", left)
	}
	harness.AssertSays(t, pipeline.Shell(recipe).OK(), "configmap/app unchanged")
	g.AwaitQuota("payments", cpus("116"))

	t.Log("Nobody renews it. A lowered maximum spares the story the wait.")
	payments := harness.Tenant("payments")
	g.Edit(payments, func() { payments.Spec.MaxSubtenantTTL = harness.Duration(10 * time.Second) })
	harness.AssertSays(t, g.AwaitEvent("pr-42", "Expiring").Message, "allotment renew pr-42 -n tenant-payments")
	harness.AssertSays(t, g.AwaitSubtenant(preview, v1alpha1.ReasonExpired), "allotment renew pr-42 -n tenant-payments")
	g.AwaitGone(harness.Namespace(app.Namespace))
	assertWarnedBeforeDelete(g, "payments--pr-42", time.Second)
	g.AwaitQuota("payments", cpus("120"))

	t.Log("Neither GitOps nor a longer maximum brings it back, but the next push does.")
	g.Edit(payments, func() { payments.Spec.MaxSubtenantTTL = nil })
	g.Edit(preview, func() { preview.Annotations, preview.Spec.Roles = nil, v1alpha1.Roles{} })
	g.AwaitSubtenant(preview, v1alpha1.ReasonExpired)
	harness.AssertSays(t, g.Allotment("tree").OK(), "tenant-payments/pr-42 Expired")
	if g.Exists(harness.Tenant("payments--pr-42")) {
		t.Error("the Tenant was made again")
	}
	harness.AssertSays(t, pipeline.Shell(recipe).OK(), "It had expired", "configmap/app created")
}

func TestPreviewExpiresOnlyAfterItsWarning(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	shop := harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 3, MaxSubtenantTTL: harness.Duration(time.Hour)})
	g.Create(shop)
	g.AwaitReady("shop")
	forgotten, paused := harness.Subtenant("shop", "forgotten"), harness.Subtenant("shop", "paused")
	cheat := harness.Annotated(harness.SubtenantWith("shop", "cheat", v1alpha1.SubtenantSpec{TTL: harness.Duration(9999 * time.Hour)}), v1alpha1.AnnotationRenewedAt+"=2999-01-01T00:00:00Z")
	for _, sub := range []*v1alpha1.Subtenant{forgotten, paused, cheat} {
		g.Create(sub)
		g.AwaitSubtenant(sub, v1alpha1.ReasonSynced)
		if time.Until(sub.Status.ExpiresAt.Time) > time.Hour {
			t.Errorf("%s expires at %s", sub.Name, sub.Status.ExpiresAt)
		}
	}
	harness.AssertSays(t, g.Allotment("tree").OK(), "EXPIRES", "True in 59m")
	waiting := harness.Subtenant("shop", "waiting")
	g.Annotate(harness.Tenant("shop--paused"), v1alpha1.AnnotationPaused+"=true")
	g.AwaitObject(paused, "to have no end", func() bool { return paused.Status.ExpiresAt == nil })

	t.Log("Their time runs out during an outage, and then no Event can be stored.")
	g.Stop()
	g.Edit(shop, func() { shop.Spec.MaxSubtenantTTL = harness.Duration(12 * time.Second) })
	g.AwaitAged(cheat.Status.Renewal.At.Time, 12*time.Second)
	refusal := g.Proxy.Fail(harness.Match{Verb: "create", Resource: "events"}, http.StatusForbidden)
	g.Start()
	g.AwaitHits(refusal, 12)
	g.Create(waiting)
	g.AwaitSubtenant(waiting, v1alpha1.ReasonLimitReached)
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "tenants"})
	refusal.Lift()
	for _, sub := range []*v1alpha1.Subtenant{forgotten, cheat} {
		g.AwaitSubtenant(sub, v1alpha1.ReasonExpired)
		g.AwaitGone(harness.Tenant("shop--" + sub.Name))
		assertWarnedBeforeDelete(g, "shop--"+sub.Name, 1200*time.Millisecond)
	}
	g.Get(harness.Tenant("shop--paused"))

	t.Log("An expired preview frees its place.")
	g.Edit(shop, func() { shop.Spec.MaxSubtenantTTL = harness.Duration(time.Hour) })
	g.Allotment("renew", "waiting", "-n", "tenant-shop").OK()
	g.Allowing(harness.GarbageCollection).AwaitSubtenant(waiting, v1alpha1.ReasonSynced)
	g.Annotate(waiting, v1alpha1.AnnotationRenewedAt+"=tomorrow")
	harness.AssertSays(t, g.AwaitEvent("waiting", "InvalidRenewal").Message, "2030-01-31T12:00:00Z")
	g.Allotment("renew", "wating", "-n", "tenant-shop").Fails(`did you mean "waiting"?`)
}

// A Tenant can appear before the controller's watch shows it, by a restore or by the last write of an earlier leader.
func TestPreviewIsWarnedThoughItsTenantHasNotBeenSeen(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 1}))
	g.AwaitReady("shop")
	first, unseen := harness.Subtenant("shop", "first"), harness.Subtenant("shop", "unseen")
	g.Create(first)
	g.AwaitSubtenant(first, v1alpha1.ReasonSynced)
	g.Create(unseen)
	g.AwaitSubtenant(unseen, v1alpha1.ReasonLimitReached)

	lag := g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "tenants"})
	sibling := harness.Tenant("shop--first")
	g.Get(sibling)
	tenant := harness.TenantWith("shop--unseen", sibling.Spec)
	tenant.Labels, tenant.Annotations = sibling.Labels, sibling.Annotations
	g.Create(tenant)
	g.Edit(unseen, func() { unseen.Spec.TTL = harness.Duration(2 * time.Second) })
	g.AwaitSubtenant(unseen, v1alpha1.ReasonExpired)
	lag.Lift()
	g.AwaitGone(tenant)
	assertWarnedBeforeDelete(g, tenant.Name, 200*time.Millisecond)
}

func TestNestedPreviewReportsTheEarliestExpiry(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	shop := harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 3})
	stage := harness.SubtenantWith("shop", "stage", v1alpha1.SubtenantSpec{TTL: harness.Duration(time.Hour)})
	demo, db := harness.SubtenantWith("shop--stage", "demo", v1alpha1.SubtenantSpec{TTL: harness.Duration(12 * time.Hour)}), harness.Subtenant("shop--stage--demo", "db")
	g.Create(shop)
	g.AwaitReady("shop")
	for _, sub := range []*v1alpha1.Subtenant{stage, demo, db} {
		g.Create(sub)
		g.AwaitSubtenant(sub, v1alpha1.ReasonSynced)
	}
	awaitEnd := func(sub, with *v1alpha1.Subtenant) {
		g.AwaitObject(sub, "to end with "+with.Name, func() bool { return sub.Status.ExpiresAt.Equal(with.Status.ExpiresAt) })
	}
	awaitEnd(demo, stage)
	awaitEnd(db, stage)
	harness.AssertSays(t, g.Allotment("renew", "demo", "-n", demo.Namespace).OK(),
		"until "+stage.Status.ExpiresAt.UTC().Format(time.RFC3339), "allotment renew stage -n tenant-shop")
	if tree := g.Allotment("tree").OK(); strings.Count(tree, "in 59m") != 3 {
		t.Errorf("the tree shows other ends:\n%s", tree)
	}

	t.Log("The outer one is given longer than the one in the middle.")
	g.Edit(stage, func() { stage.Spec.TTL = harness.Duration(24 * time.Hour) })
	g.AwaitObject(demo, "to have its own end", func() bool { return time.Until(demo.Status.ExpiresAt.Time).Round(time.Hour) == 12*time.Hour })
	awaitEnd(db, demo)

	t.Log("The warning reaches those that go along.")
	g.Edit(stage, func() {
		stage.Spec.TTL = harness.Duration(time.Since(stage.CreationTimestamp.Time).Round(time.Second) + 10*time.Second)
	})
	for _, name := range []string{"demo", "db"} {
		harness.AssertSays(t, g.AwaitEvent(name, "Expiring").Message, "allotment renew stage -n tenant-shop")
	}
	g.AwaitGone(harness.Tenant("shop--stage"))
	g.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace("tenant-shop--stage--demo--db"))
}

func TestPreviewSaysThatItsNamespaceIsRetained(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	shop := harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 1, MaxSubtenantTTL: harness.Duration(time.Hour), DeletionPolicy: v1alpha1.DeletionPolicyRetain})
	g.Create(shop)
	g.AwaitReady("shop")
	preview := harness.Subtenant("shop", "pr")
	g.Create(preview)
	says := []string{`"tenant-shop--pr" stays`, `Tenant "shop" has deletionPolicy: Retain`}
	harness.AssertSays(t, g.AwaitSubtenant(preview, v1alpha1.ReasonSynced), says...)
	g.Edit(shop, func() { shop.Spec.MaxSubtenantTTL = harness.Duration(time.Second) })
	harness.AssertSays(t, g.AwaitEvent("pr", "Expiring").Message, says...)
	g.AwaitGone(harness.Tenant("shop--pr"))
	g.Edit(preview, func() { preview.Spec.Roles = v1alpha1.Roles{} })
	harness.AssertSays(t, g.AwaitSubtenant(preview, v1alpha1.ReasonExpired), says...)
	g.Get(harness.Namespace("tenant-shop--pr"))
}

func TestMistypedTTLDeletesNothing(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 1, MaxSubtenantTTL: harness.Duration(72 * time.Hour)}))
	g.AwaitReady("shop")
	preview := harness.SubtenantWith("shop", "pr", v1alpha1.SubtenantSpec{TTL: harness.Duration(time.Hour)})
	g.Create(preview)
	g.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	g.AwaitAged(preview.CreationTimestamp.Time, 2*time.Second)

	const mistake = `{apiVersion: allotment.dev/v1alpha1, kind: Subtenant, metadata: {name: pr, namespace: tenant-shop}, spec: {ttl: 1s}}`
	g.AllotmentWithInput(mistake, "plan", "-f", "-", "--fail-on=loss").OK()
	g.Edit(preview, func() { preview.Spec.TTL = harness.Duration(time.Second) })
	harness.AssertSays(t, g.AwaitSubtenant(preview, v1alpha1.ReasonExpiryHeld), "spec.ttl", "allotment renew pr -n tenant-shop")
	g.Restart()
	g.AwaitQuiet()
	g.AwaitSubtenant(preview, v1alpha1.ReasonExpiryHeld)
	if left := time.Until(preview.Status.ExpiresAt.Time).Round(time.Hour); left != 72*time.Hour {
		t.Errorf("the preview has %s left, and not the team's maximum", left)
	}

	t.Log("A renewal says that it was meant.")
	g.Allotment("renew", "pr", "-n", "tenant-shop", "--timeout=0").OK()
	g.AwaitSubtenant(preview, v1alpha1.ReasonExpired)
	g.AwaitGone(harness.Tenant("shop--pr"))
}

func TestExpiredPreviewsMayPileUp(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	shop := harness.Tenant("shop")
	g.Create(shop)
	g.AwaitReady("shop")
	// With this many roles each, 210 Subtenants fill the memory that the controller allows a team. The Tenant has no maxSubtenants,
	// so none of them gets a namespace.
	spec := v1alpha1.SubtenantSpec{TTL: harness.Duration(time.Second)}
	for i := range 64 {
		spec.Roles = append(spec.Roles, fmt.Sprint("role-", i))
	}
	var old []*v1alpha1.Subtenant
	for i := range 220 {
		old = append(old, harness.SubtenantWith("shop", fmt.Sprint("old-", i), spec))
		g.Create(old[i])
	}
	for _, sub := range old {
		g.AwaitSubtenant(sub, v1alpha1.ReasonExpired)
	}

	t.Log("A new preview is made, and it ends. An old one can be brought back.")
	g.Restart()
	g.Edit(shop, func() { shop.Spec.MaxSubtenants, shop.Spec.MaxSubtenantTTL = 2, harness.Duration(time.Hour) })
	preview, back := harness.SubtenantWith("shop", "pr", v1alpha1.SubtenantSpec{Roles: spec.Roles}), old[0]
	g.Create(preview)
	g.Edit(back, func() { back.Spec.TTL = harness.Duration(time.Hour) })
	g.Allotment("renew", back.Name, "-n", back.Namespace).OK()
	g.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	g.AwaitSubtenant(back, v1alpha1.ReasonSynced)
	g.AwaitReady("shop")
	harness.AssertSays(t, g.Allotment("tree").OK(), "and 216 more", "Expired")
	g.Edit(shop, func() { shop.Spec.MaxSubtenantTTL = harness.Duration(time.Second) })
	g.AwaitGone(harness.Tenant("shop--pr"), harness.Tenant("shop--"+back.Name))
}
