package limits

import (
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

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
