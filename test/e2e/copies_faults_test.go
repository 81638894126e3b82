package e2e

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestKillRightAfterASourceIsDeletedLeavesNoCopy(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Allow(harness.BulkWork)
	source := harness.Source("registry")
	g.Create(source)
	tenants := createNumberedTenants(g, 100)
	g.AwaitCurrent(source, tenants...)

	g.Delete(source)
	g.Kill()
	g.Start(briefPruneDelay)
	for _, tenant := range tenants {
		g.AwaitCopies(tenant)
	}
}

func TestKillInTheMiddleOfAReplacementHeals(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	opaque, tls := harness.Source("cert"), harness.Source("cert", "tls.crt=1", "tls.key=2")
	tls.Type = corev1.SecretTypeTLS
	g.Create(harness.Tenant("acme"), opaque)
	g.AwaitCurrent(opaque, "acme")

	// Let the delete of the old copy through, and hold the create that follows it.
	creates := harness.Match{Verb: "create", Resource: "secrets"}
	deletion := g.Proxy.Stall(harness.Match{Verb: "delete", Resource: "secrets"})
	g.Delete(opaque)
	g.Create(tls)
	g.AwaitHits(deletion, 1)
	stall := g.Proxy.Stall(creates)
	deletion.Lift()
	g.AwaitCopies("acme")
	g.Kill()
	g.Proxy.Cut(creates)
	stall.Lift()

	g.Start()
	g.AwaitCurrent(tls, "acme")
	g.AwaitReady("acme")
}

func TestFailingCopyHoldsUpNoOtherCopyOrCleanUp(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	failing, stale := harness.Source("failing"), harness.Source("stale")
	kept := harness.CopyOf(failing, "acme")
	g.Create(harness.Tenant("acme"), harness.Tenant("other"), failing, stale)
	g.AwaitCopies("acme", "failing", "stale")
	g.Get(kept)

	// "Invalid" is also how the API refuses a change of type, but here it is no reason to replace the copy.
	refusal := g.Proxy.Fail(harness.Match{Verb: harness.Write, Namespace: "tenant-acme", Name: "failing"}, http.StatusUnprocessableEntity)
	g.Rotate(failing)
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonCopyFailed), `"failing"`, "refused by the test")
	g.AwaitEvent("acme", v1alpha1.ReasonCopyFailed)

	g.Delete(stale)
	g.Create(harness.Source("new"))
	g.AwaitCopies("acme", "failing", "new")
	g.AwaitCurrent(failing, "other")
	g.AwaitReady("other")
	g.AssertUnchanged(kept)

	refusal.Lift()
	g.AwaitCurrent(failing, "acme")
	g.AwaitReady("acme")
	g.AssertNoRequests(harness.Match{Verb: "delete", Name: "failing"})
}

func TestRetriesEventsAndStatusStayBoundedWhileEveryWriteFails(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")
	g.AwaitReady("acme")
	outage := g.Proxy.Fail(harness.Match{Verb: harness.Write, Resource: "secrets"}, http.StatusInternalServerError)
	g.Rotate(source)
	g.AwaitReason("acme", v1alpha1.ReasonCopyFailed)
	g.AwaitEvent("acme", v1alpha1.ReasonCopyFailed)

	const rotations = 50
	requests := g.RequestsDuring(func() {
		for range rotations {
			g.Rotate(source)
		}
	})
	for resource, most := range map[string]int{"secrets": rotations + 10, "tenants/status": 0, "events": 2} {
		if writes := requests.Matching(harness.Match{Verb: harness.Write, Resource: resource}); len(writes) > most {
			t.Errorf("want at most %d writes to %s, got:\n%s", most, resource, writes)
		}
	}
	outage.Lift()
	g.AwaitCurrent(source, "acme")
	g.AwaitReady("acme")
}

func TestLostRepliesDoNoHarm(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	lossy := g.Proxy.LoseReplies(harness.Match{Verb: harness.Write})
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")
	g.Rotate(source)
	g.AwaitCurrent(source, "acme")
	lossy.Lift()
	g.AwaitReady("acme")
	g.AssertNoRequests(harness.Match{Verb: "delete"})
}

func TestWatchThatStallsWithoutClosingIsReplaced(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")

	g.AwaitTrue("a watch to freeze", func() bool { return g.Proxy.Freeze(harness.Match{Verb: "watch", Resource: "secrets"}) > 0 })
	g.Rotate(source)
	// Only a timer can tell a stalled watch from one that has nothing to say.
	g.Allowing(harness.LongestTimer).AwaitCurrent(source, "acme")
}

func TestSecretValuesShowUpNowhereButInSecrets(t *testing.T) {
	t.Parallel()
	// The harness fails the test if the log has a value. This is the most verbose level.
	g := harness.NewGarden(t, "--zap-log-level=10")
	g.Create(harness.Tenant("fine"), harness.Tenant("blocked"), harness.Tenant("failing"))
	g.AwaitReady("blocked")
	g.Create(harness.Secret("tenant-blocked", "registry", "token="+harness.Value()))
	failing := harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-failing"}
	g.Proxy.Fail(failing, http.StatusInternalServerError)
	g.ExpectRetries(failing, 15)
	g.Apply("{apiVersion: v1, kind: Secret, metadata: {namespace: garden, name: registry, labels: {allotment.dev/role: any}}, stringData: {token: " + harness.Value() + "}}").OK()
	g.AwaitEvent("blocked", v1alpha1.ReasonCopyConflict)
	g.AwaitEvent("failing", v1alpha1.ReasonCopyFailed)

	before, after := harness.Secret("tenant-fine", "registry"), harness.Secret("tenant-fine", "registry")
	g.AwaitPresent(before)
	source := harness.Source("registry")
	g.Rotate(source)
	g.AwaitCurrent(source, "fine")
	// A digest of the value would have changed with the rotation. Only the annotations that say when and how the copy was written
	// may change.
	g.Get(after)
	if _, err := time.Parse(time.RFC3339, after.Annotations[v1alpha1.AnnotationChangedAt]); err != nil {
		t.Errorf("the stamp is no time: %v", err)
	}
	before.Annotations[v1alpha1.AnnotationChangedAt] = after.Annotations[v1alpha1.AnnotationChangedAt]
	before.Annotations[v1alpha1.AnnotationChange] = "updated"
	if !maps.Equal(before.Annotations, after.Annotations) || !maps.Equal(before.Labels, after.Labels) {
		t.Errorf("the copy's metadata follows its content:\nbefore: %+v\nafter:  %+v", before.ObjectMeta, after.ObjectMeta)
	}
	for where, text := range map[string]string{
		"the copy's metadata": after.ObjectMeta.String(),
		"Events and status":   g.Kubectl("get", "events,tenants,deliveries,namespaces", "--all-namespaces", "--output=yaml").OK(),
		"metrics":             fmt.Sprint(g.Controller.Metrics()),
		"the log":             g.Controller.Log(),
	} {
		if strings.Contains(text, harness.Canary) || strings.Contains(text, base64.StdEncoding.EncodeToString([]byte(harness.Canary))[:16]) {
			t.Errorf("a value shows in %s", where)
		}
	}
}

func TestCopyIsReplacedUnderAFullQuotaAndKeptUnderAnOverdrawnOne(t *testing.T) {
	t.Parallel()
	g := harness.NewQuotaCluster(t).Garden()
	g.Start(endlessPruneDelay)
	source := harness.Source("cert")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-acme", Name: "secrets"}}
	g.Create(quota)
	limitTo := func(secrets string) {
		g.Edit(quota, func() { quota.Spec.Hard = corev1.ResourceList{corev1.ResourceSecrets: resource.MustParse(secrets)} })
		g.Allowing(harness.LongestTimer).AwaitTrue("the quota to be in force", func() bool {
			err := g.Client.Create(g.Context(), harness.Secret("tenant-acme", "probe"), client.DryRunAll)
			return err != nil && strings.Contains(err.Error(), "used: secrets=1, limited: secrets="+secrets)
		})
	}
	// A Secret's type cannot change, so its copy has to be replaced.
	retype := func(to corev1.SecretType) {
		g.Delete(source)
		source = harness.Source("cert")
		source.Type = to
		g.Create(source)
	}

	limitTo("1")
	retype("example.com/second")
	g.AwaitCurrent(source, "acme")
	g.AwaitReady("acme")

	limitTo("0")
	kept := harness.CopyOf(source, "acme")
	g.Get(kept)
	retype("example.com/third")
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonCopyFailed), `"cert"`, "quota")
	g.AssertUnchanged(kept)

	g.Delete(quota)
	g.Allowing(harness.LongestTimer).AwaitCurrent(source, "acme")
}
