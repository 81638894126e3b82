package teams_test

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func lasting(d time.Duration) *metav1.Duration { return &metav1.Duration{Duration: d} }

// assertNotice goes by the controller's requests: its last warning, and its delete of the Tenant.
func assertNotice(g *harness.Garden, tenant string, least time.Duration) {
	g.T.Helper()
	var warned time.Time
	for _, write := range g.Proxy.Requests(harness.Match{Verb: harness.Write}) {
		if event, is := write.Object().(*corev1.Event); is && event.Reason == "Expiring" && write.Status == http.StatusCreated && strings.Contains(event.Message, `"`+tenant+`"`) {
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

// The recipe is the manual's own, run as a member of the team.
func TestPipelineRecipe(t *testing.T) {
	g := newBudgetGarden(t)
	manual, err := os.ReadFile("../../docs/previews.md")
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
	g.Edit(payments, func() { payments.Spec.MaxSubtenantTTL = lasting(10 * time.Second) })
	harness.AssertSays(t, g.AwaitEvent("pr-42", "Expiring").Message, "allotment renew pr-42 -n tenant-payments")
	harness.AssertSays(t, g.AwaitSubtenant(preview, v1alpha1.ReasonExpired), "allotment renew pr-42 -n tenant-payments")
	g.AwaitGone(harness.Namespace(app.Namespace))
	assertNotice(g, "payments--pr-42", time.Second)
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
	shop := harness.TenantWith("shop", v1alpha1.TenantSpec{MaxSubtenants: 3, MaxSubtenantTTL: lasting(time.Hour)})
	g.Create(shop)
	g.AwaitReady("shop")
	forgotten, paused := harness.Subtenant("shop", "forgotten"), harness.Subtenant("shop", "paused")
	cheat := harness.Annotated(harness.SubtenantWith("shop", "cheat", v1alpha1.SubtenantSpec{TTL: lasting(9999 * time.Hour)}), v1alpha1.AnnotationRenewedAt+"=2999-01-01T00:00:00Z")
	for _, sub := range []*v1alpha1.Subtenant{forgotten, paused, cheat} {
		g.Create(sub)
		if g.AwaitSubtenant(sub, v1alpha1.ReasonSynced); time.Until(sub.Status.ExpiresAt.Time) > time.Hour {
			t.Errorf("%s expires at %s", sub.Name, sub.Status.ExpiresAt)
		}
	}
	harness.AssertSays(t, g.Allotment("tree").OK(), "EXPIRES", "True in 59m")
	waiting := harness.Subtenant("shop", "waiting")
	g.Annotate(harness.Tenant("shop--paused"), v1alpha1.AnnotationPaused+"=true")
	g.AwaitObject(paused, "to have no end", func() bool { return paused.Status.ExpiresAt == nil })

	t.Log("Their time runs out during an outage, and then no Event can be stored.")
	g.Stop()
	g.Edit(shop, func() { shop.Spec.MaxSubtenantTTL = lasting(12 * time.Second) })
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
		assertNotice(g, "shop--"+sub.Name, 1200*time.Millisecond)
	}
	g.Get(harness.Tenant("shop--paused"))

	t.Log("An expired preview frees its place.")
	g.Edit(shop, func() { shop.Spec.MaxSubtenantTTL = lasting(time.Hour) })
	g.Allotment("renew", "waiting", "-n", "tenant-shop").OK()
	g.Allowing(harness.GarbageCollection).AwaitSubtenant(waiting, v1alpha1.ReasonSynced)
	g.Annotate(waiting, v1alpha1.AnnotationRenewedAt+"=tomorrow")
	harness.AssertSays(t, g.AwaitEvent("waiting", "InvalidRenewal").Message, "2030-01-31T12:00:00Z")
	g.Allotment("renew", "wating", "-n", "tenant-shop").Fails(`did you mean "waiting"?`)
}

// A Tenant can appear behind the controller's back, by a restore or by the last write of an earlier leader.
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
	g.Edit(unseen, func() { unseen.Spec.TTL = lasting(2 * time.Second) })
	g.AwaitSubtenant(unseen, v1alpha1.ReasonExpired)
	lag.Lift()
	g.AwaitGone(tenant)
	assertNotice(g, tenant.Name, 200*time.Millisecond)
}
