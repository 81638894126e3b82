package cli_test

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestPruneRemovesOnlyCopiesWhoseSourceIsGone(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	registry, team := harness.Source("registry"), harness.In("tenant-acme", harness.Source("team"))
	g.Create(harness.Tenant("acme"), harness.Child("shop", "acme"), registry, harness.Annotated(harness.Source("kept"), "allotment.dev/deletion-policy=Retain"))
	g.AwaitReady("acme")
	g.Create(team, harness.In("tenant-acme", harness.Source("alive")))
	g.AwaitCopies("shop", "alive", "kept", "registry", "team")
	harness.AssertSays(t, g.Allotment("prune").OK(), "nothing to prune")

	// A flag that is not the controller's must not make live sources look gone.
	assertWritesNothing(g, func(c *harness.Cluster) {
		for _, mode := range []string{"--dry-run", "--yes"} {
			c.Allotment("prune", mode, "--garden-namespace=nope").Fails(`there is no namespace "nope"`)
			for _, flag := range []string{"--garden-namespace=default", "--role-label=example.com/wrong", "--source-selector=a=b", "--tenant-kinds=configmaps"} {
				name, _, _ := strings.Cut(flag, "=")
				c.Allotment("prune", mode, flag).Fails("although they exist", "leave out "+name)
			}
		}
		harness.AssertSays(t, c.Allotment("prune", "--garden-namespace=garden").OK(), "nothing to prune")
	})

	g.Stop()
	g.Delete(team)
	harness.AssertSays(t, g.Allotment("prune", "--yes").OK(), "Secret tenant-acme/team 1 copy tenant-shop", "Pruned 1 copy.")
	g.AwaitCopies("shop", "alive", "kept", "registry")

	g.Start("--garden-namespace=elsewhere")
	g.AwaitReason("shop", v1alpha1.ReasonGardenNotFound)
	g.AwaitTrue("the new settings", func() bool { return g.Allotment("prune").ExitCode == 1 })
	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("prune").Fails("no terminal to ask on")
		harness.AssertSays(t, c.Allotment("prune", "--dry-run").OK(), "4 copies", "Secret garden/kept (retained: only the marks go) 2 copies")
		harness.AssertSays(t, c.Allotment("explain", "secret/registry", "shop", "-n", "garden").OK(), "allotment prune")
	})
	g.Allotment("prune", "--yes").OK()
	g.AwaitCopies("shop", "alive")
	g.AwaitCopies("acme")
	kept := harness.Secret("tenant-shop", "kept")
	g.Get(kept)
	if kept.Annotations[v1alpha1.AnnotationRetainedFrom] != "garden/kept" || kept.Annotations[v1alpha1.AnnotationID] != "" {
		t.Errorf("the retained copy has %v", kept.Annotations)
	}

	// With guessed settings, a source that is there but unrecognised keeps its copies.
	g.Stop()
	g.Delete(harness.PublishedSettings())
	harness.AssertSays(t, g.Allotment("prune", "--yes", "--role-label=example.com/wrong").OK(), "nothing to prune")
	g.Allotment("prune", "--yes", "--role-label=example.com/wrong", "--garden-namespace=nope").Fails(`there is no namespace "nope"`)
}
