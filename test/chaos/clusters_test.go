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

// testCluster is the hub or the member, with what the run keeps for each.
type testCluster struct {
	*harness.Cluster
	node     *standin.Node
	stopNode context.CancelFunc
	// unprivileged is a user whom RBAC lets write anything, but who may not override the guards.
	unprivileged *harness.Cluster
	// guardBindings has the manifests that switch the guards on.
	guardBindings string
}

func newTestCluster(t *testing.T) *testCluster {
	t.Helper()
	return &testCluster{stopNode: func() {}, Cluster: harness.NewFreshCluster(t, controlplane.Options{
		Manifests:   []string{"testdata/widgets.yaml"},
		Controllers: []string{controlplane.QuotaController, "deployment-controller", "replicaset-controller", "statefulset-controller"},
		// etcd is killed, and must lose nothing that it has acknowledged.
		Fsync: true,
		// A watch that the API server's cache serves would outlive a compaction.
		APIServerFlags: []string{"--watch-cache-sizes=" + strings.Join(uncachedResources, "#0,") + "#0"},
	})}
}

// startNode stops a cluster's stand-in node, if it has one, and starts a new one that remembers nothing.
func (r *run) startNode(c clusterName) {
	s := r.clusters[c]
	s.stopNode()
	ctx, stop := context.WithCancel(r.T.Context())
	node, err := standin.Start(ctx, s.Config, 300*time.Millisecond)
	s.node, s.stopNode = node, stop
	r.Must(err)
}

// useCluster sends the run's requests to a cluster, until switchBack is called.
func (r *run) useCluster(c clusterName) (switchBack func()) {
	before := r.Cluster
	r.Cluster = r.clusters[c].Cluster
	return func() { r.Cluster = before }
}

// command runs `allotment` against the hub, and checks its output for leaks and crashes.
func (r *run) command(args ...string) harness.Result {
	result := harness.Run(r.T, r.env, "", r.binary, args...)
	r.judgeOutput("`allotment "+strings.Join(args, " ")+"`", result.Stdout+result.Stderr)
	return result
}
