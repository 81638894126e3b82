package rights

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// The rules in this package are the only source of the controller's rights. The controller checks them when it starts,
// `allotment member-rbac` prints them, and `make generate` writes them into the chart.

// LeaseName is the Lease that the replicas elect their leader with.
const LeaseName = "allotment"

func rule(group, resource, verbs string, names ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{resource}, Verbs: strings.Fields(verbs), ResourceNames: names}
}

// copyVerbs are needed on each kind that is copied. Patch is how a retained copy loses its marks.
const copyVerbs = "get list watch create update patch delete"

// ifCopied has the rules that let the controller copy Roles and RoleBindings whose rights it does not hold itself.
var ifCopied = map[kinds.ID][]rbacv1.PolicyRule{
	kinds.Roles:        {rule(rbacv1.GroupName, "roles", "escalate")},
	kinds.RoleBindings: {rule(rbacv1.GroupName, "roles", "bind")},
}

// bind lets the controller bind these ClusterRoles. With no names, the rule would cover every ClusterRole.
func bind(clusterRoles []string) rbacv1.PolicyRule {
	return rule(rbacv1.GroupName, "clusterroles", "bind", clusterRoles...)
}

func deleteNamespaces() rbacv1.PolicyRule { return rule("", "namespaces", "delete") }

// everywhere returns the rules that the controller needs in each cluster that gets copies.
func everywhere(copied []kinds.ID) []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{
		rule("", "namespaces", "get list watch create patch"),
		rule("", "serviceaccounts", "get list watch patch"),
	}
	if !slices.Contains(copied, kinds.RoleBindings) {
		rules = append(rules, rule(rbacv1.GroupName, "rolebindings", "get list watch create update delete"))
	}
	for _, id := range slices.Sorted(slices.Values(copied)) {
		rules = append(rules, rule(id.GroupResource().Group, id.GroupResource().Resource, copyVerbs))
	}
	return rules
}

// Hub returns the cluster-wide rules without which the controller does not start. They do not include the rights to
// bind the ClusterRoles of spec.access, or to pass the guards.
func Hub(copied []kinds.ID) []rbacv1.PolicyRule {
	ours := v1alpha1.GroupVersion.Group
	return append(everywhere(copied),
		rule(ours, "tenants", "get list watch create patch delete"),
		rule(ours, "tenants/status", "update"),
		rule(ours, "tenants/finalizers", "update"),
		rule(ours, "subtenants", "get list watch"),
		rule(ours, "subtenants/status", "update"),
		rule(ours, "deliveries", "get list watch create update delete"),
		rule(ours, "memberclusters", "list watch patch"),
		rule(ours, "memberclusters/status", "update"),
		rule("", "events", "create patch"),
		rule("apiextensions.k8s.io", "customresourcedefinitions", "get", "tenants."+ours, "subtenants."+ours),
	)
}

// Member returns the least that the hub needs in a member, to copy these kinds and bind these ClusterRoles.
func Member(copied []kinds.ID, bindable []string) []rbacv1.PolicyRule {
	rules := append(everywhere(copied), deleteNamespaces())
	if len(bindable) > 0 {
		rules = append(rules, bind(bindable))
	}
	// Roles come before RoleBindings, so that the rules that users keep in git do not change their order.
	for _, id := range slices.Backward(slices.Sorted(slices.Values(copied))) {
		rules = append(rules, ifCopied[id]...)
	}
	return rules
}

// Restarts returns the further rules that --restart-workloads needs in each cluster. Pods are listed, and never
// watched.
func Restarts() []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{rule("", "pods", "list")}
	for _, id := range kinds.Workloads {
		rules = append(rules, rule(id.GroupResource().Group, id.GroupResource().Resource, "get list watch patch"))
	}
	return rules
}

// Rollouts returns the rule that the controller needs, beside Restarts, to restart Argo Rollouts. It can start without
// it.
func Rollouts() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule(kinds.Rollouts.GroupResource().Group, kinds.Rollouts.GroupResource().Resource, "get list watch patch")}
}

// Proof returns the rules that the controller needs, beside Restarts, to prove that no pod uses an old value. It can
// start without them. A PersistentVolume can name a copy, and a node's age shows whether its kubelet can still have an
// old immutable copy.
func Proof() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("", "nodes", "list"), rule("", "persistentvolumes", "list watch")}
}

// Budgets returns the further rules that budgets need in each cluster. RBAC cannot narrow the right to create to one
// name.
func Budgets() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("", "resourcequotas", "create"), rule("", "resourcequotas", "list watch patch delete", v1alpha1.QuotaName)}
}

// TenantReaders returns the further rules with which the controller lets the admins of a subtree read its Tenants. It can
// start without them. Kubernetes lets it grant only rights that it has or may bind.
func TenantReaders() []rbacv1.PolicyRule {
	const verbs = "list create update delete"
	return []rbacv1.PolicyRule{rule(rbacv1.GroupName, "clusterroles", verbs), rule(rbacv1.GroupName, "clusterrolebindings", verbs)}
}

// Lease returns the rules for leader election, in the controller's own namespace.
func Lease(name string) []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("coordination.k8s.io", "leases", "create"), rule("coordination.k8s.io", "leases", "get update", name)}
}
