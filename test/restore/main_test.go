// Package restore shows that Allotment needs nothing but what stands in the
// cluster: it takes over a backup in a new cluster, and what earlier versions stored.
package restore

import (
	"slices"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

func TestMain(m *testing.M) { harness.Main(m) }

// flags have a vanished source's copies go at once, so that a wrong verdict shows.
var flags = []string{"--prune-delay=0s", "--kinds=secrets,configmaps,serviceaccounts"}

type world struct{ *estate.World }

func newWorld(hub *harness.Cluster) *world {
	hub.T.Helper()
	member := harness.NewCluster(hub.T)
	return &world{estate.NewWorld(hub.Garden(), member, member.Config)}
}

func (w *world) start(more ...string) {
	w.Start(slices.Concat(flags, []string{"--kinds=" + estate.Kinds}, more)...)
}
