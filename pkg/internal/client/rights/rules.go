package rights

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// The rules in this file are the only source of the controller's rights. It checks them at start,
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

// everywhere is needed in each cluster that gets copies.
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

// Hub returns the cluster-wide rules without which the controller does not start.
// Binding the ClusterRoles of spec.access, and passing the guards, come on top.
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

// Restarts returns what --restart-workloads needs on top, in each cluster. Pods are listed, and never watched.
func Restarts() []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{rule("", "pods", "list")}
	for _, id := range kinds.Workloads {
		rules = append(rules, rule(id.GroupResource().Group, id.GroupResource().Resource, "get list watch patch"))
	}
	return rules
}

// Proof returns what the controller needs, beside Restarts, to judge every pod. It starts without them. A
// PersistentVolume can name a copy, and a node's age shows whether its kubelet can still have an immutable one.
func Proof() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("", "nodes", "list"), rule("", "persistentvolumes", "list watch")}
}

// Budgets returns what budgets need on top, in each cluster. A right to create cannot be narrowed to one name.
func Budgets() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("", "resourcequotas", "create"), rule("", "resourcequotas", "list watch patch delete", v1alpha1.QuotaName)}
}

// Lease returns the rules for leader election, in the controller's own namespace.
func Lease(name string) []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("coordination.k8s.io", "leases", "create"), rule("coordination.k8s.io", "leases", "get update", name)}
}

// Chart holds the rules that the Helm chart grants, in the parts that its values choose from.
type Chart struct {
	// Cluster is granted everywhere, whatever the values are.
	Cluster []rbacv1.PolicyRule `json:"cluster"`
	// CopyVerbs are granted on each kind that is copied.
	CopyVerbs []string `json:"copyVerbs"`
	// IfCopied has the further rules that some kinds need.
	IfCopied map[kinds.ID][]rbacv1.PolicyRule `json:"ifCopied"`
	// Bind lacks its resourceNames, which are the bindable ClusterRoles.
	Bind rbacv1.PolicyRule `json:"bind"`
	// Restarts is granted everywhere if restarts are enabled.
	Restarts []rbacv1.PolicyRule `json:"restarts"`
	// DeleteNamespaces is granted everywhere if the API server asks for it before it lets a namespace's owner change.
	DeleteNamespaces rbacv1.PolicyRule `json:"deleteNamespaces"`
	// Settings is granted in the namespace where the controller publishes its settings.
	Settings []rbacv1.PolicyRule `json:"settings"`
	// Vault is granted in the garden. It also covers the records that are kept there.
	Vault []rbacv1.PolicyRule `json:"vault"`
	// Lease is granted in the controller's own namespace.
	Lease []rbacv1.PolicyRule `json:"lease"`
}

// ForChart returns the rules of Hub and Lease, and those that the controller can start without:
// for passing the guards, binding roles, publishing its settings, keeping budgets and serving VaultSecrets.
func ForChart() Chart {
	ours := v1alpha1.GroupVersion.Group
	return Chart{
		Cluster: append(slices.Concat(Hub(nil), Budgets()),
			rule(ours, "tenants", "override"),
			rule(ours, "vaultsecrets", "get list watch"),
			rule(ours, "vaultsecrets/status", "update"),
		),
		CopyVerbs:        strings.Fields(copyVerbs),
		IfCopied:         ifCopied,
		Bind:             bind(nil),
		Restarts:         append(Restarts(), Proof()...),
		DeleteNamespaces: deleteNamespaces(),
		Settings:         []rbacv1.PolicyRule{rule("", "configmaps", "create"), rule("", "configmaps", "get update", settings.Name)},
		Vault:            []rbacv1.PolicyRule{rule("", "secrets", "get list watch create update delete"), rule("", "serviceaccounts/token", "create")},
		Lease:            Lease(LeaseName),
	}
}
