package cli_test

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/allotment-dev/allotment/test/harness"
)

// onTerminal runs a command on a pseudo-terminal, types the given text, and returns all that the terminal shows.
func onTerminal(c *harness.Cluster, env, typed string, args ...string) string {
	c.T.Helper()
	ctx, cancel := context.WithTimeout(c.Context(), harness.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, harness.Binary(c.T), args...)
	cmd.Env = append(append(c.Env(), "TERM=xterm"), strings.Fields(env)...)
	terminal, err := pty.Start(cmd)
	c.Must(err)
	defer terminal.Close()
	_, err = io.WriteString(terminal, typed)
	c.Must(err)
	shown, _ := io.ReadAll(terminal) // On Linux, reading a closed terminal ends with an error, not with EOF.
	_ = cmd.Wait()
	return string(shown)
}

func TestOnATerminalThereAreColoursBarsAndQuestions(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	shop := harness.Tenant("shop")
	g.Create(shop, harness.Tenant("blog"))
	g.AwaitReady("shop", "blog")
	harness.AssertSays(t, onTerminal(g.Cluster, "", "", "tree"), "\x1b[32mTrue\x1b[0m")
	assertOmits(t, onTerminal(g.Cluster, "NO_COLOR=1", "", "tree"), "\x1b")

	g.Create(harness.Secret("tenant-shop", "registry"), harness.Source("registry"))
	g.AwaitTrue("one copy of two", func() bool { return g.AwaitDelivery("garden", "secret.registry", "CopyConflict").Status.Current == 1 })
	harness.AssertSays(t, onTerminal(g.Cluster, "", "", "wait", "secret/registry", "--timeout=0"), "[============ ] 1/2", "Stragglers")

	harness.AssertSays(t, onTerminal(g.Cluster, "", "\n", "delete", "shop"), "Go ahead? [y/N]", "nothing was changed")
	g.Get(shop)
	harness.AssertSays(t, onTerminal(g.Cluster, "", " Yes\n", "delete", "shop"), "Deleted 1 Tenant.")
	g.AwaitGone(shop)
}

func TestCommandsKeepKubectlsHabitsAndTheControllersSettings(t *testing.T) {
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
