package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/test/harness"
)

// planOutput is the part of `plan -o json` that the stories read.
type planOutput struct {
	Applied []struct{ Action, Object string }
	Changes []struct{ Effect, Action, Kind, Namespace, Name string }
}

func (p planOutput) pruned() (objects []string) {
	for _, a := range p.Applied {
		if a.Action == "delete" {
			objects = append(objects, a.Object)
		}
	}
	return objects
}

func TestPlanShowsWhatAPruneWouldDelete(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--prune-delay=0s")
	const repo = "repo: platform"
	inRepo := func(manifest string) string { return strings.Replace(manifest, "labels: {", "labels: {"+repo+", ", 1) }
	staying := tenantYAML("shop", repo, "") + inRepo(sourceYAML("garden", "registry", "", "1"))
	leaving := tenantYAML("prod", repo, "maxSubtenants: 1") + tenantYAML("archive", repo, "deletionPolicy: Retain") +
		inRepo(sourceYAML("garden", "legacy", "", "1")) + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: tools, labels: {" + repo + "}}}\n"
	g.Apply(staying + leaving + tenantYAML("elsewhere", "repo: other", "")).OK()
	g.Create(harness.Labelled(harness.Tenant("by-hand"), "repo=platform"))
	g.AwaitReady("shop", "prod", "archive", "elsewhere", "by-hand")
	g.Apply("{apiVersion: allotment.dev/v1alpha1, kind: Subtenant, metadata: {name: api, namespace: tenant-prod, labels: {repo: previews}}}").OK()
	g.Apply(sourceYAML("tenant-shop", "teams-own", "", "1")).OK()
	g.AwaitCopies("prod--api", "legacy", "registry")
	g.AwaitQuiet()

	dir := t.TempDir()
	file := writeFile(t, filepath.Join(dir, "all.yaml"), staying+leaving)
	prune := []string{"plan", "-f", dir, "--prune", "-l", "repo=platform"}
	whole := g.Allotment(prune...).OK()
	harness.AssertSays(t, whole, "No changes.", "nor Helm has applied them: Tenant by-hand")
	assertOmits(t, whole, "not asked")

	writeFile(t, file, staying)
	harness.AssertSays(t, g.Allotment("plan", "-f", dir).OK(), "Removals were not asked about", "--prune")
	var text string
	assertWritesNothing(g, func(c *harness.Cluster) { text = assertExit(t, 1, c.Allotment(append(prune, "--fail-on=loss")...)) })
	harness.AssertSays(t, text, "4 objects missing from the files Removals - Namespace tenant-prod is deleted, with all that is in it - Namespace tenant-prod--api",
		"- Secret legacy from garden/legacy tenant-by-hand, tenant-elsewhere, tenant-shop", "namespace tenant-archive stays")
	g.Allotment(append(prune, "--fail-on", "Widening")...).OK()

	// Copies have their source's labels, and self-made Tenants are in no file. Neither is ever pruned.
	selected := decode[planOutput](t, assertExit(t, 1, g.Allotment(append(prune, "-o", "json")...)))
	if diff := cmp.Diff([]string{"Tenant archive", "Tenant prod", "Namespace tools", "Secret garden/legacy"}, selected.pruned()); diff != "" {
		t.Errorf("pruned with -l (-want +got):\n%s", diff)
	}
	all := assertExit(t, 1, g.Allotment("plan", "-f", dir, "--prune", "--all"))
	harness.AssertSays(t, all, "5 objects missing", "- Tenant elsewhere", "only -l selects them: Secret tenant-shop/teams-own, Subtenant tenant-prod/api")
	harness.AssertSays(t, assertExit(t, 1, g.Allotment("plan", "-f", dir, "--prune", "-l", "repo=previews")),
		"Removals - Namespace tenant-prod--api is deleted, with all that is in it - Tenant prod--api - Subtenant tenant-prod/api is missing")

	// kubectl does not apply a manifest that has lost the label, and so prunes its object.
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(strings.Replace(staying, repo, "", 1)+leaving, "plan", "-f", "-", "--prune", "-l", "repo=platform")),
		"- Namespace tenant-shop is deleted", "not selected by -l: Tenant shop")
	for flags, words := range map[string]string{
		"--prune":                  "pass -l SELECTOR or --all",
		"--all":                    "add --prune",
		"--prune --all -l a=b":     "not both",
		"--prune -l repo=platfrom": "selects nothing",
		"--prune -l a=(":           "is not a label selector",
		"--fail-on=los":            `did you mean "loss"?`,
		"--fail-on=":               "name loss, widening or both",
	} {
		result := g.Allotment(append([]string{"plan", "-f", dir}, strings.Fields(flags)...)...)
		assertExit(t, 2, result)
		harness.AssertSays(t, result.Stderr, words)
	}

	namespaces := func() sets.Set[string] {
		var list corev1.NamespaceList
		g.List(&list)
		names := sets.Set[string]{}
		for _, ns := range list.Items {
			if ns.DeletionTimestamp == nil {
				names.Insert(ns.Name)
			}
		}
		return names
	}
	want := namespaces()
	for _, c := range selected.Changes {
		if c.Kind == "Namespace" && c.Action == "delete" {
			want.Delete(c.Namespace)
		}
	}
	g.Kubectl("apply", "-f", dir, "--prune", "-l", "repo=platform", "--prune-allowlist=allotment.dev/v1alpha1/Tenant", "--prune-allowlist=core/v1/Secret",
		"--prune-allowlist=core/v1/Namespace").OK()
	g.Allowing(harness.GarbageCollection).AwaitTrue("kubectl's prune to do what the plan said", func() bool { return namespaces().Equal(want) })
	g.AwaitCopies("shop", "registry")
	harness.AssertSays(t, g.Allotment(prune...).OK(), "No changes.")
}

// Flux applies on the server, under its own name, and adds labels that are in no file.
func TestPlanFollowsAServerSideApply(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	const byFlux = "kustomize.toolkit.fluxcd.io/name: tenants"
	asFlux := func(manifests string) {
		g.KubectlWithInput(strings.ReplaceAll(manifests, "labels: {", "labels: {"+byFlux+", "), "apply", "--server-side", "--field-manager=kustomize-controller", "-f", "-").OK()
	}
	plan := func(manifests string) harness.Result {
		return g.AllotmentWithInput(manifests, "plan", "-f", "-", "--prune", "-l", "kustomize.toolkit.fluxcd.io/name=tenants")
	}
	shop, blog := tenantYAML("shop", "tier: gold", "deletionPolicy: Retain, roles: [gold]"), tenantYAML("blog", "", "")
	gold := sourceYAML("garden", "gold", "allotment.dev/tenants: tier=gold", "1")
	asFlux(shop + blog + gold + tenantYAML("kept", "kustomize.toolkit.fluxcd.io/prune: disabled", ""))
	g.AwaitReady("shop", "blog", "kept")
	g.Label(harness.Tenant("shop"), "theirs=1")
	g.AwaitCopies("shop", "gold")
	g.AwaitQuiet()
	harness.AssertSays(t, plan(shop+blog+gold).OK(), "No changes.", "they tell Flux to keep them: Tenant kept")
	harness.AssertSays(t, assertExit(t, 1, plan(shop+gold)), "- Namespace tenant-blog is deleted")

	// This edit removes a label, a deletion policy and an audience. It confirms only the removal of the audience.
	shortened := tenantYAML("shop", "", "roles: [gold]") + blog + sourceYAML("garden", "gold", "allotment.dev/unset: tenants", "1")
	text := assertExit(t, 1, plan(shortened))
	harness.AssertSays(t, text, "Widened audiences + Secret gold from garden/gold tenant-blog, tenant-kept",
		"~ Tenant shop metadata.labels.tier: gold -> (none) spec.deletionPolicy: Retain -> (none) ~", "metadata.annotations[allotment.dev/tenants]: tier=gold -> (none)")
	assertOmits(t, text, "theirs")
	assertOmits(t, text, "Protection lifted")
	asFlux(shortened)
	g.AwaitCopies("blog", "gold")
	g.AwaitReady("shop")
	g.AssertNamespacesStay("shop")
	harness.AssertSays(t, plan(shortened).OK(), "No changes.")
}
