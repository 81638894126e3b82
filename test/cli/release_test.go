package cli_test

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestReleaseWorksWithTheControllerAndWithout(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	for _, team := range []string{"up", "down"} {
		g.Create(harness.TenantWith(team, v1alpha1.TenantSpec{MaxSubtenants: 1, Roles: v1alpha1.Roles{}}))
		g.AwaitReady(team)
		g.Create(harness.Subtenant(team, "api"))
		g.AwaitReady(team + "--api")
	}
	free := func(team string) {
		g.AssertUnowned(harness.Namespace("tenant-"+team), harness.Namespace("tenant-"+team+"--api"), harness.Tenant(team+"--api"))
		tenant := harness.Tenant(team)
		g.Get(tenant)
		if tenant.Spec.DeletionPolicy != v1alpha1.DeletionPolicyRetain || tenant.Spec.Roles == nil {
			t.Errorf("got %+v", tenant.Spec)
		}
	}
	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("release").Fails("--all")
		c.Allotment("release", "up--api", "--yes").Fails(`has the deletion policy of Tenant "up"`)
		c.Allotment("release", "--all").Fails("4 Tenants to release", "no terminal to ask on")
		harness.AssertSays(t, c.Allotment("release", "up", "--dry-run").OK(), "up--api gives up namespace tenant-up--api, is freed from Tenant up")
	})
	harness.AssertSays(t, g.Allotment("release", "up", "--yes").OK(), "Released 2 Tenants.")
	g.AwaitQuiet()
	free("up")

	g.Stop()
	harness.AssertSays(t, g.Allotment("release", "--all", "--yes").OK(), "Released 2 Tenants.")
	free("down")
	harness.AssertSays(t, g.Allotment("release", "--all").OK(), "nothing to release")
}
