package e2e

import (
	"encoding/json"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestBadFlagEndsTheControllerWithOneLine(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	g.Must(err)
	defer taken.Close()

	for _, flag := range []string{
		"--no-such-flag=1",
		"--garden-namespace=", "--garden-namespace=My Garden",
		"--namespace-prefix=Team_", "--namespace-prefix=kube-",
		"--role-label=", "--role-label=a/b/c",
		"--source-selector=a in (",
		"--prune-delay=soon", "--prune-delay=-1s",
		"--max-concurrent-writes=0", "--max-concurrent-writes=many",
		"--health-probe-bind-address=" + taken.Addr().String(), "--metrics-bind-address=" + taken.Addr().String(),
	} {
		name, _, _ := strings.Cut(flag, "=")
		assertFailsInOneLine(t, runUntilExit(g.Cluster, flag), name)
	}
}

func TestUnusableKubeconfigEndsTheControllerWithOneLine(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	assertFailsInOneLine(t, harness.AllotmentOffline(t, "run"), "--kubeconfig", "KUBECONFIG")

	path := filepath.Join(t.TempDir(), "kubeconfig")
	assertFailsInOneLine(t, runUntilExit(c, "--kubeconfig="+path), path)
	c.Must(os.WriteFile(path, []byte("clusters: [\n"), 0o600))
	assertFailsInOneLine(t, runUntilExit(c, "--kubeconfig="+path), path)

	closed, err := controlplane.FreeAddress()
	c.Must(err)
	assertFailsInOneLine(t, runUntilExit(c.Through(&rest.Config{Host: "https://" + closed})), closed, "kubeconfig")

	stranger := rest.AnonymousClientConfig(c.Config)
	stranger.BearerToken = "expired"
	assertFailsInOneLine(t, runUntilExit(c.Through(stranger)), "credential", "kubeconfig")

	silent := harness.NewProxy(t, c.Config)
	silent.Stall(harness.Match{})
	assertFailsInOneLine(t, runUntilExit(c.Through(silent.Config)), silent.Config.Host, "kubeconfig")
}

func TestMissingCRDsAreNamedWithTheCommandThatInstallsThem(t *testing.T) {
	t.Parallel()
	g := harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true}).Garden()
	assertFailsInOneLine(t, runUntilExit(g.Cluster), "allotment crds")

	g.Apply(g.Allotment("crds").OK()).OK()
	g.Must(g.Plane.AwaitCRDs(t.Context()))
	g.Start()
	g.Create(harness.Tenant("acme"))
	g.AwaitReady("acme")
}

func TestMissingPermissionIsNamedInOneLine(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	assertFailsInOneLine(t, runUntilExit(c.As("nobody")), "permissions", "list", "RBAC")

	reader := &rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: "reader"},
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{"*"}, Resources: []string{"*"}, Verbs: []string{"get", "list", "watch"}}},
	}
	c.Create(reader, harness.ClusterRoleBinding("reader", "reader"))
	user := c.As("reader")
	c.AwaitTrue("the right to read", func() bool { return user.Kubectl("auth", "can-i", "list", "secrets").ExitCode == 0 })
	assertFailsInOneLine(t, runUntilExit(user), "permissions", "create", "RBAC")
}

func TestControllerIsAliveAtOnceAndReadyOnceItHasRead(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	for _, resource := range []string{"secrets", "tenants", "namespaces"} {
		lists := harness.Match{Verb: "list", Resource: resource}
		hanging, failing := g.Proxy.Stall(lists), g.Proxy.Fail(lists, http.StatusServiceUnavailable)
		// A list may also come as a stream, which is a watch.
		streams := g.Proxy.Fail(harness.Match{Verb: "watch", Resource: resource}, http.StatusServiceUnavailable)
		controller := g.Through(g.Proxy.Config).Launch()
		g.Await("/healthz", func() error { return controller.Probe("/healthz") })
		g.AwaitHits(hanging, 1)
		if controller.Probe("/readyz") == nil {
			t.Errorf("the controller is ready while its first list of %s hangs", resource)
		}

		// By the third try, the controller has certainly handled the failure of the first.
		hanging.Lift()
		g.AwaitTrue("a list of "+resource+" to be tried three times", func() bool { return mostTries(g.Proxy.Requests(lists), http.StatusServiceUnavailable) >= 3 })
		if controller.Probe("/readyz") == nil {
			t.Errorf("the controller is ready although every list of %s has failed", resource)
		}
		g.Must(controller.Probe("/healthz"))

		failing.Lift()
		streams.Lift()
		controller.AwaitReady()
		controller.Stop()
	}
}

// mostTries returns how often the most repeated list got the status. The sources and the copies of a kind are listed separately, so
// lists are told apart by their selectors.
func mostTries(lists harness.Requests, status int) (most int) {
	tries := map[string]int{}
	for _, list := range lists {
		if selector := list.Query.Get("labelSelector"); list.Status == status {
			tries[selector]++
			most = max(most, tries[selector])
		}
	}
	return most
}

func TestSIGTERMEndsTheControllerCleanlyWhateverItWaitsFor(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	g.Create(harness.Tenant("acme"), harness.Source("registry"))
	for _, match := range []harness.Match{{}, {Resource: "secrets"}, {Verb: "create", Resource: "secrets"}} {
		stall := g.Proxy.Stall(match)
		controller := g.Through(g.Proxy.Config).Launch()
		g.AwaitHits(stall, 1)
		controller.Stop()
		stall.Lift()
	}
}

func TestLogIsStructuredAndAHealthyRunHasNoErrors(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("acme"), harness.Source("registry"))
	g.AwaitCopies("acme", "registry")
	g.AwaitQuiet()
	g.Stop()

	harness.AssertContains(t, g.Controller.Log(), `"garden":"garden"`)
	for line := range strings.Lines(g.Controller.Log()) {
		var entry struct{ Level, Msg string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Msg == "" || entry.Level == "error" {
			t.Errorf("the log has the line %s", line)
		}
	}
}

func TestVersionNeedsNoCluster(t *testing.T) {
	t.Parallel()
	harness.AssertContains(t, harness.AllotmentOffline(t, "version").OK(), "allotment ")
}
