package harness

import (
	"fmt"
	"net/http"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// Blind refuses lists and watches of a resource, as if the rights to them had been taken away, and ends the watches that are open.
// The resource then becomes unobserved. Calling lift ends the fault.
func (p *Proxy) Blind(resource string) (lift func()) {
	watch := Match{Verb: "watch", Resource: resource}
	lists, watches := p.Fail(Match{Verb: "list", Resource: resource}, http.StatusForbidden), p.Fail(watch, http.StatusForbidden)
	p.Cut(watch)
	return func() {
		lists.Lift()
		watches.Lift()
	}
}

// Unobserved returns the sum of allotment_unobserved_seconds over the series with the labels.
func (c *Controller) Unobserved(labels ...string) float64 {
	c.t.Helper()
	return c.Metrics().Sum("allotment_unobserved_seconds", labels...)
}

// AwaitUnobservedGrows waits until Controller.Unobserved is above 0, and then until it is higher still.
func (c *Cluster) AwaitUnobservedGrows(controller *Controller, labels ...string) {
	c.T.Helper()
	var last float64
	for range 2 {
		floor := last
		c.AwaitTrue(fmt.Sprintf("allotment_unobserved_seconds%v to pass %g", labels, floor), func() bool {
			last = controller.Unobserved(labels...)
			return last > floor
		})
	}
}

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
