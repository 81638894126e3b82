//go:build long

// Package node_test compares what Allotment says about pods with the values that containers on a real kubelet have. Its stories
// cover each way of reading a Secret, the opening and halting of waves, and the statuses that hack/standin imitates. README.md says
// how to run it.
package node_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/guest"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// patience bounds each wait. Emulation on a busy machine can be ten times slower than on a quiet one.
const patience = 8 * time.Minute

// Booting takes minutes, so all stories share one node. Each has tenants and a source of its own.
func TestOnARealNode(t *testing.T) {
	bin, err := controlplane.Programs(t.Context())
	if err == nil {
		err = guest.Check(bin)
	}
	harness.Must(t, err)
	began := time.Now()
	built := buildRelease(t)
	t.Setenv("ALLOTMENT_BIN", built.program)
	t.Logf("The release is built after %v.", time.Since(began).Round(time.Second))

	c := harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true, Controllers: slices.Concat(guest.Controllers, []string{"deployment-controller", "replicaset-controller"})})
	install(c, built.chart)
	booting, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	node, err := guest.Start(booting, c.Plane, built.image)
	c.Must(err)
	t.Cleanup(node.Stop)
	t.Logf("The node is Ready after %v.", time.Since(began).Round(time.Second))

	hub := nodeCluster{c, node}
	t.Cleanup(hub.showLogsOnFailure)
	hub.until("the controller to be ready", func() error { return allReady(hub.pods(client.InNamespace(systemNamespace))) })
	t.Logf("The controller is ready after %v.", time.Since(began).Round(time.Second))

	for name, tell := range map[string]func(story){
		"variables": variables, "volume": volumeWithoutReload, "subpath": subPath, "immutable": immutableCopy,
		"reload": reload, "renamed-key": renamedKey, "missing-source": missingSource,
		"good-waves": goodValueInWaves, "late-crash": lateCrash, "rolling": rollingNeverReady, "recreate": recreateNeverReady,
		"statuses": containerStatuses, "restart-any": ownSecret,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tell(newStory(t, hub, name))
		})
	}
}
