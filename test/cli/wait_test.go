package cli_test

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWaitSucceedsOnlyOnceEveryoneHasTheLatestVersion(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	source := harness.Source("registry")
	g.Create(harness.Tenant("fast"), harness.Tenant("slow"), source)
	harness.AssertSays(t, g.Allotment("wait", "secret/registry").OK(), "is delivered: 2 of 2 copies current")
	g.AwaitCurrent(source, "fast", "slow")

	stall := g.Proxy.Stall(harness.Match{Verb: "update", Resource: "secrets", Namespace: "tenant-slow"})
	g.Rotate(source)
	g.AwaitCurrent(source, "fast")
	g.AwaitTrue("the straggler to be reported", func() bool {
		return g.AwaitDelivery("garden", "secret.registry", v1alpha1.ReasonInProgress).Status.Current == 1
	})
	late := g.Allotment("wait", "secret/registry", "--timeout=300ms")
	late.Fails("timed out", "1 of 2 copies current", "tenant-slow")
	assertOmits(t, late.Stdout+late.Stderr, "tenant-fast", "\x1b")
	stall.Lift()
	if state := decode[struct{ SourceVersion string }](t, g.Allotment("wait", "secret/registry", "-o", "json").OK()); state.SourceVersion != source.ResourceVersion {
		t.Errorf("version %s was reported, want %s", state.SourceVersion, source.ResourceVersion)
	}

	// From here on the Delivery says Delivered, and is out of date.
	g.Stop()
	g.Create(harness.Tenant("newcomer"))
	g.Allotment("wait", "secret/registry", "--timeout=0").Fails("tenant-newcomer", "see that the controller runs")
	g.Delete(harness.Tenant("newcomer"))
	before := source.ResourceVersion
	g.Rotate(source)
	g.Allotment("wait", "secret/registry", "--timeout=0").Fails("has not reported on its latest version")

	pipeline := grant(g, "pipeline", "get", "deliveries")
	pipeline.Allotment("wait", "secret/registry").Fails("permission denied", `cannot get resource "secrets"`, "--changed-from")
	for _, version := range []string{before, source.ResourceVersion} {
		pipeline.Allotment("wait", "secret/registry", "--changed-from", version, "--timeout=0").Fails("No version after " + version)
	}
	pipeline.Allotment("wait", "secret/registry", "--changed-from=").Fails("is not a resourceVersion")
	g.Start()
	pipeline.Allotment("wait", "secret/registry", "--changed-from", before).OK()
	for _, tenant := range []string{"fast", "slow"} {
		copied := harness.CopyOf(source, tenant)
		g.Get(copied)
		if string(copied.Data["token"]) != string(source.Data["token"]) {
			t.Errorf("wait succeeded before %s had the new value", tenant)
		}
	}
}

func TestWaitFailsForWhatWillNotArrive(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(harness.Tenant("shop"), harness.Secret("garden", "private"),
		harness.Annotated(harness.Source("paused"), "allotment.dev/paused=true"),
		harness.Annotated(harness.Source("invalid"), "allotment.dev/keys=nokey"),
		harness.Annotated(harness.Source("lonely"), "allotment.dev/tenants=tier=gold"))
	g.AwaitDelivery("garden", "secret.invalid", v1alpha1.ReasonInvalidSource)
	g.AwaitDelivery("garden", "secret.lonely", v1alpha1.ReasonDelivered)
	g.Allotment("wait", "secret/paused", "--timeout=1h").Fails("has not been delivered", "is paused")
	g.Allotment("wait", "secret/invalid", "--timeout=0").Fails(`no key "nokey"`)
	g.Allotment("wait", "secret/lonely", "--timeout=0").Fails("No tenant or namespace is entitled")
	g.Allotment("wait", "secret/private").Fails("lacks the label")
	g.Allotment("wait", "secret/lonley").Fails(`did you mean "lonely"?`)
}

func TestWaitFailsWhileARevokedCopyIsUncounted(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	leaver := harness.Tenant("leaver")
	g.Create(harness.Source("db"), harness.Tenant("shop"), leaver)
	g.AwaitReady("shop", "leaver")
	g.Allotment("wait", "secret/db").OK()
	g.Stop()
	g.Edit(leaver, func() { leaver.Spec.Roles = v1alpha1.Roles{} })
	result := g.Allotment("wait", "secret/db", "--timeout=0")
	result.Fails()
	harness.AssertContains(t, result.Stdout+result.Stderr, "tenant-leaver", "still has a copy that is revoked")
	g.Start()
	g.Allotment("wait", "secret/db").OK()
}

func TestWaitFailsForAKindThatTheControllerCannotSee(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(harness.Tenant("shop"), harness.Source("registry"), harness.WithRole(harness.ConfigMap("garden", "settings", "key=1"), "settings"))
	g.Allotment("wait", "configmap/settings").OK()
	pipeline := grant(g, "pipeline", "get", "deliveries")

	// If the first list after a start fails, the resource is unobserved at once. So a restart saves the story half a minute.
	g.Stop()
	lift := g.Proxy.Blind("configmaps")
	g.Start()
	g.AwaitDelivery("garden", "configmap.settings", v1alpha1.ReasonUnobserved)
	g.Allotment("wait", "configmap/settings", "--timeout=0").Fails("configmaps", "refused by the test")
	pipeline.Allotment("wait", "configmap/settings", "--changed-from=1", "--timeout=0").Fails("configmaps", "refused by the test")
	g.Allotment("wait", "secret/registry").OK()

	lift()
	g.Allowing(harness.LongestTimer).AwaitDelivery("garden", "configmap.settings", v1alpha1.ReasonDelivered)
	g.Allotment("wait", "configmap/settings").OK()
}
