package estate

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const onlyForTill = v1alpha1.AnnotationTenants + "=" + v1alpha1.LabelTenant + "=till"

// BuildProtection adds a protected tenant with two protected copies. One copy is still wanted, and the removal of the other is
// held.
func BuildProtection(g *harness.Garden) {
	g.T.Helper()
	roles, lost := v1alpha1.Roles{"payroll", "lost"}, harness.ProtectedSource("lost", onlyForTill)
	g.Create(
		harness.Protected(harness.TenantWith("production", v1alpha1.TenantSpec{Roles: roles})), harness.Child("till", "production"),
		harness.ProtectedSource("payroll", onlyForTill), lost,
	)
	g.AwaitProtection(true, "production", "till")
	g.AwaitCopies("till", "lost", "payroll")
	g.Delete(lost)
	g.AwaitRemovalHeld("lost", 1)
	g.AwaitQuiet()
}

// AssertProtectionHolds deletes a protected source and a protected parent. Only the stored marks then say that the copies and the
// namespaces must stay.
func AssertProtectionHolds(g *harness.Garden) {
	g.T.Helper()
	g.AwaitRemovalHeld("lost", 1)
	g.Delete(harness.Source("payroll"))
	g.AwaitRemovalHeld("payroll", 1)
	g.Delete(harness.Tenant("production"))
	g.AwaitReason("till", v1alpha1.ReasonParentNotFound)
	g.AwaitProtection(true, "till")
	g.AwaitCopies("till", "lost", "payroll")
	g.AssertNamespacesStay("production", "till")
}
