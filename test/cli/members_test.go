package cli_test

import (
	"net/http"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestCommandsCoverMembers(t *testing.T) {
	t.Parallel()
	eu := harness.NewCluster(t)
	g := newGarden(t)
	proxy := harness.NewProxy(t, eu.AdmitHub(g.Allotment("member-rbac").OK()))
	member := g.AddMember("eu", proxy.Config)
	source, legacy := harness.Source("registry"), harness.RetainedTenant("legacy")
	legacy.Spec.MemberSelector = &metav1.LabelSelector{}
	g.Create(source, legacy)
	g.Apply(tenantYAML("shop", "", "memberSelector: {}")).OK()
	harness.AssertSays(t, g.Allotment("wait", "secret/registry").OK(), "4 of 4 copies")
	g.AwaitReady("shop", "legacy")
	harness.AssertSays(t, g.Allotment("tree").OK(), "READY MEMBERS", "shop tenant-shop 1 True eu:1")
	harness.AssertSays(t, g.Allotment("explain", "secret/registry", "shop").OK(), "Tenant shop gets", "yes copy in eu Secret tenant-shop/registry is there")

	eu.Create(harness.Secret("tenant-shop", "clash"), harness.Namespace("tenant-squatted"))
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(sourceYAML("garden", "clash", "", "1")+tenantYAML("legacy", "", "roles: []")+
		tenantYAML("blog", "", "memberSelector: {}")+tenantYAML("squatted", "", "memberSelector: {}"), "plan", "-f", "-")),
		"- Secret registry from garden/registry eu:tenant-legacy, tenant-legacy", `! eu:tenant-shop Secret "clash" is not managed`,
		`! eu:tenant-squatted Namespace "tenant-squatted" is not managed`, "+ Namespace eu:tenant-blog, tenant-blog")
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(tenantYAML("blog", "", ""), "plan", "-f", "-", "--prune", "--all")),
		"- Namespace eu:tenant-shop is deleted", "- Namespace tenant-shop is deleted")

	outage := proxy.Fail(harness.Match{}, http.StatusBadGateway)
	proxy.Cut(harness.Match{})
	g.Rotate(source)
	g.Annotate(member, "probe=now")
	g.AwaitReason("shop", v1alpha1.ReasonMemberNotReady)
	// The outage may be reported for the version before the rotation first.
	g.AwaitTrue("the Delivery to describe the rotation", func() bool {
		return g.AwaitDelivery("garden", "secret.registry", v1alpha1.ReasonCopyFailed).Status.SourceVersion == source.ResourceVersion
	})
	g.Allotment("wait", "secret/registry", "--timeout=0").Fails("eu:tenant-shop")
	harness.AssertSays(t, g.Allotment("tree").OK(), "eu:?", `MemberCluster "eu" was not read`)
	harness.AssertSays(t, g.Allotment("explain", "secret/registry", "shop").OK(), "unknown copy in eu")
	g.Allotment("delete", "legacy", "--revoke", "--yes").Fails("nothing was changed", `MemberCluster "eu"`)
	g.Create(harness.Labelled(harness.Namespace("left"), v1alpha1.LabelTenant+"=gone"))
	g.Allotment("delete", "gone", "--revoke", "--yes").Fails("copies may be left in a member", `MemberCluster "eu"`)
	g.Allotment("prune", "--yes").Fails("not every cluster was looked at")
	outage.Lift()
	g.Annotate(member, "probe=again")
	g.Allotment("wait", "secret/registry").OK()
	g.AwaitReady("shop", "legacy")

	harness.AssertSays(t, g.Allotment("delete", "legacy", "--revoke", "--yes").OK(), "eu:tenant-legacy stays, but loses", "Revoked 2 objects.")
	eu.AwaitCopies("legacy")
	harness.AssertSays(t, g.Allotment("delete", "shop", "--dry-run").OK(), "eu:tenant-shop is deleted")

	g.Stop()
	g.Delete(source)
	harness.AssertSays(t, g.Allotment("prune", "--yes").OK(), "eu:tenant-shop, tenant-shop")
	eu.AwaitCopies("shop")
	g.Allotment("release", "--all", "--yes").OK()
	g.Delete(harness.Tenant("shop"))
	g.AwaitGone(harness.Tenant("shop"))
	g.AssertUnowned(harness.Namespace("tenant-shop"))
}

func TestMemberRBACNeedsNoCluster(t *testing.T) {
	t.Parallel()
	run := func(args ...string) harness.Result {
		return harness.AllotmentOffline(t, append([]string{"member-rbac"}, args...)...)
	}
	harness.AssertSays(t, run().OK(), "kind: ServiceAccount", "name: allotment-hub namespace: allotment-member", "type: kubernetes.io/service-account-token", "- admin - edit - view")
	custom := run("--kinds", "Secret, netpol,certificates.v1.cert-manager.io,", "--bindable-cluster-roles=").OK()
	harness.AssertSays(t, custom, "- networking.k8s.io resources: - networkpolicies", "- cert-manager.io resources: - certificates", "- secrets")
	assertOmits(t, custom, "configmaps", "- bind")
	run("--kinds", "certificates").Fails("<plural>.<group>")
	run("--kinds", "pods").Fails("cannot be copied")
}
