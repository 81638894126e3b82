package who

import (
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

func TestWhoMayRead(t *testing.T) {
	for rule, want := range map[[4]string]bool{
		{"", "secrets", "get"}: true, {"", "secrets", "list"}: true, {"", "secrets", "get", "db"}: true, {"", "secrets", "get", "other"}: false,
		{"", "configmaps", "*"}: false, {"", "pods", "get"}: false, {"", "pods", "create"}: true, {"apps", "*", "*"}: true,
	} {
		rules := []rbacv1.PolicyRule{{APIGroups: rule[:1], Resources: rule[1:2], Verbs: rule[2:3], ResourceNames: strings.Fields(rule[3])}}
		if letsRead(rules, kinds.Secrets, "db") != want {
			t.Errorf("%q: want %t", rule, want)
		}
	}
}
