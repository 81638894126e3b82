package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestCommandsFollowKubectlsConventionsAndTheControllersSettings(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	g.Create(harness.Namespace("shared"), harness.Tenant("shop"), harness.In("shared", harness.Source("registry")))
	guessed := g.Allotment("explain", "secret/registry", "shop", "--garden-namespace=shared")
	harness.AssertSays(t, guessed.OK(), "Secret tenant-shop/registry is still to be written")
	harness.AssertSays(t, guessed.Stderr, "defaults and flags are used")

	startAndAwaitSettings(g, "--garden-namespace=shared", "--namespace-prefix=t-")
	learnt := g.Allotment("wait", "secret/registry")
	harness.AssertSays(t, learnt.OK(), "Secret shared/registry is delivered")
	assertOmits(t, learnt.Stderr, "defaults")
	harness.AssertSays(t, g.Allotment("tree", "-o", "yaml").OK(), "namespace: t-shop")
	g.Allotment("tree", "-o", "wide").Fails("use json or yaml")
	g.Allotment("tree", "--kinds", "nonsense").Fails(`--kinds: "nonsense"`, "serves no such resource")
	g.Allotment("tree", "--tenant-kinds", "secrets,confgmaps").Fails("--tenant-kinds", `did you mean "configmaps"?`)
	g.Allotment("delete", "shop", "--yes", "--kinds", "pods").Fails("cannot be copied")
	g.Allotment("tree", "--garden-namespace", "nope").Fails(`there is no namespace "nope"`)
	far := g.Allotment("explain", "secret/wildcard", "shop")
	far.Fails(`there is no Secret "wildcard"`)
	assertOmits(t, far.Stderr, "did you mean")
	g.Allotment("tree", "--as", "nobody").Fails("permission denied", `User "nobody" cannot list resource`)
	g.Allotment("tree", "--context", "elsewhere").Fails(`"elsewhere"`)
	harness.AssertSays(t, harness.AllotmentOffline(t, "--kubeconfig", g.Kubeconfig, "tree").OK(), "t-shop")
	harness.AllotmentOffline(t, "tree").Fails("no usable kubeconfig")

	plugins := t.TempDir()
	program, err := filepath.Abs(harness.Binary(t))
	g.Must(err)
	for _, name := range []string{"kubectl-allotment", "kubectl_complete-allotment"} {
		g.Must(os.Symlink(program, filepath.Join(plugins, name)))
	}
	kubectl := func(args ...string) string {
		return harness.Run(t, append(g.Env(), "PATH="+plugins), "", filepath.Join(g.Plane.Bin, "kubectl"), args...).OK()
	}
	harness.AssertSays(t, kubectl("allotment", "tree"), "t-shop")
	harness.AssertSays(t, kubectl("allotment", "wait", "--help"), "kubectl allotment wait KIND/NAME", "Examples:")
	harness.AssertSays(t, kubectl("__complete", "allotment", "explain", "sec"), "secret/registry")
	harness.AssertSays(t, g.Allotment("__complete", "explain", "secret/registry", "s").OK(), "shop")
}
