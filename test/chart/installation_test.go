package chart

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// installation is a cluster that Helm works on.
type installation struct{ *harness.Cluster }

// installed returns a cluster in which the chart is installed. The CRDs were there first, as after `allotment crds`, so the garbage
// collector knows them from the start.
func installed(t *testing.T, values string) installation {
	t.Helper()
	in := installation{harness.NewFreshCluster(t, controlplane.Options{})}
	in.install(values, "--take-ownership")
	return in
}

func (in installation) helm(args ...string) harness.Result {
	in.T.Helper()
	return helm(in.T, in.Env(), "", args...)
}

// install installs or upgrades the release.
func (in installation) install(values string, flags ...string) {
	in.T.Helper()
	args := append([]string{"upgrade", "--install", release, chartDir, "--create-namespace", "--values=-"}, flags...)
	helm(in.T, in.Env(), values, args...).OK()
	in.Must(in.Plane.AwaitCRDs(in.Context()))
}

func (in installation) deployment() *appsv1.Deployment {
	in.T.Helper()
	deployment := harness.ControllerDeployment()
	in.Get(deployment)
	return deployment
}

// pod is a controller that runs as the Deployment says, behind a proxy of its own.
type pod struct {
	*harness.Garden
}

// startPod starts a controller as the Deployment describes it.
func (in installation) startPod() pod {
	in.T.Helper()
	return pod{in.StartPod(harness.Binary(in.T), in.deployment())}
}

func (p pod) leads() bool {
	return p.Controller.Metrics().Sum("leader_election_master_status") == 1
}

// writesTo returns the pod's writes to the resources.
func (p pod) writesTo(resources ...string) (writes harness.Requests) {
	for _, resource := range resources {
		writes = append(writes, p.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: resource})...)
	}
	return writes
}
