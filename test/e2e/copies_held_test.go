package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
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
	g := harness.NewCluster(t).Garden()
	var sourcesUnreadable atomic.Bool
	var refusals atomic.Int32
	intercept(g, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		query := r.URL.Query()
		readsSources := strings.HasSuffix(r.URL.Path, "/secrets") && strings.Contains(query.Get("labelSelector"), v1alpha1.LabelRole)
		if !sourcesUnreadable.Load() || !readsSources {
			return next.RoundTrip(r)
		}
		if query.Has("watch") {
			// An expired watch makes the controller list again.
			return &http.Response{StatusCode: http.StatusGone, Header: http.Header{}, Body: http.NoBody}, nil
		}
		refusals.Add(1)
		return &http.Response{StatusCode: http.StatusForbidden, Header: http.Header{}, Body: http.NoBody}, nil
	})
	g.Start(briefPruneDelay)
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")
	g.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonDelivered)

	// Only the sources are made unreadable. A controller that could not read the copies either would have nothing to delete,
	// whatever it believed about the garden.
	sourcesUnreadable.Store(true)
	g.Proxy.Cut(harness.Match{Verb: "watch", Resource: "secrets"})
	// Five tries take several times as long as the prune delay. By then, a controller that took the source for deleted would have
	// deleted the Delivery, and then the copy.
	g.Allowing(harness.LongestTimer).AwaitTrue("the list to fail again and again", func() bool { return refusals.Load() >= 5 })
	g.AssertNoRequests(harness.Match{Verb: "delete"})

	g.Rotate(source)
	sourcesUnreadable.Store(false)
	g.Allowing(harness.LongestTimer).AwaitCurrent(source, "acme")
	g.AssertNoRequests(harness.Match{Verb: "delete"})
}
