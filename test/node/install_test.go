//go:build long

package node_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/guest"
	"github.com/allotment-dev/allotment/test/harness"
)

const (
	version         = "0.0.0-node"
	systemNamespace = "allotment-system"
	// restartDelay is twice the default, which is what the manual advises for a kubelet that lags.
	restartDelay = 20 * time.Second
)

// release has the paths of what `make dist` gives a user.
type release struct{ program, image, chart string }

func buildRelease(t *testing.T) release {
	t.Helper()
	root, err := controlplane.Root()
	harness.Must(t, err)
	dir := harness.MakeDist(t, root, "VERSION="+version, "IMAGE=allotment", "PLATFORMS=linux/amd64")
	stem := filepath.Join(dir, "allotment_"+version+"_linux_amd64")
	harness.Run(t, nil, "", "tar", "-C", dir, "-xf", stem+".tar.gz").OK()
	return release{program: filepath.Join(dir, "allotment"), image: stem + ".image.tar", chart: filepath.Join(dir, "allotment-"+version+".tgz")}
}

// A controller that is short of CPU would lose its Lease, so there is one replica and no leader election. The hosts file resolves
// the name in the API server's certificate to that server.
var values = fmt.Sprintf(`
replicas: 1
leaderElect: false
resources: {requests: {cpu: 1000m}}
restarts: {enabled: true, delay: %s}
extraEnv: [{name: KUBERNETES_SERVICE_HOST, value: %s}]
extraVolumes: [{name: hosts, configMap: {name: hosts}}]
extraVolumeMounts: [{name: hosts, mountPath: /etc/hosts, subPath: hosts}]
`, restartDelay, guest.APIServerName)

// install installs the chart. Call it before the node starts, so that no pod is started from the Deployment as it is before the
// edit below.
func install(c *harness.Cluster, chart string) {
	c.T.Helper()
	c.Create(
		harness.Labelled(harness.Namespace(systemNamespace), "pod-security.kubernetes.io/enforce=restricted"),
		harness.ConfigMap(systemNamespace, "hosts", "hosts="+guest.APIServer+" "+guest.APIServerName+"\n"),
	)
	harness.Helm(c.T, c.Env(), values, "install", "allotment", chart, "--namespace", systemNamespace, "--values", "-").OK()
	// On a busy machine the controller is slow to answer, and killing it for that would only make things slower.
	controller := harness.ControllerDeployment()
	c.Edit(controller, func() { containerOf(controller).LivenessProbe.FailureThreshold = 30 })
}
