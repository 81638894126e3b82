package cli_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestDeleteGoesLeavesFirstAndRevokes(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	legacy := harness.RetainedTenant("legacy")
	legacy.Spec.Parent, legacy.Spec.Access = "acme", harness.GroupAccess("view", "old")
	g.Create(harness.Source("registry"), harness.TenantWith("acme", v1alpha1.TenantSpec{MaxSubtenants: 2}), legacy, harness.Child("leaf", "legacy"), harness.Tenant("other"))
	g.AwaitReady("acme", "legacy", "leaf", "other")
	mine := harness.Secret("tenant-legacy", "mine")
	g.Create(harness.Subtenant("acme", "api"), mine)
	g.AwaitReady("acme--api")

	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("delete", "acme", "--yes").Fails("has children (acme--api, legacy)", "--cascade")
		c.Allotment("delete", "acne", "--yes").Fails(`did you mean "acme"?`)
		c.Allotment("delete", "leaf").Fails("tenant-leaf", "no terminal to ask on")
		harness.AssertSays(t, c.Allotment("delete", "acme", "--cascade", "--dry-run").OK(), "leaf tenant-leaf is deleted", "legacy tenant-legacy stays, with its copies")
	})
	g.Allotment("delete", "acme--api", "--yes").OK()
	if g.Exists(harness.Subtenant("acme", "api")) || g.Exists(harness.Tenant("acme--api")) {
		t.Error("the self-made Tenant or its Subtenant is still there")
	}
	var order []string
	for _, r := range writesOf(g, func(c *harness.Cluster) {
		harness.AssertSays(t, c.Allotment("delete", "acme", "--cascade", "--revoke", "--yes").OK(), "Deleted 3 Tenants. Revoked 2 objects.")
	}).Matching(harness.Match{Resource: "tenants"}) {
		order = append(order, r.Name)
	}
	order = slices.Compact(order)
	if !slices.Equal(order, []string{"leaf", "legacy", "acme"}) {
		t.Errorf("the order was %v", order)
	}
	g.AwaitNamespaceDeleted("acme")
	g.AwaitNamespaceDeleted("leaf")
	var bindings rbacv1.RoleBindingList
	g.List(&bindings, client.InNamespace("tenant-legacy"))
	if len(bindings.Items)+len(g.CopiesIn("tenant-legacy")) > 0 {
		t.Errorf("left: %v, %v", bindings.Items, g.CopiesIn("tenant-legacy"))
	}
	g.AssertUnchanged(mine)

	// The controller never sees this Retain, so the namespace still has its owner.
	g.Stop()
	other := harness.Tenant("other")
	g.Edit(other, func() { other.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	harness.AssertSays(t, g.Allotment("delete", "other", "--yes").OK(), "stays, with its copies")
	g.AssertUnowned(harness.Namespace("tenant-other"))
	g.AwaitCopies("other", "registry")
	g.Allotment("delete", "other", "--yes").Fails("was retained", "--revoke")
	harness.AssertSays(t, g.Allotment("delete", "other", "--revoke", "--yes").OK(), "Revoked 1 object.")
	g.AwaitCopies("other")
}

func TestRevokeLeavesGuardRailsAndNamesSourcesThatNobodyGets(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--kinds=secrets,networkpolicies,resourcequotas")
	inGarden := metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: "rail"}
	g.Create(harness.RetainedTenant("legacy"), harness.Tenant("shop"),
		harness.Annotated(harness.WithRole(&networkingv1.NetworkPolicy{ObjectMeta: inGarden}, "base"), required),
		harness.Annotated(harness.WithRole(&corev1.ResourceQuota{ObjectMeta: inGarden}, "base"), required),
		harness.Annotated(harness.Source("registry"), pullSecret, required),
		harness.Annotated(harness.Source("db-legacy"), "allotment.dev/tenants=allotment.dev/tenant=legacy"),
		harness.Annotated(harness.Source("db-nobody"), "allotment.dev/tenants=tier=none"))
	inLegacy := metav1.ObjectMeta{Namespace: "tenant-legacy", Name: "rail"}
	policy, quota, account := &networkingv1.NetworkPolicy{ObjectMeta: inLegacy}, &corev1.ResourceQuota{ObjectMeta: inLegacy}, defaultAccount("legacy")
	g.AwaitCopies("legacy", "db-legacy", "registry")
	g.AwaitPresent(policy, quota)
	g.AwaitObject(account, "to list the copy", func() bool { return len(account.ImagePullSecrets) == 1 })
	theirs := corev1.LocalObjectReference{Name: "theirs"}
	g.Edit(account, func() { account.ImagePullSecrets = append(account.ImagePullSecrets, theirs) })

	// This user could delete the Tenant but not its copies, and so does neither.
	offboarder := grant(g, "offboarder", "get list delete", "tenants namespaces memberclusters")
	grant(g, "offboarder-reads", "get list", "*")
	g.Create(harness.ClusterRoleBinding("offboarder", "offboarder-reads"), harness.ClusterRoleBinding("offboarder", "view"))
	g.AwaitTrue("the right to read", func() bool {
		return offboarder.Kubectl("get", "secrets,networkpolicies", "--all-namespaces").ExitCode == 0
	})
	offboarder.Allotment("delete", "legacy", "--revoke", "--yes").Fails("nothing was changed", `cannot delete resource "secrets"`)
	g.AwaitCopies("legacy", "db-legacy", "registry")

	out := g.Allotment("delete", "legacy", "--revoke", "--yes").OK()
	harness.AssertSays(t, out, "NetworkPolicy garden/rail 1 copy tenant-legacy", "ResourceQuota garden/rail 1 copy tenant-legacy",
		"no recipient Secret garden/db-legacy Deleted 1 Tenant. Revoked 2 objects.")
	g.AwaitCopies("legacy")
	g.AssertUnchanged(policy, quota)
	left := defaultAccount("legacy")
	g.Get(left)
	if !slices.Equal(left.ImagePullSecrets, []corev1.LocalObjectReference{theirs}) || len(left.Annotations) > 0 {
		t.Errorf("the ServiceAccount has %v and %v", left.ImagePullSecrets, left.Annotations)
	}

	// However short the time-out is, it bounds only the wait. Deleting takes no right to read sources.
	deleter := grant(g, "deleter", "get list delete", "tenants namespaces memberclusters")
	slow := []*v1alpha1.Tenant{harness.Tenant("now"), harness.Tenant("soon")}
	for _, tenant := range slow {
		tenant.Finalizers = []string{"example.com/slow"}
		g.Create(tenant)
	}
	deleter.Allotment("delete", "now", "--yes", "--timeout=-1s").Fails("is negative")
	harness.AssertSays(t, deleter.Allotment("delete", "now", "--yes", "--timeout=0").OK(), "without waiting")
	deleter.Allotment("delete", "soon", "--yes", "--timeout=1ns").Fails("still waits for its finalizers [example.com/slow]")
	for _, tenant := range slow {
		g.Get(tenant)
		if tenant.DeletionTimestamp == nil {
			t.Errorf("Tenant %s was not deleted", tenant.Name)
		}
	}
}
