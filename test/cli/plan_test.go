package cli_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// versions returns the resourceVersion of all that the controller may write for a tenant, by "kind namespace/name".
func versions(c *harness.Cluster) map[string]string {
	all := map[string]string{}
	for kind, group := range map[string]string{"Namespace": "", "Secret": "", "ServiceAccount": "", "RoleBinding": "rbac.authorization.k8s.io"} {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(schema.GroupVersionKind{Group: group, Version: "v1", Kind: kind + "List"})
		c.List(list)
		for _, item := range list.Items {
			key := kind + " " + item.Namespace + "/" + item.Name
			if kind == "Namespace" {
				key = kind + " " + item.Name + "/"
			}
			untouchedAccount := kind == "ServiceAccount" && item.Annotations[v1alpha1.AnnotationAddedPullSecrets] == ""
			if strings.Contains(key, " tenant-") && !untouchedAccount {
				all[key] = item.ResourceVersion
			}
		}
	}
	return all
}

func TestApplyingAFileDoesWhatThePlanSaid(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--prune-delay=0s")
	g.Apply(tenantYAML("a", "tier: gold", "") + tenantYAML("b", "", "") + tenantYAML("c", "", "") +
		sourceYAML("garden", "rotated", "", "1") + sourceYAML("garden", "steady", "", "1") + sourceYAML("garden", "withdrawn", "", "1") +
		sourceYAML("garden", "widened", "allotment.dev/tenants: tier=gold", "1") + sourceYAML("garden", "narrowed", "", "1")).OK()
	g.AwaitCopies("a", "narrowed", "rotated", "steady", "widened", "withdrawn")
	g.AwaitReady("a", "b", "c")
	g.Create(harness.Secret("tenant-b", "fresh", "token=mine"), harness.Secret("tenant-a", "adopted", "token="+harness.Canary+"1"))
	g.AwaitQuiet()

	file := writeFile(t, filepath.Join(t.TempDir(), "change.yaml"),
		tenantYAML("c", "", "roles: [steady], namespaceMetadata: {labels: {team: c}}")+
			tenantYAML("d", "", "parent: a, access: [{clusterRole: view, subjects: [{kind: Group, name: d}]}]")+
			sourceYAML("garden", "rotated", "", "2")+sourceYAML("garden", "steady", "", "1")+sourceYAML("garden", "widened", `allotment.dev/tenants: "*"`, "1")+
			sourceYAML("garden", "narrowed", "allotment.dev/tenants: tier=gold", "1")+
			sourceYAML("garden", "fresh", "allotment.dev/image-pull-secret-for: default", "1")+
			sourceYAML("garden", "adopted", "allotment.dev/on-conflict: Adopt", "1")+
			strings.Replace(sourceYAML("garden", "withdrawn", "", "1"), "allotment.dev/role", "was", 1))
	var text, encoded string
	assertWritesNothing(g, func(c *harness.Cluster) {
		text, encoded = assertExit(t, 1, c.Allotment("plan", "-f", file)), assertExit(t, 1, c.Allotment("plan", "-f", file, "-o", "json"))
	})
	harness.AssertSays(t, text, "+9 ~3 -6 copies in 4 namespaces", "Widened audiences + Secret widened from garden/widened tenant-b Takeovers",
		`! tenant-b Secret "fresh" is not managed by Allotment`)
	if lines := strings.Split(text, "\n"); lines[2] != "Removals" {
		t.Errorf("want removals first in:\n%s", text)
	}
	readOnly := grant(g, "reviewer", "list get", "secrets configmaps rolebindings serviceaccounts namespaces tenants memberclusters")
	if unchecked := assertExit(t, 1, readOnly.Allotment("plan", "-f", file)); !strings.HasPrefix(unchecked, text) || !strings.Contains(unchecked, "refused a dry run") {
		t.Errorf("want the same plan and a warning for someone who may only read, got:\n%s", unchecked)
	}

	planned := map[string]string{}
	for _, c := range decode[struct {
		Changes []struct{ Action, Kind, Namespace, Name string }
	}](t, encoded).Changes {
		planned[c.Kind+" "+c.Namespace+"/"+c.Name] = c.Action
	}
	before := versions(g.Cluster)
	done := func() error {
		happened, after := map[string]string{}, versions(g.Cluster)
		for key := range maps.Keys(before) {
			happened[key] = "delete"
		}
		for key, version := range after {
			switch {
			case before[key] == version:
				delete(happened, key)
			case before[key] == "" && !strings.HasPrefix(key, "ServiceAccount"):
				happened[key] = "create"
			default:
				happened[key] = "update"
			}
		}
		if diff := cmp.Diff(planned, happened); diff != "" {
			return fmt.Errorf("-planned +happened:\n%s", diff)
		}
		return nil
	}
	g.Kubectl("apply", "-f", file).OK()
	g.Await("the plan to come true", done)
	g.AwaitQuiet()
	g.Must(done())
	g.AwaitReason("b", v1alpha1.ReasonCopyConflict)
	harness.AssertSays(t, g.Allotment("plan", "-f", file).OK(), "No changes.")
}

func TestPlanReadsWhatKubectlReadsAndNamesWhatIsBroken(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(harness.TenantWith("team", v1alpha1.TenantSpec{MaxSubtenants: 1}))
	g.AwaitReady("team")
	dir := t.TempDir()
	shop, registry := tenantYAML("shop", "", ""), sourceYAML("garden", "registry", "", "1")
	writeFile(t, filepath.Join(dir, "a.yaml"), "\uFEFF"+strings.ReplaceAll(shop, "\n", "\r\n"))
	writeFile(t, filepath.Join(dir, "notes.txt"), "not a manifest")
	writeFile(t, filepath.Join(dir, "sub", "b.yml"), registry)
	want := assertExit(t, 1, g.AllotmentWithInput(shop+registry, "plan", "-f", "-"))
	harness.AssertSays(t, want, "+2 ~0 -0 copies in 2 namespaces")
	if diff := cmp.Diff(want, assertExit(t, 1, g.Allotment("plan", "-R", "-f", dir))); diff != "" {
		t.Errorf("-standard input +folder:\n%s", diff)
	}
	harness.AssertSays(t, assertExit(t, 1, g.Allotment("plan", "-f", dir)), "+0 ~0 -0 copies")

	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(`{apiVersion: allotment.dev/v1alpha1, kind: Subtenant, metadata: {name: api, namespace: tenant-team}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
`+sourceYAML("default", "astray", "", "1")+sourceYAML("garden", "typo", "allotment.io/tenants: x", "1"), "plan", "-f", "-")),
		"+ Tenant team--api", "+ Namespace tenant-team--api", "not copied: Deployment", "default/astray stands neither in the garden", `Secret "typo" is held`)

	for manifest, words := range map[string]string{
		tenantYAML("x", "", "role: [a]"):                           `standard input:7: Tenant x: unknown field "spec.role"`,
		tenantYAML("x", "", "deletionPolicy: Keep"):                `spec.deletionPolicy should be one of [Delete Retain]`,
		strings.Replace(shop, "Tenant", "Tennant", 1):              `did you mean "allotment.dev/v1alpha1 Tenant"?`,
		strings.Replace(registry, "stringData", "data", 1):         `standard input:7: data: the value of "token" is not base64`,
		strings.Replace(registry, "token: ", "token: *", 1):        "standard input:7: the document is not valid YAML",
		strings.Replace(registry, "kind: Secret", "kind: a: b", 1): "standard input:8: mapping values are not allowed",
	} {
		result := g.AllotmentWithInput(shop+manifest, "plan", "-f", "-")
		assertExit(t, 2, result)
		harness.AssertSays(t, result.Stderr, words)
	}
	assertExit(t, 2, g.Allotment("plan", "--no-such-flag"))
}
