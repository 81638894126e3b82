package cli_test

import (
	"context"
	"io"
	"os/exec"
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
