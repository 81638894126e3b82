package e2e

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestAccessReachesDownAndIsRepairedAndWithdrawn(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	registry, search := harness.Source("registry"), harness.Tenant("search")
	g.Kubectl("apply", "-f", "../../examples/access.yaml").OK()
	// spec.roles only chooses sources. An empty list does not keep inherited access out.
	index := harness.TenantWith("index", v1alpha1.TenantSpec{Parent: "search", Roles: v1alpha1.Roles{}})
	g.Create(registry, harness.Tenant("acme"), harness.Child("sibling", "acme"), index)
	setParent(g, "search", "acme")
	g.AwaitReady("acme", "sibling", "search", "index")
	g.Create(harness.ServiceAccount("tenant-search", "deployer"))
	lead, support, deployer := g.As("lee", "search-leads"), g.As("sam", "support"), g.AsServiceAccount("tenant-search", "deployer")

	awaitRight(lead, true, "create", "secrets", "tenant-search", "tenant-index")
	awaitRight(deployer, true, "create", "pods", "tenant-search", "tenant-index")
	awaitRight(support, true, "list", "configmaps", "tenant-search", "tenant-index")
	awaitRight(support, false, "get", "secrets", "tenant-search")
	awaitRight(lead, false, "get", "secrets", "tenant-acme", "tenant-sibling", harness.GardenNamespace)
	lead.AwaitCurrent(registry, "search")
	if err := lead.Client.Update(g.Context(), index); !apierrors.IsForbidden(err) {
		t.Errorf("a namespace's admin changed a Tenant: %v", err)
	}

	t.Log("Edited, unmarked, deleted or swapped for another role, a binding is put right.")
	binding := harness.AccessBinding("index", "search", "view")
	repaired := func() {
		t.Helper()
		g.AwaitObject(binding, "to be repaired", func() bool {
			return len(binding.Subjects) == 1 && binding.RoleRef.Name == "view" && binding.Labels[v1alpha1.LabelCopy] == "true"
		})
	}
	lead.Edit(binding, func() {
		binding.Subjects = append(binding.Subjects, rbacv1.Subject{Kind: rbacv1.UserKind, Name: "friend"})
	})
	repaired()
	lead.Label(binding, v1alpha1.LabelCopy+"-")
	repaired()
	lead.Delete(binding)
	repaired()
	g.Stop()
	lead.Delete(binding)
	binding.ResourceVersion, binding.RoleRef.Name = "", "edit"
	lead.Create(binding)
	g.Start(endlessPruneDelay)
	repaired()

	t.Log("A user's binding of the same name is a conflict, and is left alone.")
	theirs := harness.AccessBinding("index", "acme", "view")
	theirs.RoleRef = rbacv1.RoleRef{Kind: "ClusterRole", Name: "view"}
	lead.Create(theirs)
	acme := harness.Tenant("acme")
	g.Edit(acme, func() { acme.Spec.Access = harness.GroupAccess("view", "auditors") })
	harness.AssertContains(t, g.AwaitReason("index", v1alpha1.ReasonCopyConflict), `RoleBinding "allotment:acme:view"`)
	awaitRight(g.As("ada", "auditors"), true, "list", "pods", "tenant-acme", "tenant-sibling", "tenant-search")
	g.Edit(acme, func() { acme.Spec.Access = nil })
	g.AwaitReady("index")

	t.Log("Rights that are taken away go at once, even while the subtree is held.")
	g.Edit(search, func() { search.Spec.Parent, search.Spec.Access = "nobody", harness.GroupAccess("admin", "new-leads") })
	for _, user := range []*harness.Cluster{lead, support, deployer} {
		awaitRight(user, false, "list", "pods", "tenant-search", "tenant-index")
	}
	g.Edit(search, func() { search.Spec.Parent, search.Spec.Access = "", nil })
	g.AwaitTrue("every access binding to go", func() bool {
		var bindings rbacv1.RoleBindingList
		g.List(&bindings, client.HasLabels{v1alpha1.LabelAccess})
		return len(bindings.Items) == 0
	})
	g.AssertUnchanged(theirs)
}
