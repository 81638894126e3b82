package harness

import (
	"context"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// Controller is one process of `allotment run`.
type Controller struct {
	*controlplane.Process
	// HealthURL and MetricsURL are base URLs, to which a path is to be added.
	HealthURL, MetricsURL string

	t       *testing.T
	started time.Time
}

// Launch starts a controller as the cluster's user, and does not wait for it.
// When the test ends it is stopped, and its log checked for races and secrets.
func (c *Cluster) Launch(flags ...string) *Controller {
	c.T.Helper()
	return c.LaunchWith(nil, append([]string{"run"}, flags...)...)
}

// LaunchWith is like Launch, but takes extra environment variables and the whole command line, "run" included. It overrides the
// kubeconfig and the listening addresses in args.
func (c *Cluster) LaunchWith(env []string, args ...string) *Controller {
	c.T.Helper()
	return c.launch(Binary(c.T), env, args)
}

func (c *Cluster) launch(program string, env, args []string) *Controller {
	c.T.Helper()
	health, err := controlplane.FreeAddress()
	c.Must(err)
	metrics, err := controlplane.FreeAddress()
	c.Must(err)
	cmd := exec.Command(program, slices.Concat(args, []string{
		"--kubeconfig=" + c.Kubeconfig, "--health-probe-bind-address=" + health, "--metrics-bind-address=" + metrics,
	})...)
	cmd.Env = append(c.Env(), env...)
	process, err := controlplane.StartProcess(cmd, filepath.Join(c.T.TempDir(), "allotment.log"))
	c.Must(err)

	controller := &Controller{Process: process, HealthURL: "http://" + health, MetricsURL: "http://" + metrics, t: c.T, started: time.Now()}
	c.T.Cleanup(func() {
		// Take the end of the log before the controller stops. What it logs while stopping would hide the cause of a failure.
		tail := controlplane.Tail(controller.Log(), 25)
		if controller.Running() {
			controller.Stop()
		}
		checkOutput(c.T, "the controller", controller.Log())
		if c.T.Failed() {
			c.T.Logf("the end of the controller's log:\n%s", tail)
		}
	})
	return controller
}

// AwaitReady waits until /readyz passes.
func (c *Controller) AwaitReady() {
	c.t.Helper()
	Must(c.t, c.Await(c.t.Context(), func(context.Context) error { return c.Probe("/readyz") }))
}

// Probe asks once for "/healthz" or "/readyz".
func (c *Controller) Probe(path string) error {
	_, err := controlplane.Get(c.t.Context(), http.DefaultClient, c.HealthURL+path)
	return err
}

// Metrics scrapes the controller.
func (c *Controller) Metrics() controlplane.Metrics {
	c.t.Helper()
	metrics, err := controlplane.Scrape(c.t.Context(), http.DefaultClient, c.MetricsURL+"/metrics")
	Must(c.t, err)
	return metrics
}

// Running says whether the process is still alive.
func (c *Controller) Running() bool {
	select {
	case <-c.Exited():
		return false
	default:
		return true
	}
}

// Stop ends the controller with SIGTERM, and checks that it exits with 0.
func (c *Controller) Stop() {
	c.t.Helper()
	if state := c.Process.Stop(Patience); !state.Success() {
		c.t.Errorf("after SIGTERM the controller ended with %v", state)
	}
}
