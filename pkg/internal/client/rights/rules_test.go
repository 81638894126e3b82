package rights

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

func TestPowerfulRightsAreAskedForOnlyWhereNeeded(t *testing.T) {
	secrets, bindings, roles := []kinds.ID{kinds.Secrets}, []kinds.ID{kinds.RoleBindings}, []kinds.ID{kinds.Roles}
	rbac := func(resource, verb string, names ...string) rbacv1.PolicyRule {
		return rule(rbacv1.GroupName, resource, verb, names...)
	}
	for name, test := range map[string]struct {
		right         rbacv1.PolicyRule
		with, without []rbacv1.PolicyRule
	}{
		"reading Secrets":            {rule("", "secrets", "get"), Hub(secrets), Hub([]kinds.ID{kinds.ConfigMaps})},
		"deleting namespaces":        {rule("", "namespaces", "delete"), Member(secrets, nil), ForChart().Cluster},
		"patching RoleBindings":      {rbac("rolebindings", "patch"), Hub(bindings), Hub(secrets)},
		"binding Roles":              {rbac("roles", "bind"), Member(bindings, nil), Member(roles, nil)},
		"escalating Roles":           {rbac("roles", "escalate"), Member(roles, nil), Member(bindings, nil)},
		"binding a ClusterRole":      {rbac("clusterroles", "bind", "edit"), Member(secrets, []string{"edit"}), Member(secrets, []string{"view"})},
		"binding with none bindable": {rbac("clusterroles", "bind", "edit"), Member(secrets, []string{"edit"}), Member(secrets, nil)},
	} {
		with, _ := validation.Covers(test.with, []rbacv1.PolicyRule{test.right})
		without, _ := validation.Covers(test.without, []rbacv1.PolicyRule{test.right})
		if !with || without {
			t.Errorf("%s is allowed where it is needed: %t, and where it is not: %t", name, with, without)
		}
	}
}
