package e2e

import (
	"net/http"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestLostGardenHoldsItsCopiesUntilTheirSourcesReturn(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	source, garden := harness.Source("registry"), harness.Namespace(harness.GardenNamespace)
	copied := harness.CopyOf(source, "acme")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitPresent(copied)

	g.Delete(garden)
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonGardenNotFound), harness.GardenNamespace)
	g.AwaitGone(garden)

	g.Create(garden, harness.Source("tls"))
	g.AwaitCopies("acme", "registry", "tls")
	g.AwaitQuiet()
	g.AssertUnchanged(copied)

	returned := harness.Source("registry")
	g.Create(returned)
	g.AwaitCurrent(returned, "acme")
	g.Delete(returned)
	g.AwaitCopies("acme", "tls")
}

func TestMistypedGardenHoldsCopiesButRolesStillRevoke(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	acme, registry := harness.Tenant("acme"), harness.Source("registry")
	copied := harness.CopyOf(registry, "acme")
	g.Create(acme, registry, harness.Source("tls"))
	g.AwaitCopies("acme", "registry", "tls")
	g.Get(copied)

	g.Restart("--garden-namespace=gardne", briefPruneDelay)
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonGardenNotFound), "gardne", "--garden-namespace")
	g.Edit(acme, func() { acme.Spec.Roles = []string{"registry"} })
	g.AwaitCopies("acme", "registry")
	g.AwaitQuiet()

	g.Restart()
	g.AwaitReady("acme")
	g.AssertUnchanged(copied)
}

func TestUnreadableGardenDoesNotMeanAnEmptyOne(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")

	// An expired watch makes the controller list again, and the list fails.
	watches := harness.Match{Verb: "watch", Resource: "secrets"}
	expired := g.Proxy.Fail(watches, http.StatusGone)
	unreadable := g.Proxy.Fail(harness.Match{Verb: "list", Resource: "secrets"}, http.StatusForbidden)
	g.Proxy.Cut(watches)
	g.AwaitHits(unreadable, 2)
	g.Rotate(source)
	expired.Lift()
	unreadable.Lift()

	g.AwaitCurrent(source, "acme")
	g.AssertNoRequests(harness.Match{Verb: "delete"})
}
