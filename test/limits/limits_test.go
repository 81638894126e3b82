package limits

import (
	"fmt"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// awaitHeld waits until a Secret's Delivery says that it is held, and names the limit.
func (c *cappedGarden) awaitHeld(namespace, name, limit string) {
	c.T.Helper()
	delivery := c.AwaitDelivery(namespace, "secret."+name, v1alpha1.ReasonInvalidSource)
	harness.AssertContains(c.T, harness.DeliveryMessage(delivery), limit)
}

func TestDepthOf16(t *testing.T) {
	const limit = 16
	deepest := pastLimit(limit, 100) - 1
	c := newCappedGarden(t, *farFlag)
	c.Create(harness.Tenant(numbered(0)))
	for i := 1; i <= deepest; i++ {
		c.Create(harness.Child(numbered(i), numbered(i-1)))
	}

	c.AwaitCopies(numbered(limit-1), c.probe.Name)
	c.AwaitReady(firstNames(limit)...)
	for _, name := range []string{numbered(limit), numbered(deepest)} {
		harness.AssertContains(t, c.AwaitReason(name, v1alpha1.ReasonTooDeep), "16")
	}
	c.assertUnharmed()
	if c.Exists(harness.Namespace(harness.NamespaceOf(numbered(limit)))) {
		t.Error("the tenant on level 17 has a namespace")
	}
}

func TestThousandSourcesInTheGarden(t *testing.T) {
	const room = 1000 - 1 // The bystander's source counts.
	total := pastLimit(1000, 10)
	c := newCappedGarden(t, true)
	source := func(name string) client.Object { return harness.WithRole(harness.Source(name), "bulk") }
	c.Create(harness.TenantWithRoles("taker", "bulk"))
	c.createEach(0, room, source)
	c.AwaitCopies("taker", firstNames(room)...)

	c.createEach(room, total, source)
	c.awaitHeld(harness.GardenNamespace, numbered(room), "1000")
	c.awaitHeld(harness.GardenNamespace, numbered(total-1), "1000")
	c.assertUnharmed()
	c.AwaitCopies("taker", firstNames(room)...)
}

func TestHundredSourcesInATenantsNamespace(t *testing.T) {
	floodTenant(t, 100, pastLimit(100, 50), 16, "100 sources")
}

func TestEightMebibytesInATenantsNamespace(t *testing.T) {
	floodTenant(t, 8, pastLimit(8, 50), mebibyte-len("key"), "8 MiB")
}

// floodTenant makes a team share total Secrets of one size. The first ones, as many as fit says, are within the limit.
func floodTenant(t *testing.T, fit, total, size int, limit string) {
	t.Helper()
	c := newCappedGarden(t, *farFlag || total*size > mebibyte)
	home, data := harness.NamespaceOf("team"), "key="+strings.Repeat("x", size)
	source := func(name string) client.Object { return harness.WithRole(harness.Secret(home, name, data), "bulk") }
	c.Create(harness.TenantWithRoles("team", "bulk"), harness.Child("taker", "team"))
	c.AwaitReady("team", "taker")
	c.createEach(0, fit, source)
	c.AwaitCopies("taker", firstNames(fit)...)

	c.createEach(fit, total, source)
	c.awaitHeld(home, numbered(fit), limit)
	// The cache has room for this many labelled objects of a team. The rest get no Delivery, and the Tenant says so.
	const cached = 1024
	if total <= cached {
		c.awaitHeld(home, numbered(total-1), limit)
	} else {
		harness.AssertContains(t, c.AwaitReason("team", v1alpha1.ReasonLimitReached), "secrets", "2 MiB")
	}
	c.assertUnharmed()
	c.AwaitCopies("taker", firstNames(fit)...)
}

func TestSixtyFourRolesOnATenant(t *testing.T) {
	const limit = 64
	c := newCappedGarden(t, false)
	c.Create(harness.TenantWithRoles("full", append(firstNames(limit-1), c.probe.Name)...))
	c.AwaitCopies("full", c.probe.Name)

	for _, n := range []int{limit + 1, limit * 1000} {
		err := c.Client.Create(c.Context(), harness.TenantWithRoles("over", firstNames(n)...))
		if !apierrors.IsInvalid(err) {
			t.Fatalf("a Tenant with %d roles: got %v, want a refusal", n, err)
		}
		harness.AssertContains(t, err.Error(), "spec.roles", "64")
	}
	c.assertUnharmed()
}

func TestFourKibibytesInAnAnnotation(t *testing.T) {
	const limit = 4 << 10
	c := newCappedGarden(t, false)
	// The selector matches the tenant, and lists other names until it has the size.
	source := func(name string, size int) client.Object {
		selector := v1alpha1.LabelTenant + " in (taker" + strings.Repeat(",other", (size-40)/len(",other"))
		selector += "," + strings.Repeat("x", size-len(selector)-len(",)")) + ")"
		return harness.Annotated(harness.WithRole(harness.Source(name), "bulk"), fmt.Sprintf("%s=%s", v1alpha1.AnnotationTenants, selector))
	}
	// Kubernetes allows 256 KiB of annotations.
	c.Create(harness.TenantWithRoles("taker", "bulk"), source("full", limit), source("over", limit+1), source("far-over", limit*60))

	c.awaitHeld(harness.GardenNamespace, "over", "4 KiB")
	c.awaitHeld(harness.GardenNamespace, "far-over", "4 KiB")
	c.assertUnharmed()
	c.AwaitCopies("taker", "full")
}
