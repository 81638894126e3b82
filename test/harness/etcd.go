package harness

import (
	"fmt"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// Snapshot backs up the etcd of a cluster from NewFreshCluster.
func (c *Cluster) Snapshot() controlplane.Snapshot {
	c.T.Helper()
	snapshot, err := c.Plane.SnapshotEtcd(c.Context())
	c.Must(err)
	return snapshot
}

// AdvanceResourceVersion makes more writes than any story makes after a restore. Call it after Snapshot, so that the restored
// cluster never reaches the resourceVersions that its clients saw before the restore.
func (c *Cluster) AdvanceResourceVersion() {
	c.T.Helper()
	clock := ConfigMap("default", "clock")
	c.Create(clock)
	for tick := range 300 {
		c.Must(c.Client.Update(c.Context(), Annotated(clock, fmt.Sprint("tick=", tick))))
	}
}

// RestoreEtcdBehind restores etcd while the proxy holds every request, as a load balancer would. The proxy's clients thus see no
// error that could prompt them to list again.
func (c *Cluster) RestoreEtcdBehind(proxy *Proxy, snapshot controlplane.Snapshot) {
	c.T.Helper()
	outage := proxy.Stall(Match{})
	defer outage.Lift()
	c.Must(c.Plane.RestoreEtcd(c.Context(), snapshot))
}
