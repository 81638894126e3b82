//go:build long

package limits

import (
	"flag"
	"slices"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

var churnFlag = flag.Duration("churn", 20*time.Minute, "How long the churn lasts")

const (
	tickInterval = 2 * time.Second
	// lifetime is the number of ticks after which a generation is deleted.
	lifetime = 5
)

// generation returns the objects that one tick creates. No name is used twice, so anything that the controller remembers by name,
// and fails to forget, piles up.
func generation(n int) (tenant *v1alpha1.Tenant, others []client.Object) {
	name := numbered(n)
	tenant = harness.TenantWith(name, v1alpha1.TenantSpec{Parent: "root", MaxSubtenants: 1, Access: []v1alpha1.Access{
		{ClusterRole: "view", Subjects: []v1alpha1.Subject{{Kind: "Group", Name: name}}},
	}})
	home := harness.NamespaceOf("root")
	return tenant, []client.Object{
		harness.Secret(home, name, "token=foreign"),
		harness.Source(name),
		harness.WithRole(harness.ConfigMap(home, name, "from=root"), name),
		harness.Annotated(harness.Source(name+"-invalid"), v1alpha1.AnnotationTenants+"=((("),
	}
}

func TestChurnLeavesMemoryAndGoroutinesLevel(t *testing.T) {
	profiles, err := controlplane.FreeAddress()
	g := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	g.Must(err)
	g.Allow(harness.BulkWork)
	g.Start("--pprof-bind-address="+profiles, "--prune-delay=1s")
	steady := harness.Source("steady")
	g.Create(harness.Tenant("root"), steady)
	g.AwaitReady("root")

	var heap, resident, goroutines []float64
	ticks := 0
	for tick, began := time.Tick(tickInterval), time.Now(); time.Since(began) < *churnFlag; ticks++ {
		<-tick
		churnOnce(g, ticks)
		g.Rotate(steady)
		g.AwaitCurrent(steady, "root", numbered(ticks))
		g.Delete(harness.CopyOf(steady, numbered(ticks)))

		heap = append(heap, liveHeap(g, profiles))
		metrics := g.Controller.Metrics()
		resident = append(resident, metrics.Sum("process_resident_memory_bytes")/mebibyte)
		goroutines = append(goroutines, metrics.Sum("go_goroutines"))
	}
	t.Logf("%d generations in %v, for which the controller wrote %d times", ticks, *churnFlag, len(g.Proxy.Requests(harness.Match{Verb: harness.Write})))
	assertLevel(t, "MiB of live heap", heap)
	assertLevel(t, "MiB resident", resident)
	assertLevel(t, "goroutines", goroutines)
}

func churnOnce(g *harness.Garden, n int) {
	tenant, others := generation(n)
	g.Create(append(others, tenant)...)
	if n%lifetime == 0 {
		home := harness.Namespace(harness.NamespaceOf(tenant.Name))
		g.AwaitPresent(home)
		g.Create(harness.Subtenant(tenant.Name, "api"))
	}
	if n >= lifetime {
		tenant, others = generation(n - lifetime)
		g.Delete(append(others, tenant)...)
	}
}

// assertLevel compares the medians of the second and the last quarter. The first is for warming up.
func assertLevel(t *testing.T, what string, samples []float64) {
	t.Helper()
	var medians [4]float64
	for i := range medians {
		quarter := slices.Sorted(slices.Values(samples[i*len(samples)/4 : (i+1)*len(samples)/4]))
		medians[i] = quarter[len(quarter)/2]
	}
	t.Logf("%s, by quarter: %.2f", what, medians)
	if medians[1] == 0 || medians[3] > 1.1*medians[1] {
		t.Errorf("%s: want the last quarter within a tenth of the second", what)
	}
}
