package teams_test

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestTenantIsToldOnceThatAnAnnotationDoesNotProtectIt(t *testing.T) {
	t.Parallel()
	g, shop := harness.NewGarden(t), harness.Tenant("shop")
	g.Create(shop)
	g.AwaitReady("shop")
	g.AwaitQuiet()
	g.Annotate(shop, v1alpha1.AnnotationProtected+"=true")
	harness.AssertSays(t, g.AwaitEvent("shop", "NotProtected").Message, v1alpha1.AnnotationProtected, "set spec.protected")

	g.Edit(shop, func() { shop.Spec.MaxSubtenants = 1 })
	g.AwaitReady("shop")
	g.AwaitQuiet()
	if event := g.AwaitEvent("shop", "NotProtected"); event.Count != 1 {
		t.Errorf("the warning was given %d times", event.Count)
	}
}
