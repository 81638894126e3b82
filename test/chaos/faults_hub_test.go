package chaos

import (
	"fmt"
	"time"

	"github.com/allotment-dev/allotment/test/harness"
)

// uncachedResources are watched in etcd itself, and not in the API server's watch cache.
var uncachedResources = []string{"secrets", "namespaces"}

func (r *run) restartAPIServer() (string, func()) {
	return r.awaitAPIServer(r.crashAPIServer(hub)), nil
}

// crashAPIServer kills a cluster's API server and starts it again. It returns when the outage began.
func (r *run) crashAPIServer(c clusterName) (began time.Time) {
	r.excuseWorkloadsIn(c)
	began = time.Now()
	plane := r.clusters[c].Plane
	plane.KillAPIServer()
	r.Must(plane.StartAPIServer(r.Context()))
	return began
}

func (r *run) restartEtcd() (string, func()) {
	r.excuseWorkloadsIn(hub)
	began := time.Now()
	r.Plane.KillEtcd()
	r.Must(r.Plane.StartEtcd(r.Context()))
	return r.awaitAPIServer(began), nil
}

// awaitAPIServer waits until the API server serves again, and describes the outage.
func (r *run) awaitAPIServer(began time.Time) string {
	r.AwaitPresent(harness.Namespace(harness.GardenNamespace))
	return fmt.Sprintf("away for %v", roundedSince(began))
}

// compactHistory keeps the leader from resuming a watch until the history that it needs is gone.
func (r *run) compactHistory() (string, func()) {
	leader := r.leader()
	match := harness.Match{Verb: "watch", Resource: pick(r, uncachedResources...)}
	stall := leader.proxy.Stall(match)
	leader.proxy.Cut(match)
	return leader.name + ", behind on " + match.Resource, func() {
		r.monitor.compact()
		stall.Lift()
	}
}
