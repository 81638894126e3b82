package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// assertRotationCosts rotates a source, and checks that the number of requests depends only on the number of recipients.
func assertRotationCosts(g *harness.Garden, source *corev1.Secret, recipients int32) {
	g.T.Helper()
	awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, recipients, recipients, 0)
	requests := g.RequestsDuring(func() {
		g.Rotate(source)
		awaitDeliveryCounts(g, source, v1alpha1.ReasonDelivered, recipients, recipients, 0)
	})
	// A list of one object costs the same in a cluster of any size.
	lists := slices.DeleteFunc(requests.Matching(harness.Match{Verb: "list"}), func(r harness.Request) bool {
		return r.Namespace != "" || r.Query.Get("limit") == "1" || r.Query.Has("fieldSelector")
	})
	if len(lists) > 0 {
		g.T.Errorf("a rotation for %d recipients listed the whole cluster:\n%s", recipients, lists)
	}
	if reads := requests.Matching(harness.Match{Verb: "get"}); len(reads) > 8 {
		g.T.Errorf("a rotation for %d recipients read:\n%s", recipients, reads)
	}
	if writes := requests.Matching(harness.Match{Verb: harness.Write, Resource: "secrets"}); len(writes) != int(recipients) {
		g.T.Errorf("a rotation for %d recipients wrote:\n%s", recipients, writes)
	}
}

func TestRotationForNobodyOrForOneTenantListsNothing(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	tenants := createNumberedTenants(g, 12)
	var narrow *corev1.Secret
	for _, tenant := range tenants {
		narrow = withAudience(v1alpha1.LabelTenant+"="+tenant, harness.Source(tenant))
		g.Create(narrow)
	}
	g.AwaitReady(tenants...)
	childless := tenantSource(tenants[0], "own")
	g.Create(childless)

	assertRotationCosts(g, childless, 0)
	assertRotationCosts(g, narrow, 1)
}

func TestTenantWhoseWritesAllFailCostsEachSourceAFewRequests(t *testing.T) {
	t.Parallel()
	const sources, tries = 20, 4
	g := harness.NewGarden(t)
	var last *corev1.Secret
	for i := range sources {
		last = harness.Source(fmt.Sprint("s", i))
		g.Create(last)
	}
	awaitDeliveryCounts(g, last, v1alpha1.ReasonDelivered, 0, 0, 0)

	g.AwaitQuiet()
	begin := len(g.Proxy.Requests(harness.Match{}))
	refusal := g.Proxy.Fail(harness.Match{Verb: harness.Write, Resource: "secrets"}, http.StatusInternalServerError)
	g.Create(harness.Tenant("failing"))
	awaitDeliveryCounts(g, last, v1alpha1.ReasonCopyFailed, 1, 0, 1)
	g.AwaitHits(refusal, sources*tries)
	requests := g.Proxy.Requests(harness.Match{})[begin:]
	for match, most := range map[harness.Match]int{
		{Verb: harness.Write, Resource: "deliveries"}:     2 * sources,
		{Verb: harness.Write, Resource: "tenants/status"}: sources,
		{Verb: harness.Write, Resource: "events"}:         2 * sources,
		{Verb: "get"}:  sources,
		{Verb: "list"}: sources / 2,
	} {
		if got := requests.Matching(match); len(got) > most {
			t.Errorf("want at most %d requests like %+v, got:\n%s", most, match, got)
		}
	}
	refusal.Lift()
	g.Allowing(harness.LongestTimer).AwaitReady("failing")
}

func TestTeamsWhoseSourcesAreSlowToReadDoNotStallTheGarden(t *testing.T) {
	t.Parallel()
	g, registry, teams := harness.NewGarden(t), harness.Source("registry"), []string{"a", "b", "c", "d", "e", "f"}
	g.Create(registry)
	for _, team := range teams {
		g.Create(harness.Tenant(team))
	}
	g.AwaitReady(teams...)

	hanging := g.Proxy.Stall(harness.Match{Verb: "get", Resource: "secrets", Name: "db"})
	for _, team := range teams {
		g.Create(harness.In(harness.NamespaceOf(team), harness.Source("db")))
	}
	const workersForTeams = 4
	g.AwaitHits(hanging, workersForTeams)
	g.Rotate(registry)
	g.AwaitCurrent(registry, teams...)

	hanging.Lift()
	for _, team := range teams {
		g.AwaitDelivery(harness.NamespaceOf(team), "secret.db", v1alpha1.ReasonDelivered)
	}
}
