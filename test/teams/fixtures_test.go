package teams_test

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func newBudgetGarden(t *testing.T) *harness.Garden {
	t.Helper()
	t.Parallel()
	g := harness.NewQuotaCluster(t).Garden()
	g.Start()
	return g
}

func cpus(amount string) string { return "requests.cpu=" + amount }

// teamWithBudget returns a Tenant with a budget of CPUs, in which each namespace below gets 2 by default.
func teamWithBudget(name, budget string) *v1alpha1.Tenant {
	return harness.TenantWith(name, v1alpha1.TenantSpec{
		Quota: harness.Quota(cpus(budget)), DefaultQuota: harness.Quota(cpus("2")), MaxSubtenants: 10,
		Access: harness.GroupAccess("admin", name),
	})
}

func withShare(t *v1alpha1.Tenant, amount string) *v1alpha1.Tenant {
	t.Spec.Quota = harness.Quota(cpus(amount))
	return t
}
