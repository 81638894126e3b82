package estate

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func belowDivision(name, cpus string) *v1alpha1.Tenant {
	return harness.TenantWith(name, v1alpha1.TenantSpec{Parent: "division", Quota: harness.Quota("requests.cpu=" + cpus)})
}

// BuildFolders adds a folder that denies a role and has spent only a part of its budget, and a rename that has only just begun.
// The hub needs Kubernetes' quota controller.
func BuildFolders(g *harness.Garden) {
	g.T.Helper()
	division := harness.TenantWith("division", v1alpha1.TenantSpec{Folder: true, Roles: v1alpha1.Roles{"registry"}, Quota: harness.Quota("requests.cpu=10")})
	squad := belowDivision("squad", "6")
	squad.Spec.Folder, squad.Spec.DeniedRoles, squad.Spec.DefaultQuota = true, v1alpha1.Roles{"registry"}, harness.Quota("requests.cpu=1")
	before := harness.TenantWithRoles("before")
	g.Create(division, squad, harness.Child("squad-dev", "squad"), before)
	g.AwaitReady("division", "squad", "squad-dev", "before")

	const renaming = v1alpha1.AnnotationRenaming + "=before:after"
	g.Create(harness.Annotated(harness.TenantWith("after", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}, Namespace: "tenant-before"}), renaming))
	g.Annotate(before, renaming)
	g.AwaitReason("before", v1alpha1.ReasonPaused)
	g.AwaitQuiet()
}

// AssertFoldersGoOn checks that the folder keeps its unspent budget and its denial, and that the rename can be finished.
func AssertFoldersGoOn(g *harness.Garden) {
	g.T.Helper()
	g.Create(belowDivision("rival", "5"))
	harness.AssertContains(g.T, g.AwaitReason("rival", v1alpha1.ReasonQuotaShort), "has 4 free")
	g.AwaitCopies("rival", "registry")
	g.AwaitCopies("squad-dev")

	g.AwaitReason("after", v1alpha1.ReasonPaused)
	g.Allotment("rename", "before", "after", "--yes").OK()
	g.AwaitReady("after")
}
