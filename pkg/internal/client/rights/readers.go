package rights

import (
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// Readers returns the rules with which the commands find out who can read a copy in a member, and which Ingresses and
// Gateways refer to it. They use them through the hub's login, which may list RoleBindings anyway. The controller does
// not need them.
func Readers() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		rule(rbacv1.GroupName, "roles", "list"),
		rule(rbacv1.GroupName, "clusterroles", "list"),
		rule(rbacv1.GroupName, "clusterrolebindings", "list"),
		rule(networkingv1.GroupName, "ingresses", "list"),
		rule(kube.GatewayGroup, "gateways", "list"),
	}
}
