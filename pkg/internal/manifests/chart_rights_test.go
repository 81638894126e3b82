package manifests_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/test/harness"
)

// The chart's template puts generated rules together, and must arrive at what the Go code does.
// The chart's other tests are in test/chart, which cannot import the rights.
func TestChartGrantsTheControllerExactlyItsRights(t *testing.T) {
	for name, c := range map[string]struct {
		copied   []kinds.ID
		bindable []string
	}{
		"defaults":        {[]kinds.ID{kinds.Secrets, kinds.ConfigMaps}, []string{"admin", "edit", "view"}},
		"nothing to bind": {[]kinds.ID{kinds.ResourceQuotas}, []string{}},
		"roles":           {[]kinds.ID{kinds.Roles, "certificates.cert-manager.io"}, []string{"system:deployer"}},
		"bindings":        {[]kinds.ID{kinds.RoleBindings, kinds.ServiceAccounts}, []string{"view"}},
	} {
		t.Run(name, func(t *testing.T) {
			// Of a member's rights, the hub needs those that let it hand out roles.
			handingOut := slices.DeleteFunc(rights.Member(c.copied, c.bindable), func(r rbacv1.PolicyRule) bool {
				return r.APIGroups[0] != rbacv1.GroupName
			})
			want := map[string][]rbacv1.PolicyRule{
				"": slices.Concat(rights.Hub(c.copied), rights.Budgets(), rights.TenantReaders(), handingOut, []rbacv1.PolicyRule{
					rule("allotment.dev", "tenants", "override"),
					rule("allotment.dev", "vaultsecrets", "get list watch"),
					rule("allotment.dev", "vaultsecrets/status", "update"),
				}),
				"own":              rights.Lease("allotment"),
				"garden":           {rule("", "secrets", "get list watch create update delete"), rule("", "serviceaccounts/token", "create")},
				settings.Namespace: {rule("", "configmaps", "create"), rule("", "configmaps", "get update", settings.Name)},
			}
			got := grantedByChart(t, c.copied, c.bindable)
			if diff := cmp.Diff(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))); diff != "" {
				t.Errorf("namespaces with rights (-want +got):\n%s", diff)
			}
			for namespace := range want {
				if _, missing := validation.Covers(got[namespace], want[namespace]); len(missing) > 0 {
					t.Errorf("in namespace %q the chart does not grant %v", namespace, missing)
				}
				if _, extra := validation.Covers(want[namespace], got[namespace]); len(extra) > 0 {
					t.Errorf("in namespace %q the chart also grants %v", namespace, extra)
				}
			}
		})
	}
}

func rule(group, resource, verbs string, names ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{resource}, Verbs: strings.Fields(verbs), ResourceNames: names}
}

// grantedByChart returns the controller's rules by namespace; "" is the whole cluster.
func grantedByChart(t *testing.T, copied []kinds.ID, bindable []string) map[string][]rbacv1.PolicyRule {
	t.Helper()
	values, err := json.Marshal(map[string]any{"kinds": copied, "rbac": map[string][]string{"bindableClusterRoles": bindable}})
	if err != nil {
		t.Fatal(err)
	}
	out := harness.Helm(t, harness.Env(t), string(values), "template", "../../../charts/allotment", "--namespace=own",
		"--kube-version=1.34.0", "--values=-", "--show-only=templates/rbac-controller.yaml").OK()
	granted := map[string][]rbacv1.PolicyRule{}
	for document := range strings.SplitSeq(out, "\n---\n") {
		var role rbacv1.Role
		if err := yaml.Unmarshal([]byte(document), &role); err != nil {
			t.Fatal(err)
		}
		granted[role.Namespace] = append(granted[role.Namespace], role.Rules...)
	}
	return granted
}
