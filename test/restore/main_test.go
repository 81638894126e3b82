// Package restore shows that Allotment keeps all its state in the cluster. One story restores a backup into a new cluster, as
// Velero would. The other loads the stored sets in testdata, which are clusters as earlier versions left them. In both, the
// controller must take over without a loss.
package restore

import (
	"slices"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

func TestMain(m *testing.M) { harness.Main(m) }

// With these flags, the copies of a source that seems to be deleted go at once, so that a wrong decision shows.
var flags = []string{"--prune-delay=0s", "--kinds=secrets,configmaps,serviceaccounts"}

type environment struct{ *estate.Environment }

func newEnvironment(hub *harness.Cluster) *environment {
	hub.T.Helper()
	member := harness.NewCluster(hub.T)
	return &environment{estate.NewEnvironment(hub.Garden(), member, member.Config)}
}

func (w *environment) start(more ...string) {
	w.Start(slices.Concat(flags, []string{"--kinds=" + estate.Kinds}, more)...)
}
