package chaos

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

// site is one of the two clusters.
type site struct {
	*harness.Cluster
	node     *standin.Node
	stopNode context.CancelFunc
	// intruder may write anything that no guard refuses.
	intruder *harness.Cluster
	// guardBindings has the manifests that switch the guards on.
	guardBindings string
}

func newSite(t *testing.T) *site {
	t.Helper()
	return &site{stopNode: func() {}, Cluster: harness.NewFreshCluster(t, controlplane.Options{
		Manifests:   []string{"testdata/widgets.yaml"},
		Controllers: []string{controlplane.QuotaController, "deployment-controller", "replicaset-controller", "statefulset-controller"},
		// etcd is killed, and must lose nothing that it has acknowledged.
		Fsync: true,
		// A watch that the API server's cache serves would outlive a compaction.
		APIServerFlags: []string{"--watch-cache-sizes=" + strings.Join(uncached, "#0,") + "#0"},
	})}
}

// startNode ends the node that a cluster has, and starts one that remembers nothing.
func (r *run) startNode(c cluster) {
	s := r.sites[c]
	s.stopNode()
	ctx, stop := context.WithCancel(r.T.Context())
	node, err := standin.Start(ctx, s.Config, 300*time.Millisecond)
	s.node, s.stopNode = node, stop
	r.Must(err)
}

// enter sends the run's requests to a cluster, until leave is called.
func (r *run) enter(c cluster) (leave func()) {
	before := r.Cluster
	r.Cluster = r.sites[c].Cluster
	return func() { r.Cluster = before }
}

// command runs one of the commands against the hub.
func (r *run) command(args ...string) harness.Result {
	result := harness.Run(r.T, r.env, "", r.binary, args...)
	r.judgeOutput("`allotment "+strings.Join(args, " ")+"`", result.Stdout+result.Stderr)
	return result
}
