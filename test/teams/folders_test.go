package teams_test

import (
	"fmt"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestFolderPassesDownAllThatAParentDoesAndHasNoNamespace(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	team := harness.Labelled(harness.Protected(harness.Folder("team", "")), "team=pay")
	team.Spec.Access = harness.GroupAccess("edit", "pay")
	team.Spec.NamespaceMetadata.Labels = map[string]string{"cost": "pay"}
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=team=pay")
	g.Create(db, team, harness.Folder("inner", "team"), harness.Child("dev", "inner"), harness.Tenant("other"))
	g.AwaitReady("team", "inner", "dev", "other")
	g.AwaitCopies("dev", "db")
	g.AwaitPresent(harness.AccessBinding("dev", "team", "edit"))
	g.AwaitProtection(true, "dev")
	home := harness.Namespace("tenant-dev")
	g.Get(home)
	if home.Labels["cost"] != "pay" || home.Labels["team"+v1alpha1.LabelDepthSuffix] != "2" || g.Exists(harness.Namespace("tenant-team")) {
		t.Errorf("the folder has a namespace, or the one below it has the labels %v", home.Labels)
	}
	harness.AssertSays(t, g.Allotment("tree").OK(), "team (folder) (protected) True", "dev tenant-dev (protected) 1 True")
	harness.AssertSays(t, g.Allotment("explain", "secret/db", "team").OK(), "is a folder", "ask about a tenant below it: inner")
	g.Allotment("render", "secret/db", "team").Fails("is a folder")

	harness.AssertSays(t, g.Allotment("wait", "secret/db").OK(), "1 of 1 copy")

	t.Log("Pausing a folder holds all below it.")
	g.Annotate(team, v1alpha1.AnnotationPaused+"=true")
	harness.AssertSays(t, g.AwaitReason("dev", v1alpha1.ReasonPaused), `folder "team"`)
	g.Create(harness.Source("late"))
	g.AwaitCopies("other", "late")
	g.AwaitCopies("dev", "db")
	g.Annotate(team, v1alpha1.AnnotationPaused+"-")
	g.AwaitCopies("dev", "db", "late")

	t.Log("Deleting a folder holds its children, and deletes nothing.")
	g.Allotment("delete", "inner", "--cascade", "--yes").Fails("protected")
	g.Edit(team, func() { team.Spec.Protected = new(false) })
	g.AwaitProtection(false, "dev")
	g.Delete(harness.Tenant("inner"))
	g.AwaitReason("dev", v1alpha1.ReasonParentNotFound)
	g.AwaitCopies("dev", "db", "late")
	harness.AssertSays(t, g.Allotment("delete", "team", "--yes").OK(), "team (folder) has no namespace")
}

func TestWhatNeedsANamespaceIsRefusedOnAFolder(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	const robot = "access: [{clusterRole: view, subjects: [{kind: ServiceAccount, name: ci%s}]}]"
	for spec, says := range map[string]string{
		"folder: true, namespace: a":                            "leave out spec.namespace",
		"folder: true, maxSubtenants: 1":                        "spec.maxSubtenants",
		"folder: true, deletionPolicy: Retain":                  "not inherited",
		"folder: true, " + fmt.Sprintf(robot, ""):               "must name its own",
		"folder: true, " + fmt.Sprintf(robot, ", namespace: a"): "",
		"folder: false, namespace: a":                           "",
		"deniedRoles: ['db, tls']":                              "spec.deniedRoles[0]",
	} {
		result := c.KubectlWithInput("apiVersion: allotment.dev/v1alpha1\nkind: Tenant\nmetadata: {name: a}\nspec: {"+spec+"}", "create", "--dry-run=server", "--filename=-")
		if says == "" {
			result.OK()
		} else {
			result.Fails(says)
		}
	}
	c.Create(harness.Folder("folder", ""), harness.Tenant("plain"))
	c.Kubectl("patch", "tenant", "folder", "--type=merge", "-p", `{"spec": null}`).Fails("spec.folder is immutable")
	c.Kubectl("patch", "tenant", "plain", "--type=merge", "-p", `{"spec": {"folder": true}}`).Fails("spec.folder is immutable")
}

func TestDeniedRoleGoesAtOnceAndNothingElseDoes(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	team, dev := harness.Folder("team", ""), harness.TenantWithRoles("dev", "db", "pull", "rail")
	dev.Spec.Parent = team.Name
	g.Create(harness.ProtectedSource("db"), harness.Source("pull"), harness.Annotated(harness.Source("rail"), v1alpha1.AnnotationRequired+"=true"), team, dev, harness.Tenant("other"))
	g.AwaitCopies("dev", "db", "pull", "rail")
	g.Annotate(dev, v1alpha1.AnnotationPaused+"=true")
	g.Edit(team, func() { team.Spec.DeniedRoles = v1alpha1.Roles{"db", "rail"} })
	g.AwaitCopies("dev", "pull", "rail")
	g.AwaitCopies("other", "db", "pull", "rail")
	g.Annotate(dev, v1alpha1.AnnotationPaused+"-")
	harness.AssertSays(t, g.Allotment("explain", "secret/db", "dev").OK(), `Tenant "team" has "db" in spec.deniedRoles`)

	mistyped := "{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: other}, spec: {deniedRoles: [pul]}}"
	harness.AssertSays(t, g.AllotmentWithInput(mistyped, "plan", "-f", "-").Stdout, `has "pul", which is the role of no source`, `did you mean "pull"?`)

	lifted := "{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: team}, spec: {folder: true, deniedRoles: []}}"
	plan := g.AllotmentWithInput(lifted, "plan", "-f", "-", "--fail-on=widening")
	if plan.ExitCode != 1 {
		t.Errorf("plan does not count the end of a denial as a widening:\n%s", plan.Stdout)
	}
	g.Apply(lifted).OK()
	g.AwaitCopies("dev", "db", "pull", "rail")
}

func TestFolderKeepsTheUnspentPartOfItsBudget(t *testing.T) {
	g := newBudgetGarden(t)
	pay := withShare(harness.Folder("pay", "all"), "6")
	pay.Spec.DefaultQuota = harness.Quota(cpus("1"))
	g.Create(withShare(harness.Tenant("all"), "10"), pay, harness.Folder("stages", "pay"), harness.Child("dev", "stages"), withShare(harness.Child("prod", "pay"), "3"))
	g.AwaitReady("all", "pay", "stages", "dev", "prod")
	g.AwaitQuota("all", cpus("4"))
	g.AwaitQuota("dev", cpus("1"))
	g.AwaitQuota("prod", cpus("3"))
	harness.AssertSays(t, g.Allotment("tree", "--quota").OK(), "all requests.cpu 10 10 0 4", "pay requests.cpu 6 6 0 2")
	harness.AssertSays(t, g.Allotment("explain", "quota/allotment", "pay").OK(), "Tenant pay gets the quota")

	t.Log("No ResourceQuota shows the folder's last two CPUs, and a neighbour does not get them, even from a new controller.")
	g.Kill()
	g.Create(withShare(harness.Child("greedy", "all"), "5"))
	g.Start()
	harness.AssertSays(t, g.AwaitReason("greedy", v1alpha1.ReasonQuotaShort), "has 4 free")
	g.Create(withShare(harness.Child("test", "pay"), "2"))
	g.AwaitQuota("test", cpus("2"))
	g.Create(withShare(harness.Child("more", "pay"), "1"))
	harness.AssertSays(t, g.AwaitReason("more", v1alpha1.ReasonQuotaShort), `Tenant "pay" has 0 free`)

	g.Edit(pay, func() { withShare(pay, "12") })
	g.AwaitReason("pay", v1alpha1.ReasonQuotaShort)
	g.AwaitQuota("all", cpus("4"))
}

func TestRetainedNamespaceStaysOnTheBudgetWhenAFolderAboveItGoes(t *testing.T) {
	g := newBudgetGarden(t)
	middle, retired := harness.Folder("middle", "all"), withShare(harness.Child("retired", "pay"), "4")
	retired.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain
	g.Create(withShare(harness.Tenant("all"), "10"), middle, withShare(harness.Folder("pay", "middle"), "6"), retired)
	g.AwaitReady("all", "pay", "retired")
	g.Delete(retired)
	g.Delete(middle)
	g.AwaitReason("pay", v1alpha1.ReasonParentNotFound)
	g.AwaitQuiet()
	g.AwaitQuota("all", cpus("6"))
}
