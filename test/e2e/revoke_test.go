package e2e

import (
	"net/http"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestRevokeThenRotateNeverShowsTheNewValueThoughWatchesLag(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	source := sourceWith("registry", "tenants=tier=gold", "namespace-selector=tier=gold")
	gold := func(name string) *v1alpha1.Tenant { return harness.Labelled(harness.Tenant(name), "tier=gold") }
	byRole, moved := gold("by-role"), harness.Child("moved", "stays")
	g.Create(gold("stays"), harness.Child("heir", "stays"), byRole, gold("by-label"), harness.Child("below", "by-label"), moved, source)
	g.Create(harness.Labelled(harness.Namespace("plain"), "tier=gold"))
	g.AwaitReady("stays", "heir", "by-role", "by-label", "below", "moved")
	teams := harness.In("tenant-stays", harness.Source("teams"))
	g.Create(teams)
	g.AwaitCopies("moved", "registry", "teams")
	g.AwaitCopiesIn("plain", "registry")

	g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "tenants"})
	g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "namespaces"})
	// Each revocation gets a rotation of its own, since a controller that catches up with one would also see all earlier ones.
	for _, step := range []struct {
		revoke func()
		from   []string
	}{
		{func() { g.Edit(byRole, func() { byRole.Spec.Roles = []string{} }) }, []string{"tenant-by-role"}},
		{func() { g.Label(harness.Tenant("by-label"), "tier-") }, []string{"tenant-by-label", "tenant-below"}},
		{func() { g.Label(harness.Namespace("plain"), "tier-") }, []string{"plain"}},
	} {
		step.revoke()
		g.Rotate(source)
		g.AwaitCurrent(source, "stays")
		for _, namespace := range step.from {
			g.AwaitCopiesIn(namespace)
		}
		assertNeverSent(g, source.Data["token"], step.from...)
	}

	g.Edit(moved, func() { moved.Spec.Parent = "by-label" })
	g.Rotate(teams)
	g.AwaitCurrent(teams, "heir")
	g.AwaitCopies("moved")
	assertNeverSent(g, teams.Data["token"], "tenant-moved")
}

func TestRevokeThatCannotBeSeenHoldsTheRotation(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source, leaver := sourceWith("registry", "deletion-policy=Retain"), harness.Tenant("leaver")
	g.Create(harness.Tenant("stays"), leaver, source)
	g.AwaitReady("stays", "leaver")
	g.AwaitCurrent(source, "stays", "leaver")

	g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "tenants"})
	unreadable := g.Proxy.Fail(harness.Match{Verb: "list", Resource: "tenants"}, http.StatusServiceUnavailable)
	g.Edit(leaver, func() { leaver.Spec.Roles = []string{} })
	g.Rotate(source)
	g.AwaitHits(unreadable, 3)
	assertNeverSent(g, source.Data["token"], "tenant-stays", "tenant-leaver")

	unreadable.Lift()
	g.AwaitCurrent(source, "stays")
	g.AwaitCopies("leaver")
	g.Get(harness.CopyOf(source, "leaver"))
	assertNeverSent(g, source.Data["token"], "tenant-leaver")
}
