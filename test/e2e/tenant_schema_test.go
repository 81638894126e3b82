package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSchemaRefusesBadTenants(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	c.Create(harness.Tenant("unnamed"), harness.TenantWith("named", v1alpha1.TenantSpec{Namespace: "first"}))
	for _, bad := range []struct{ name, spec, want string }{
		{"has.dot", "{}", "DNS label"},
		{strings.Repeat("n", 64), "{}", "DNS label"},
		{"two--dashes", "{}", "reserved"},
		{"acme", "{namespace: Capital}", "spec.namespace"},
		{"acme", "{deletionPolicy: Keep}", `"Delete", "Retain"`},
		{"acme", "{roles: [two words]}", "spec.roles[0]"},
		{"acme", "{roles: [" + strings.Repeat("role,", 65) + "]}", "64"},
		{"acme", "{role: [registry]}", `unknown field "spec.role"`},
		{"named", "{namespace: second}", "immutable"},
		{"unnamed", "{namespace: late}", "immutable"},
	} {
		c.Apply(fmt.Sprintf("apiVersion: allotment.dev/v1alpha1\nkind: Tenant\nmetadata: {name: %s}\nspec: %s", bad.name, bad.spec)).Fails(bad.want)
	}
	c.Kubectl("patch", "tenant", "named", "--type=merge", `--patch={"spec":null}`).Fails("immutable")
}

func TestKubectlExplainsTenants(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	var manual harness.Result
	c.AwaitTrue("the API server to publish the schema", func() bool {
		manual = c.Kubectl("explain", "tenant.spec")
		return manual.ExitCode == 0
	})
	harness.AssertContains(t, manual.Stdout, "roles", "deletionPolicy", "Retain", "namespaceMetadata")
	if strings.Contains(manual.Stdout, "<no description>") {
		t.Errorf("a field has no description:\n%s", manual.Stdout)
	}
}
