package estate

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func former() *v1alpha1.Tenant {
	return harness.Labelled(harness.TenantWithRoles("former", "badge"), "badge=yes")
}

// BuildSlips adds a source and a Tenant that are held for what they have lost, and a name that has had a generated
// value. As with Build, add to it, but change and rename nothing.
func BuildSlips(g *harness.Garden) {
	g.T.Helper()
	badge := harness.Annotated(harness.Source("badge", "seed=0123456789abcdef0123456789abcdef", "password=PW"),
		v1alpha1.AnnotationTenants+"=badge", v1alpha1.AnnotationSubstitute+"=PW=generated:badge")
	badge.Type = v1alpha1.SecretTypeSeeded
	slipped, careless := Source("slipped", v1alpha1.AnnotationTenants+"=nobody=here"), harness.TenantWithRoles("careless")
	g.Create(badge, slipped, careless, former())
	g.AwaitCopies("former", "badge")
	g.AwaitReady("careless")
	g.AwaitDelivery(harness.GardenNamespace, "secret.slipped", v1alpha1.ReasonDelivered)
	g.Annotate(slipped, v1alpha1.AnnotationTenants+"-")
	g.Edit(careless, func() { careless.Spec.Roles = nil })
	g.Delete(former())
	g.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace("tenant-former"))
	g.AwaitQuiet()
}

// AssertSlipsAreStillHeld checks what only the stored marks can tell.
func AssertSlipsAreStillHeld(g *harness.Garden) {
	g.T.Helper()
	g.Create(former())
	g.AwaitReason("former", v1alpha1.ReasonValueReused)
	g.AwaitReason("careless", v1alpha1.ReasonFieldDropped)
	g.AwaitDelivery(harness.GardenNamespace, "secret.slipped", v1alpha1.ReasonInvalidSource)
	g.AwaitCopies("careless")
}
