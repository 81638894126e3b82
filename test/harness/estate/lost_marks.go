package estate

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func formerTenant() *v1alpha1.Tenant {
	return harness.Labelled(harness.TenantWithRoles("former", "badge"), "badge=yes")
}

// BuildLostMarks adds a source that is held because it lost an annotation, and a Tenant that is held because it lost a field. It
// also deletes a Tenant that had a generated value, so that its name counts as used.
func BuildLostMarks(g *harness.Garden) {
	g.T.Helper()
	badge := harness.Annotated(harness.Source("badge", "seed=0123456789abcdef0123456789abcdef", "password=PW"),
		v1alpha1.AnnotationTenants+"=badge", v1alpha1.AnnotationSubstitute+"=PW=generated:badge")
	badge.Type = v1alpha1.SecretTypeSeeded
	lostAudience, careless := Source("slipped", v1alpha1.AnnotationTenants+"=nobody=here"), harness.TenantWithRoles("careless")
	g.Create(badge, lostAudience, careless, formerTenant())
	g.AwaitCopies("former", "badge")
	g.AwaitReady("careless")
	g.AwaitDelivery(harness.GardenNamespace, "secret.slipped", v1alpha1.ReasonDelivered)
	g.Annotate(lostAudience, v1alpha1.AnnotationTenants+"-")
	g.Edit(careless, func() { careless.Spec.Roles = nil })
	g.Delete(formerTenant())
	g.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace("tenant-former"))
	g.AwaitQuiet()
}

// AssertLostMarksAreRemembered checks that the source and the Tenant are still held, and that a new Tenant with the used name does
// not get the old value. Only the stored marks can tell the controller any of that.
func AssertLostMarksAreRemembered(g *harness.Garden) {
	g.T.Helper()
	g.Create(formerTenant())
	g.AwaitReason("former", v1alpha1.ReasonValueReused)
	g.AwaitReason("careless", v1alpha1.ReasonFieldDropped)
	g.AwaitDelivery(harness.GardenNamespace, "secret.slipped", v1alpha1.ReasonInvalidSource)
	g.AwaitCopies("careless")
}
