package e2e

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWritesRunInParallelUnderOneBound(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]struct{ tenants, sources int }{"across tenants": {8, 1}, "within a tenant": {1, 8}} {
		t.Run(name, func(t *testing.T) {
			g := harness.NewGarden(t, "--max-concurrent-writes=3")
			tenants := createNumberedTenants(g, size.tenants)
			g.AwaitReady(tenants...)

			writes := harness.Match{Verb: harness.Write, Resource: "secrets"}
			stall := g.Proxy.Stall(writes)
			var names []string
			for i := range size.sources {
				names = append(names, fmt.Sprint("source-", i))
				g.Create(harness.Source(names[i]))
			}
			g.AwaitHits(stall, 3)
			g.AwaitQuiet()
			if n := g.Proxy.InFlight(writes); n != 3 {
				t.Errorf("%d writes are under way, want 3", n)
			}
			stall.Lift()
			for _, tenant := range tenants {
				g.AwaitCopies(tenant, names...)
			}
		})
	}
}

func TestFiveHundredTenantsCostOneWriteEachAndARestartNone(t *testing.T) {
	t.Parallel()
	const tenants, sources = 500, 10
	g := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	g.Allow(harness.BulkWork)
	for i := range sources {
		g.Create(harness.Source(fmt.Sprint("source-", i), "token="+strings.Repeat("x", 4096)))
	}
	g.Start(briefPruneDelay)
	names := createNumberedTenants(g, tenants)
	g.AwaitReady(names...)

	source := harness.Source("source-0")
	for _, change := range []struct {
		name string
		act  func()
	}{
		{"rotating", func() { g.Rotate(source); g.AwaitCurrent(source, names...) }},
		{"withdrawing", func() { g.Withdraw(source); awaitSecretsWithRole(g, "source-0", 0) }},
		{"sharing", func() {
			g.Label(source, v1alpha1.LabelRole+"=source-0")
			awaitSecretsWithRole(g, "source-0", tenants+1)
		}},
	} {
		assertOneWriteEach(t, change.name, g.RequestsDuring(change.act), tenants)
	}

	// The race detector swells the process, but not what the Go runtime holds.
	metrics := g.Controller.Metrics()
	held := metrics.Sum("go_memstats_sys_bytes") - metrics.Sum("go_memstats_heap_released_bytes")
	t.Logf("the runtime holds %.0f MiB, and %.0f MiB are resident", held/(1<<20), metrics.Sum("process_resident_memory_bytes")/(1<<20))
	if held == 0 || held > 64<<20 {
		t.Error("want less than 64 MiB")
	}

	g.AssertNoWritesDuring(func() { g.Restart(briefPruneDelay) })
}

func awaitSecretsWithRole(g *harness.Garden, role string, n int) {
	g.T.Helper()
	g.AwaitTrue(fmt.Sprint(n, " Secrets with the role ", role), func() bool {
		var secrets corev1.SecretList
		g.List(&secrets, client.MatchingLabels{v1alpha1.LabelRole: role})
		return len(secrets.Items) == n
	})
}

func assertOneWriteEach(t *testing.T, change string, requests harness.Requests, copies int) {
	t.Helper()
	var writes, events int
	var others harness.Requests
	for _, request := range requests {
		switch {
		case request.Verb == "watch" || request.Resource == "deliveries":
			// The number of these requests grows with time, not with copies.
		case request.Verb == "get" || request.Verb == "list":
			others = append(others, request)
		case request.Resource == "secrets":
			writes++
		case request.Resource == "events" && events == 0 && change == "withdrawing":
			events++ // The record has one Event for a withdrawal, however many copies go.
		default:
			t.Errorf("%s a source caused the write %s", change, request)
		}
	}
	if writes != copies || len(others) > 15 {
		t.Errorf("%s a source made %d writes for %d copies, and these reads:\n%s", change, writes, copies, others)
	}
}

func TestUnrelatedSecretsCostNoMemory(t *testing.T) {
	t.Parallel()
	const secrets, size = 10_000, 2048
	g := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	g.Allow(harness.BulkWork)
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	g.Start()
	// Count the bytes allocated, since memory that is never allocated cannot be kept. Unlike the size of the heap, this figure does
	// not depend on when the garbage collector ran.
	allocated := func() float64 {
		g.Rotate(source)
		g.AwaitCurrent(source, "acme")
		return g.Controller.Metrics().Sum("go_memstats_alloc_bytes_total")
	}
	before := allocated()

	var load errgroup.Group
	load.SetLimit(4)
	for i := range secrets {
		load.Go(func() error {
			namespace := []string{harness.GardenNamespace, "tenant-acme", "default"}[i%3]
			return g.Client.Create(t.Context(), harness.Secret(namespace, fmt.Sprint("unrelated-", i), "key="+strings.Repeat("x", size)))
		})
	}
	g.Must(load.Wait())
	running := allocated()
	g.Restart()
	restarted := allocated()

	t.Logf("allocated: %.0f bytes before, %.0f after, %.0f after a restart", before, running, restarted)
	// Merely receiving the unrelated Secrets would allocate a multiple of their size.
	if before == 0 || max(running, restarted)-before > secrets*size {
		t.Errorf("the controller's memory grows with %d bytes of other people's Secrets", secrets*size)
	}
}
