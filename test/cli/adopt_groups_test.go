package cli_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestAdoptGroupsNamespacesIntoFoldersInTheHubAndInMembers(t *testing.T) {
	t.Parallel()
	eu := harness.NewCluster(t)
	g := newGarden(t)
	g.AddMember("eu", eu.AdmitHub(g.Allotment("member-rbac").OK()))
	root := harness.Folder("all", "")
	root.Spec.MemberSelector = &metav1.LabelSelector{}
	namespace := func(name string, labels ...string) *corev1.Namespace {
		return harness.Labelled(harness.Namespace(name), labels...)
	}
	g.Create(root, harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=example.com/team=pay,live=on"), harness.Tenant("team-taken"),
		namespace("pay-dev", "example.com/team=pay", "live=no"), namespace("pay-prod", "example.com/team=pay", "live=on"), namespace("web", "example.com/team=web"),
		namespace("odd", "team=Big_Data"), namespace("clash", "team=taken"), namespace("loose"))
	eu.Create(harness.Namespace("pay-prod"), harness.Annotated(harness.Namespace("loose"), v1alpha1.AnnotationHub+"=another"))
	g.Create(harness.Child("probe", "all"))
	g.AwaitReady("probe")

	command := []string{"adopt", "-l", "example.com/team", "--group-by", "example.com/team", "--copy-labels", " live,", "--parent", "all"}
	var manifests string
	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("adopt", "odd", "clash", "loose", "--group-by", "team").Fails(`"team-Big_Data", which must be a DNS label`, `"team-taken" cannot be made`, `"loose" has no label team`)
		c.Allotment("adopt", "web", "--copy-labels", "example.com/taem").Fails(`did you mean "example.com/team"?`)
		c.Allotment("adopt", "web", "--group-by", "team=web").Fails("the key alone")
		c.Allotment("adopt", "loose", "--parent", "all").Fails(`in member "eu"`, "another hub")
		harness.AssertSays(t, c.Allotment(append(command, "--dry-run")...).OK(), "pay-dev pay-dev team-pay - -", "pay-prod pay-prod team-pay db -")
		manifests = c.Allotment(append(command, "-o", "yaml")...).OK()
	})
	if lines := strings.Count(manifests, "\n"); lines > 3*13+2*5 {
		t.Errorf("three namespaces and two folders take %d lines:\n%s", lines, manifests)
	}

	t.Log("The files are applied, and leave a conflict in the member, which the command then ends.")
	g.Apply(manifests).OK()
	g.AwaitReason("pay-prod", v1alpha1.ReasonNamespaceConflict)
	harness.AssertSays(t, g.Allotment(command...).OK(), "+ Secret db from garden/db eu:pay-prod", "Adopted 1 namespace (1 in members); 2 had a Tenant already.")
	g.AwaitReady("team-pay", "team-web", "pay-dev", "pay-prod", "web")
	g.AwaitCopiesIn("pay-dev")
	eu.AwaitCopiesIn("pay-prod", "db")
	harness.AssertSays(t, g.Allotment("adopt", "web", "--parent", "team-pay").Stderr, "the flags do not apply to web")

	prod := harness.Tenant("pay-prod")
	g.Delete(prod)
	g.AwaitGone(prod)
	eu.AssertUnowned(harness.Namespace("pay-prod"))
}

func TestPlanAndTreeSayOnceWhatManyTenantsHaveInCommon(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	var documents []string
	for i := range 12 {
		g.Create(harness.Namespace(fmt.Sprint("app-", i)))
		documents = append(documents, fmt.Sprintf("---\n{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: t%d}, spec: {namespace: app-%[1]d}}\n", i))
	}
	manifests := strings.Join(documents, "")
	const conflict = "is not managed by Allotment"
	plan := assertExit(t, 1, g.AllotmentWithInput(manifests, "plan", "-f", "-"))
	harness.AssertSays(t, plan, "app-0, app-1, app-10, and 9 more such as:", "+ Tenant t0, t1, t10, and 9 more")
	if strings.Count(plan, conflict) != 1 || strings.Contains(plan, `"app-7"`) {
		t.Errorf("the plan repeats itself or the files:\n%s", plan)
	}
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(manifests, "plan", "-f", "-", "--show-new")), "+ Tenant t7 spec.namespace")
	g.Apply(manifests).OK()
	g.AwaitTrue("one line for all conflicts", func() bool {
		tree := g.Allotment("tree").OK()
		return strings.Count(tree, conflict) == 1 && strings.Contains(tree, "t0, t1, t10, and 9 more")
	})
}
