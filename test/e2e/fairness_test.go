package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// backlog is how many writes a story holds up. With oneWriter they are sent one by one, in the order of the queue.
const (
	backlog   = 30
	oneWriter = "--max-concurrent-writes=1"
)

// assertOvertakes checks that urgent requests do not wait behind a backlog. pileUp causes a backlog of requests that match slow,
// and act causes the urgent ones. Each urgent request must be sent while at least a fifth of the backlog is still waiting. The slow
// requests are delayed, but not for so long that the controller would count them as hanging.
func assertOvertakes(g *harness.Garden, slow harness.Match, pileUp, act func(), urgent ...harness.Match) {
	g.T.Helper()
	g.AwaitQuiet()
	begin := len(g.Proxy.Requests(harness.Match{}))
	since := func() harness.Requests { return g.Proxy.Requests(harness.Match{})[begin:] }
	delay := g.Proxy.Delay(slow, 400*time.Millisecond)
	pileUp()
	g.AwaitHits(delay, 2)
	act()
	for _, match := range urgent {
		g.Allowing(harness.BulkWork).AwaitTrue(fmt.Sprintf("a request like %+v to succeed", match), func() bool {
			return slices.ContainsFunc(since().Matching(match), succeeded)
		})
		requests := since()
		at := slices.IndexFunc(requests, func(r harness.Request) bool { return succeeded(r) && len(harness.Requests{r}.Matching(match)) > 0 })
		if ahead := len(requests[:at].Matching(slow)); ahead > backlog*4/5 {
			g.T.Errorf("%s waited for %d requests of a backlog of %d", requests[at], ahead, backlog)
		}
	}
	delay.Lift()
	g.AwaitTrue("the backlog to drain", func() bool { return len(since().Matching(slow)) >= backlog })
}

func succeeded(r harness.Request) bool { return r.Status/100 == 2 }

// victim is a garden with the Tenant "victim", which must not suffer from the load that other tenants cause.
type victim struct {
	*harness.Garden
	source *corev1.Secret
}

var (
	victimsRotation   = harness.Match{Verb: "update", Resource: "secrets", Namespace: "tenant-victim"}
	victimsRevocation = harness.Match{Verb: "delete", Resource: "secrets", Namespace: "tenant-victim"}
)

func newVictim(t *testing.T) victim {
	t.Helper()
	v := victim{harness.NewGarden(t, oneWriter), harness.Source("rotated")}
	v.Create(harness.TenantWithRoles("victim", "rotated", "revoked"), v.source, harness.Source("revoked"))
	v.AwaitCopies("victim", "revoked", "rotated")
	return v
}

func (v victim) revoke() {
	tenant := harness.Tenant("victim")
	v.Edit(tenant, func() { tenant.Spec.Roles = v1alpha1.Roles{"rotated"} })
}

func (v victim) revokeAndRotate() {
	v.revoke()
	v.Rotate(v.source)
}

func TestTeamThatChangesItsPreviewsRolesTakesTurnsWithOthers(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	// There are many previews, so that taking turns between namespaces would not be enough.
	team := harness.TenantWithRoles("team", "own")
	team.Spec.MaxSubtenants = backlog
	v.Create(team)
	v.AwaitReady("team")
	v.Create(harness.WithRole(tenantSource("team", "own"), "own"))
	previews := make([]*v1alpha1.Subtenant, backlog)
	for i := range previews {
		previews[i] = harness.Subtenant("team", fmt.Sprint("p", i))
		previews[i].Spec.Roles = v1alpha1.Roles{}
		v.Create(previews[i])
	}
	for _, preview := range previews {
		v.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	}

	assertOvertakes(v.Garden, harness.Match{Verb: "create", Resource: "secrets"}, func() {
		for _, preview := range previews {
			v.Edit(preview, func() { preview.Spec.Roles = v1alpha1.Roles{"own"} })
		}
	}, v.revokeAndRotate, victimsRevocation, victimsRotation)
}

func TestOnboardingDoesNotHoldUpARevocation(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	assertOvertakes(v.Garden, harness.Match{Verb: "create", Resource: "secrets"}, func() {
		for i := range backlog {
			v.Create(harness.TenantWithRoles(fmt.Sprint("t", i), "rotated"))
		}
	}, v.revoke, victimsRevocation)
}

func TestRevocationThatFailsOnceStaysAheadOfARotation(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	wide := harness.Source("wide")
	v.Create(wide)
	for i := range backlog {
		v.Create(harness.TenantWithRoles(fmt.Sprint("t", i), "wide"))
	}
	awaitDeliveryCounts(v.Garden, wide, v1alpha1.ReasonDelivered, backlog, backlog, 0)

	v.Proxy.FailOnce(victimsRevocation, http.StatusInternalServerError)
	assertOvertakes(v.Garden, harness.Match{Verb: "update", Name: "wide"}, func() { v.Rotate(wide) }, v.revoke, victimsRevocation)
}

func TestPullSecretForManyAccountsCostsOneWriteEachAndTakesTurns(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	v.Create(harness.TenantWithRoles("team", "pull"))
	v.AwaitPresent(harness.ServiceAccount("tenant-team", "default"))
	for i := range backlog - 1 {
		v.Create(harness.ServiceAccount("tenant-team", fmt.Sprint("a", i)))
	}

	accounts := harness.Match{Resource: "serviceaccounts", Namespace: "tenant-team"}
	assertOvertakes(v.Garden, accounts, func() { v.Create(sourceWith("pull", "image-pull-secret-for=*")) },
		v.revokeAndRotate, victimsRevocation, victimsRotation)
	v.AwaitReady("team")
	v.AwaitQuiet()
	if requests := v.Proxy.Requests(accounts); len(requests) != backlog {
		t.Errorf("want one request for each of %d accounts, got:\n%s", backlog, requests)
	}
}

func TestRefusedSubtenantsDoNotHoldUpAnotherTeamsPreview(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("noisy"), harness.TenantWith("other", v1alpha1.TenantSpec{MaxSubtenants: 1}))
	g.AwaitReady("noisy", "other")
	preview := harness.Subtenant("other", "preview")
	assertOvertakes(g, harness.Match{Verb: harness.Write, Resource: "subtenants/status", Namespace: "tenant-noisy"}, func() {
		for i := range backlog {
			g.Create(harness.Subtenant("noisy", fmt.Sprint("p", i)))
		}
	}, func() { g.Create(preview) }, harness.Match{Verb: "create", Resource: "tenants"})
	g.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
}
