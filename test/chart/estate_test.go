package chart

import (
	"errors"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestLeadSeesAllOfTheTeamsNamespacesAndNoOthers(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	in.startPod()
	pay := harness.Folder("pay", "all")
	pay.Spec.Access = slices.Concat(harness.GroupAccess("admin", "pay"), harness.GroupAccess("view", "guests"))
	in.Create(harness.Source("registry"), harness.Folder("all", ""), pay, harness.Child("dev", "pay"), harness.Child("prod", "pay"), harness.Child("web", "all"))
	lead := in.As("lead", "pay")
	awaitTree := func(user *harness.Cluster, want string, args ...string) {
		t.Helper()
		in.Await("the tree", func() error {
			result := user.Allotment(append([]string{"tree"}, args...)...)
			if got, _, _ := strings.Cut(harness.CollapseSpaces(result.Stdout), " Warnings"); got != "TENANT NAMESPACE COPIES READY "+want {
				return errors.New(result.Stdout + result.Stderr)
			}
			return nil
		})
	}
	const team = "pay (folder) True ├── dev tenant-dev 1 True └── prod tenant-prod 1 True"
	awaitTree(lead, team)
	awaitTree(lead, team, "pay")
	awaitTree(lead, "dev tenant-dev 1 True", "-n", "tenant-dev")
	lead.Kubectl("get", "tenant", "web").Fails("Forbidden")
	in.As("guest", "guests").Kubectl("get", "tenant", "pay").Fails("Forbidden")

	t.Log("A viewer reads no copy, and still gets the counts.")
	in.Create(harness.ClusterRoleBinding("auditor", "allotment-viewer"))
	awaitTree(in.As("auditor"), team, "pay")

	t.Log("The right follows the tree, and ends with the access.")
	prod := harness.Tenant("prod")
	in.Edit(prod, func() { prod.Spec.Parent = "all" })
	in.AwaitTrue("the lead to lose sight of prod", func() bool { return lead.Kubectl("get", "tenant", "prod").ExitCode != 0 })
	in.Edit(pay, func() { pay.Spec.Access = nil })
	named := metav1.ObjectMeta{Name: "allotment:pay:tenant-reader"}
	in.AwaitGone(&rbacv1.ClusterRole{ObjectMeta: named}, &rbacv1.ClusterRoleBinding{ObjectMeta: named})

	t.Log("The controller can make no other use of its right to ClusterRoles and their bindings.")
	controller := in.AsServiceAccount(systemNamespace, "allotment")
	for _, args := range []string{
		"create clusterrolebinding " + named.Name + " --clusterrole=admin --user=lead",
		"create clusterrole " + named.Name + " --verb=get --resource=secrets",
		"create clusterrole " + named.Name + " --verb=get --resource=tenants.allotment.dev",
		"delete clusterrolebinding allotment",
	} {
		controller.Kubectl(append(strings.Fields(args), "--dry-run=server")...).Fails("read its own Tenants")
	}
}

func TestProtectedTenantIsRenamedUnderTheGuardsAndStaysProtected(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	in.startPod()
	prod := harness.Protected(harness.Folder("prod", ""))
	in.Create(prod, harness.Child("shop", "prod"))
	in.AwaitReady("prod", "shop")
	in.AwaitTrue("the guard", func() bool { return in.Kubectl("delete", "tenant", "prod", "--dry-run=server").ExitCode != 0 })
	t.Log("The field is lost, so only the status knows of the protection.")
	in.Edit(prod, func() { prod.Spec.Protected = nil })
	in.AwaitReady("prod")
	in.Allotment("rename", "prod", "live", "--yes").OK()
	in.Allotment("rename", "shop", "store", "--yes").OK()
	in.AwaitReady("live", "store")
	in.Allowing(harness.GarbageCollection).AwaitGone(prod, harness.Tenant("shop"))
	for _, object := range []string{"tenant/live", "tenant/store", "namespace/tenant-shop"} {
		in.Kubectl("delete", object).Fails("is protected")
	}
}
