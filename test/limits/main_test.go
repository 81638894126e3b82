// Package limits tries each stated limit at its value and far above it, and checks that the controller's memory stays bounded
// there. A long test also checks that memory does not grow while objects keep coming and going.
package limits

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"testing"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

const mebibyte = 1 << 20

var (
	farFlag = flag.Bool("far", false, "Go many times past each limit, and not just twice")
	capFlag = flag.Int("memory-cap", 0, "The MiB that the controller's resident memory may reach; 0 checks none, as suits the race detector")
)

func TestMain(m *testing.M) { harness.Main(m) }

// pastLimit returns a number beyond a limit: twice the limit, or that many times the limit with -far.
func pastLimit(limit, times int) int {
	if *farFlag {
		return limit * times
	}
	return limit * 2
}

// cappedGarden is a garden whose controller is checked against -memory-cap. It has the tenant "bystander", which gets the source
// probe, and must keep working whatever the story does.
type cappedGarden struct {
	*harness.Garden
	probe *corev1.Secret
}

// newCappedGarden starts a cappedGarden. Set heavy if the story stores too much for a pooled cluster to be emptied afterwards.
func newCappedGarden(t *testing.T, heavy bool) *cappedGarden {
	t.Helper()
	c := &cappedGarden{probe: harness.Source("a-probe")}
	if heavy {
		c.Garden = harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	} else {
		c.Garden = harness.NewCluster(t).Garden()
	}
	c.Allow(harness.BulkWork)
	c.Create(harness.TenantWithRoles("bystander", "a-probe"), c.probe)
	c.start()
	c.AwaitCopies("bystander", "a-probe")
	return c
}

func (c *cappedGarden) start() {
	var env []string
	if *capFlag > 0 {
		// The chart sets GOMEMLIMIT from the container's limit too.
		env = append(env, fmt.Sprintf("GOMEMLIMIT=%dMiB", *capFlag))
	}
	c.Controller = c.Through(c.Proxy.Config).LaunchWith(env, "run")
	c.Controller.AwaitReady()
}

// assertUnharmed checks that the bystander still gets rotations, and that memory is within the cap. It checks again after a
// restart, when the controller reads everything at once.
func (c *cappedGarden) assertUnharmed() {
	c.T.Helper()
	for _, when := range []string{"running", "restarted"} {
		if when == "restarted" {
			c.Stop()
			c.start()
		}
		c.Rotate(c.probe)
		c.AwaitCurrent(c.probe, "bystander")
		c.AwaitReady("bystander")
		c.AwaitQuiet()
		if *capFlag > 0 {
			peak := c.peakMemory()
			c.T.Logf("peak memory, %s: %d MiB", when, peak)
			if peak > *capFlag {
				c.T.Errorf("that is over the cap of %d MiB", *capFlag)
			}
		}
	}
}

// peakMemory returns the kernel's high-water mark of resident memory in MiB. Unlike a sampled metric, it misses no spike.
func (c *cappedGarden) peakMemory() int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.Controller.PID()))
	c.Must(err)
	kibibytes, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	c.Must(err)
	return kibibytes >> 10
}

var heapAlloc = regexp.MustCompile(`(?m)^# HeapAlloc = (\d+)`)

// liveHeap returns the MiB of heap that are left after a forced garbage collection. The runtime's own metric is too high, since it
// also counts what the profiler or a scrape holds during a collection that they cause.
func liveHeap(g *harness.Garden, profiles string) float64 {
	g.T.Helper()
	var profile []byte
	var err error
	for range 2 { // It takes two collections to empty a sync.Pool.
		profile, err = controlplane.Get(g.Context(), http.DefaultClient, "http://"+profiles+"/debug/pprof/heap?gc=1&debug=1")
		g.Must(err)
	}
	bytes, err := strconv.ParseFloat(string(heapAlloc.FindSubmatch(profile)[1]), 64)
	g.Must(err)
	return bytes / mebibyte
}

// createEach creates an object for each number in [from, to), with the name that numbered gives it.
func (c *cappedGarden) createEach(from, to int, build func(name string) client.Object) {
	c.T.Helper()
	var group errgroup.Group
	group.SetLimit(4)
	for i := from; i < to; i++ {
		group.Go(func() error { return c.Client.Create(c.Context(), build(numbered(i))) })
	}
	c.Must(group.Wait())
}

// numbered returns a name for a number. The names sort in the order of their numbers.
func numbered(i int) string { return fmt.Sprintf("n%05d", i) }

func firstNames(n int) (names []string) {
	for i := range n {
		names = append(names, numbered(i))
	}
	return names
}
