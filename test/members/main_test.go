// Package members has the stories of a hub that serves other clusters, each a real control plane: joining and leaving, bad
// kubeconfigs, outages and restores, and how access, protection, waves and spec.membersOnly work in a member.
package members

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// storySlots limits the stories that run at once, since each has up to three control planes.
var storySlots = make(chan struct{}, 2)

// inParallel is t.Parallel, and then waits for one of the storySlots.
func inParallel(t *testing.T) {
	t.Helper()
	t.Parallel()
	storySlots <- struct{}{}
	t.Cleanup(func() { <-storySlots })
}
