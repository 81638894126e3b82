package e2e

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// loggedError says whether one line of a controller's log is an error and holds all the parts.
func loggedError(controller *harness.Controller, parts ...string) bool {
	for line := range strings.Lines(controller.Log()) {
		var entry struct{ Level string }
		lacks := func(part string) bool { return !strings.Contains(line, part) }
		isError := json.Unmarshal([]byte(line), &entry) == nil && entry.Level == "error"
		if isError && !slices.ContainsFunc(parts, lacks) {
			return true
		}
	}
	return false
}

func TestUnobservedSecretsAreReportedEverywhereUntilTheWatchRecovers(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay, "--leader-elect")
	rotated, deleted, steady := harness.Source("rotated"), harness.Source("deleted"), harness.Source("steady")
	settings, narrowed := harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "settings", "key=1"), "settings"), harness.Tenant("narrowed")
	g.Create(harness.Tenant("acme"), narrowed, rotated, deleted, steady, settings)
	g.AwaitCopies("acme", "deleted", "rotated", "steady")
	g.AwaitCopies("narrowed", "deleted", "rotated", "steady")
	g.AwaitDelivery(harness.GardenNamespace, "secret.deleted", v1alpha1.ReasonDelivered)
	g.AwaitReady("acme")
	standby := g.Through(g.Proxy.Config).Launch(briefPruneDelay, "--leader-elect")
	standby.AwaitReady()
	replicas := []*harness.Controller{g.Controller, standby}

	lift := g.Proxy.Blind("secrets")
	g.Rotate(rotated)
	g.Delete(deleted)
	for _, name := range []string{"secret.rotated", "secret.steady"} {
		delivery := g.Allowing(harness.LongestTimer).AwaitDelivery(harness.GardenNamespace, name, v1alpha1.ReasonUnobserved)
		harness.AssertContains(t, harness.DeliveryMessage(delivery), "secrets", "refused by the test")
		if !meta.IsStatusConditionFalse(delivery.Status.Conditions, v1alpha1.ConditionReady) {
			t.Errorf("the Delivery says %+v", delivery.Status)
		}
	}
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonUnobserved), "secrets", "refused by the test")
	g.Allotment("wait", "secret/steady", "--timeout=0").Fails("refused by the test")
	for _, replica := range replicas {
		g.AwaitUnobservedGrows(replica, "resource=secrets")
		g.AwaitTrue("an error in the log", func() bool { return loggedError(replica, "secrets", "refused by the test") })
		if seconds := replica.Unobserved("resource=configmaps"); seconds != 0 {
			t.Errorf("ConfigMaps count as unobserved for %g s", seconds)
		}
	}

	t.Log("Other kinds go on and roles still revoke, but no copy is made from what cannot be seen.")
	g.Create(harness.Tenant("newcomer"))
	g.AwaitPresent(harness.ConfigMap("tenant-newcomer", "settings"))
	g.AwaitReason("newcomer", v1alpha1.ReasonUnobserved)
	g.AwaitDelivery(harness.GardenNamespace, "configmap.settings", v1alpha1.ReasonDelivered)
	g.Edit(narrowed, func() { narrowed.Spec.Roles = v1alpha1.Roles{"steady"} })
	g.AwaitCopies("narrowed", "steady")
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-newcomer"})
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "deliveries"})
	// The garbage collector deletes a Delivery with its source. If the controller made it again each time, the two would loop.
	if creates := g.Proxy.Requests(harness.Match{Verb: "create", Resource: "deliveries", Name: "secret.deleted"}); len(creates) > 1 {
		t.Errorf("the Delivery of the deleted source was made %d times", len(creates))
	}

	lift()
	g.Allowing(harness.LongestTimer).AwaitCurrent(rotated, "acme", "newcomer")
	g.Allowing(harness.LongestTimer).AwaitCopies("acme", "rotated", "steady")
	g.Allowing(harness.LongestTimer).AwaitReady("acme", "narrowed", "newcomer")
	g.Allotment("wait", "secret/rotated").OK()
	for _, replica := range replicas {
		g.Allowing(harness.LongestTimer).AwaitTrue("the gauge to be 0 again", func() bool { return replica.Unobserved() == 0 })
	}
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Namespace: "tenant-newcomer", Name: "deleted"})
}

// Who should have a copy depends on the Tenants, so a Delivery cannot be Ready while the Tenants are unobserved.
func TestTenantsThatNeverAnswerAreUnobservedToo(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source, leaver := harness.Source("registry"), harness.Tenant("leaver")
	g.Create(leaver, source)
	delivery := awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 1, 1, 0)

	watches := harness.Match{Verb: "watch", Resource: "tenants"}
	hangingWatches, hangingLists := g.Proxy.Stall(watches), g.Proxy.Stall(harness.Match{Verb: "list", Resource: "tenants"})
	g.Proxy.Cut(watches)
	g.Edit(leaver, func() { leaver.Spec.Roles = v1alpha1.Roles{} })
	g.Allowing(harness.LongestTimer).AwaitObject(delivery, "not to be Ready", func() bool {
		return meta.IsStatusConditionFalse(delivery.Status.Conditions, v1alpha1.ConditionReady)
	})
	harness.AssertContains(t, harness.DeliveryMessage(delivery), "tenants")
	g.AwaitUnobservedGrows(g.Controller)

	hangingWatches.Lift()
	hangingLists.Lift()
	g.Allowing(harness.LongestTimer).AwaitCopies("leaver")
	g.Allowing(harness.LongestTimer).AwaitReady("leaver")
}

func TestFirstListThatFailsKeepsDeliveriesAndNoTenantTurnsReady(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 1, 1, 0)
	g.Stop()

	lift := g.Proxy.Blind("secrets")
	g.Create(harness.Tenant("newcomer"))
	g.Controller = g.Through(g.Proxy.Config).Launch(briefPruneDelay)
	for _, tenant := range []string{"newcomer", "acme"} {
		harness.AssertContains(t, g.AwaitReason(tenant, v1alpha1.ReasonUnobserved), "secrets", "refused by the test")
	}
	g.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonUnobserved)
	g.AwaitUnobservedGrows(g.Controller, "resource=secrets")
	for _, write := range g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "tenants/status", Name: "newcomer"}) {
		if strings.Contains(string(write.Body), v1alpha1.ReasonSynced) {
			t.Errorf("the new Tenant was Ready without its copy: %s", write.Body)
		}
	}

	lift()
	g.Allowing(harness.LongestTimer).AwaitCurrent(source, "newcomer")
	g.AwaitReady("acme", "newcomer")
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 2, 2, 0)
	g.AwaitQuiet()
	g.AssertNoRequests(harness.Match{Verb: "delete"})
}

// selectsCopies tells a list or watch of copies from those of sources and of other Secrets.
func selectsCopies(query url.Values) bool {
	return strings.HasPrefix(query.Get("labelSelector"), v1alpha1.LabelCopy)
}

func TestFailingWatchesBackOffAndDownloadNothingAgain(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	var downloads atomic.Int32
	intercept(g, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		listsSecrets := r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, "/secrets") && !r.URL.Query().Has("watch")
		metadataOnly := strings.Contains(r.Header.Get("Accept"), "PartialObjectMetadata")
		if listsSecrets && selectsCopies(r.URL.Query()) && !metadataOnly {
			downloads.Add(1)
		}
		return next.RoundTrip(r)
	})
	g.Start()
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, 1, 1, 0)

	watches := harness.Match{Verb: "watch", Resource: "secrets"}
	tries := func() harness.Requests {
		return slices.DeleteFunc(g.Proxy.Requests(watches), func(r harness.Request) bool {
			return r.Status != http.StatusInternalServerError || !selectsCopies(r.Query)
		})
	}
	downloads.Store(0)
	failing := g.Proxy.Fail(watches, http.StatusInternalServerError)
	g.Proxy.Cut(watches)
	g.AwaitTrue("the watch on copies to fail a few times", func() bool { return len(tries()) >= 4 })
	if n := downloads.Load(); n > 0 {
		t.Errorf("the copies were downloaded %d times, although none had changed", n)
	}
	// This is a lower bound, so a slow machine cannot fail it.
	g.Allowing(harness.LongestTimer).AwaitTrue("the watch on copies to pause for 5 s between tries", func() bool {
		failed := tries()
		return time.Since(failed[len(failed)-1].Time) > 5*time.Second
	})

	g.Rotate(source)
	failing.Lift()
	g.Allowing(harness.LongestTimer).AwaitCurrent(source, "acme")
}

func TestLogHasTheCausesAndWarningsThatStatusLeavesOut(t *testing.T) {
	t.Parallel()
	const warning = "this cluster closes on Friday"
	g := harness.NewCluster(t).Garden()
	intercept(g, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		reply, err := next.RoundTrip(r)
		createsSecret := r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/secrets")
		if err == nil && createsSecret {
			reply.Header.Add("Warning", `299 - "`+warning+`"`)
		}
		return reply, err
	})
	g.Start()
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")
	g.AwaitReady("acme")

	// The proxy hangs up without an answer, which a client reports as EOF.
	hangUps := g.Proxy.Before(harness.Match{Verb: "update", Resource: "secrets"}, func(harness.Request) { panic(http.ErrAbortHandler) })
	g.Rotate(source)
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonCopyFailed), "could not be reached")
	tenant := harness.Tenant("acme")
	g.Get(tenant)
	g.AwaitHits(hangUps, hangUps.Hits()+2)
	g.AssertUnchanged(tenant)
	harness.AssertContains(t, g.Controller.Log(), "EOF", warning)
	if counted := g.Controller.Metrics().Sum("rest_client_requests_total", "method=PUT", "code=<error>"); counted == 0 {
		t.Error("rest_client_requests_total does not count the updates that failed")
	}

	hangUps.Lift()
	g.AwaitCurrent(source, "acme")
}

// The watch on a team's sources only says that one has changed. The content takes a separate read, which can fail on its own.
func TestTeamsSourceThatCannotBeReadIsUnobserved(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	child, source := harness.Tenant("shop"), tenantSource("acme", "db")
	child.Spec.Parent = "acme"
	g.Create(harness.Tenant("acme"), child)
	g.AwaitReady("acme", "shop")
	g.Create(source)
	g.AwaitCurrent(source, "shop")
	g.AwaitDelivery(source.Namespace, "secret.db", v1alpha1.ReasonDelivered)

	failing := g.Proxy.Fail(harness.Match{Verb: "get", Resource: "secrets", Namespace: source.Namespace}, http.StatusInternalServerError)
	g.Rotate(source)
	delivery := g.Allowing(harness.LongestTimer).AwaitDelivery(source.Namespace, "secret.db", v1alpha1.ReasonUnobserved)
	harness.AssertContains(t, harness.DeliveryMessage(delivery), `cannot read Secret "db"`, "refused by the test")
	g.AwaitReason("shop", v1alpha1.ReasonUnobserved)
	g.AwaitUnobservedGrows(g.Controller, "resource=secrets")

	// A controller that has never read the source must not take it for deleted.
	g.Restart()
	g.AwaitQuiet()
	g.AssertUnchanged(delivery)

	failing.Lift()
	g.AwaitCurrent(source, "shop")
	g.AwaitDelivery(source.Namespace, "secret.db", v1alpha1.ReasonDelivered)
	g.AwaitReady("acme", "shop")
}
