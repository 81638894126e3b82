package chart

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func assertSucceedsAndSays(t *testing.T, result harness.Result, parts ...string) {
	t.Helper()
	harness.AssertSays(t, result.OK()+result.Stderr, parts...)
}

func TestTeamsSeeAndDoWhatTheirRightsAllow(t *testing.T) {
	t.Parallel()
	in := installation{harness.NewQuotaCluster(t)}
	in.install(`rbac: {viewers: ["oidc:all # staff"]}`, "--take-ownership")
	in.startPod()
	preview := harness.SubtenantWith("shop", "pr-1", v1alpha1.SubtenantSpec{Quota: harness.Quota("pods=3")})
	in.Create(
		harness.Labelled(harness.TenantWith("shop", v1alpha1.TenantSpec{
			MaxSubtenants: 1, Quota: harness.Quota("pods=10"), MaxSubtenantTTL: harness.Duration(100 * time.Hour),
			Access: []v1alpha1.Access{{ClusterRole: "admin", Subjects: []v1alpha1.Subject{{Kind: "Group", Name: "shop"}, {Kind: "User", Name: "lead"}}}},
		}), "tier=gold"),
		harness.TenantWith("blog", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{"gold"}}), harness.Source("registry"), harness.Namespace("legacy"),
		harness.Annotated(harness.Source("gold"), v1alpha1.AnnotationTenants+"=tier=gold"), harness.Annotated(harness.Source("broken"), v1alpha1.AnnotationTenants+"=(("),
	)
	in.AwaitReady("shop", "blog")
	in.Create(preview)
	in.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	gold := harness.Delivery(harness.GardenNamespace, "secret.gold")
	in.AwaitObject(gold, "to count both copies", func() bool { return gold.Status.Current == 2 })

	in.askAsViewer(in.As("auditor", "oidc:all # staff"))
	assertSucceedsAndSays(t, in.As("lead", "oidc:all # staff").Allotment("tree", "--mine"), "TENANT NAMESPACE COPIES READY QUOTA EXPIRES shop tenant-shop", "shop--pr-1")
	in.workAsAdmin(in.As("developer", "shop"))
	in.tryToChangeAQuota()
}

// needMoreRights are the commands that neither a viewer nor a namespace's admin can run.
var needMoreRights = []string{
	"who secret/gold", "render secret/gold shop", "restart secret/gold --yes", "promote secret/gold", "plan -f ../../examples/tenant.yaml",
	"adopt legacy", "delete blog --yes", "prune --yes", "release blog --yes", "wait secret/gold", "share secret/gold --role tin",
}

func (in installation) assertRefusalsNameTheRight(user *harness.Cluster) {
	in.T.Helper()
	for _, command := range needMoreRights {
		user.Allotment(strings.Fields(command)...).Fails("cannot ", " resource ")
	}
}

func (in installation) askAsViewer(viewer *harness.Cluster) {
	t := in.T
	t.Helper()
	if viewer.May("get", "", "secrets", harness.GardenNamespace) || viewer.May("list", "", "configmaps", "tenant-shop") {
		t.Error("a viewer may read sources or copies")
	}
	assertSucceedsAndSays(t, viewer.Allotment("tree"), "shop tenant-shop ? True pods 0/", "pods 0/3 in 4d", "Delivery garden/secret.broken", "Copies were not read", "cannot list resource")
	assertSucceedsAndSays(t, viewer.Allotment("tree", "--quota", "-n", "tenant-shop"), "shop--pr-1 pods 3 3 0 3", `cannot list resource "resourcequotas"`)
	assertSucceedsAndSays(t, viewer.Allotment("tree", "--mine"), "No Tenant's spec.access names auditor")
	assertSucceedsAndSays(t, viewer.Allotment("explain", "secret/gold", "shop--pr-1"), "Tenant shop--pr-1 gets Secret garden/gold.", "is current", `cannot list resource "secrets"`)
	assertSucceedsAndSays(t, viewer.Allotment("explain", "secret/gold", "blog"), "does not get", `"tier=gold" does not select Tenant "blog", which has no label tier`)
	assertSucceedsAndSays(t, viewer.Allotment("explain", "secret/registry", "blog"), "does not get", `lacks "registry"`)
	assertSucceedsAndSays(t, viewer.Allotment("explain", "secret/broken", "blog"), "it is held")
	assertSucceedsAndSays(t, viewer.Allotment("explain", "secret/absent", "blog"), "has no Delivery")
	assertSucceedsAndSays(t, viewer.Allotment("explain", "quota/allotment", "shop--pr-1"), `asks for 3 of the budget of Tenant "shop", and has 3`)
	viewer.Allotment("wait", "secret/gold", "--changed-from=1").OK()
	viewer.Allotment("renew", "pr-1", "-n", "tenant-shop").Fails(`cannot patch resource "subtenants"`)
	in.assertRefusalsNameTheRight(viewer)
}

func (in installation) workAsAdmin(admin *harness.Cluster) {
	t := in.T
	t.Helper()
	admin.Allotment("tree").Fails(`cannot list resource`, "allotment-viewer", "-n")
	assertSucceedsAndSays(t, admin.Allotment("tree", "-n", "tenant-shop"), "pods 0/10", "shop--pr-1 tenant-shop--pr-1 2 True pods 0/3 in 4d", "cannot list resource")
	assertSucceedsAndSays(t, admin.Allotment("tree", "shop", "--quota"), "shop pods ? 10 0 7", "shop--pr-1 pods 3 3 0 3")
	assertSucceedsAndSays(t, admin.Allotment("explain", "secret/gold", "shop"), "Secret tenant-shop/gold is a copy of it", "allotment-viewer")
	assertSucceedsAndSays(t, admin.Allotment("renew", "subtenant/pr-1", "-n", "tenant-shop"), "Renewed Subtenant tenant-shop/pr-1 until")

	own := harness.Secret("tenant-shop", "db", "password="+harness.Value())
	admin.Create(own)
	admin.Allotment("share", "secret/db", "-n", "tenant-shop", "--role=db", "--keys=pasword").Fails("was not shared", "pasword")
	assertSucceedsAndSays(t, admin.Allotment("share", "secret/db", "-n", "tenant-shop", "--role=db"), "Who would gain or lose a copy is unknown", "cannot list resource", "is shared")
	assertSucceedsAndSays(t, admin.Allotment("wait", "secret/db", "-n", "tenant-shop"), "1 of 1 copy current", "cannot list resource")
	admin.AwaitCurrent(own, "shop--pr-1")
	admin.Allotment("share", "secret/db", "-n", "tenant-shop", "--tenants=none=here").Fails("pass --yes")
	in.assertRefusalsNameTheRight(admin)
}

// tryToChangeAQuota acts as someone who has the right to write ResourceQuotas, which the role admin lacks.
func (in installation) tryToChangeAQuota() {
	in.T.Helper()
	const refusal = "change spec.quota"
	in.Kubectl("create", "clusterrole", "quota-editor", "--verb=*", "--resource=resourcequotas").OK()
	in.Create(harness.ClusterRoleBinding("editor", "quota-editor"))
	editor, quota := in.As("editor"), harness.QuotaOf("shop")
	in.AwaitTrue("the binding", func() bool { return editor.May("delete", "", "resourcequotas", "") })
	editor.Label(quota, "cost-centre=7")
	assertRefused(in.T, editor.Client.Delete(in.Context(), quota), refusal)
	for _, change := range []func(*corev1.ResourceQuota){
		func(q *corev1.ResourceQuota) { q.Spec.Hard = nil },
		func(q *corev1.ResourceQuota) { harness.Labelled(q, v1alpha1.LabelQuota+"-") },
		func(q *corev1.ResourceQuota) { harness.Annotated(q, v1alpha1.AnnotationChargedTo+"=blog") },
	} {
		changed := quota.DeepCopy()
		change(changed)
		assertRefused(in.T, editor.Client.Update(in.Context(), changed), refusal)
	}
	assertRefused(in.T, editor.Client.Create(in.Context(), harness.Labelled(harness.QuotaOf("blog"), v1alpha1.LabelQuota+"=true")), refusal)
	in.Delete(harness.Subtenant("shop", "pr-1"))
	in.AwaitGone(harness.Namespace("tenant-shop--pr-1"))
}
