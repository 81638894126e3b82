package harness

import "testing"

// ControllerUser is the user as whom a Garden's controller acts. It is bound to cluster-admin and is not in system:masters, so
// admission policies and flow control apply to it.
const ControllerUser = "allotment"

// Garden is a cluster with the garden namespace and a controller.
type Garden struct {
	*Cluster
	// Proxy is between the controller and the API server.
	Proxy *Proxy
	// Controller is the process that was started last.
	Controller *Controller

	otherProxies []*Proxy
	retries      []expectedRetries
}

// NewGarden returns a garden whose controller, started with flags, is ready.
// When the test ends, the controller must settle and stop cleanly.
func NewGarden(t *testing.T, flags ...string) *Garden {
	t.Helper()
	g := NewCluster(t).Garden()
	g.Start(flags...)
	return g
}

// Garden creates the garden namespace and the controller's rights, and leaves
// starting the controller to the test.
func (c *Cluster) Garden() *Garden {
	c.T.Helper()
	c.Create(ClusterRoleBinding(ControllerUser, "cluster-admin"), Namespace(GardenNamespace))
	user := c.As(ControllerUser)
	c.Await("the controller's rights", func() error { return user.read(Namespace(GardenNamespace)) })
	return &Garden{Cluster: c, Proxy: NewProxy(c.T, user.Config)}
}

// Start starts a controller with flags, and waits until it is ready.
func (g *Garden) Start(flags ...string) {
	g.T.Helper()
	// If the write of a copy takes a good part of the restart delay, the controller writes the copy again with a later timestamp.
	// With the default delay, a busy machine would cause such writes, and break every story that counts writes. Stories about
	// restarts pass a delay of their own.
	controller := g.Through(g.Proxy.Config).Launch(append([]string{"--restart-delay=2m"}, flags...)...)
	g.Controller = controller
	g.T.Cleanup(func() {
		if controller.Running() && !g.T.Failed() {
			g.settle()
		}
		if g.T.Failed() && g.Controller == controller {
			writes := g.Proxy.Requests(Match{Verb: Write})
			g.T.Logf("the controller's last writes:\n%s", writes[max(0, len(writes)-25):])
		}
	})
	controller.AwaitReady()
}

// Stop ends the controller with SIGTERM, and checks that it exits with 0.
func (g *Garden) Stop() {
	g.T.Helper()
	g.Controller.Stop()
}

// Kill ends the controller with SIGKILL.
func (g *Garden) Kill() { g.Controller.Kill() }

// Restart stops the controller and starts one with only the flags given here.
func (g *Garden) Restart(flags ...string) {
	g.T.Helper()
	g.Stop()
	g.Start(flags...)
}

// RequestsDuring waits until the controller is quiet, calls act, and waits until it is quiet again. It returns the requests that
// the controller made in between.
func (g *Garden) RequestsDuring(act func()) Requests {
	g.T.Helper()
	g.AwaitQuiet()
	before := len(g.Proxy.Requests(Match{}))
	act()
	g.AwaitQuiet()
	return g.Proxy.Requests(Match{})[before:]
}

// AssertNoRequests fails the test if the controller has ever made such a request.
func (g *Garden) AssertNoRequests(match Match) {
	g.T.Helper()
	if requests := g.Proxy.Requests(match); len(requests) > 0 {
		g.T.Errorf("want no request like %+v, got:\n%s", match, requests)
	}
}

// AssertNoWritesDuring fails the test if RequestsDuring returns a write.
func (g *Garden) AssertNoWritesDuring(act func()) {
	g.T.Helper()
	if writes := g.RequestsDuring(act).Matching(Match{Verb: Write}); len(writes) > 0 {
		g.T.Errorf("want no writes, got:\n%s", writes)
	}
}
