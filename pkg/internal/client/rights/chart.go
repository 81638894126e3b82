package rights

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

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
	// TenantReaders is granted everywhere, unless the values turn it off.
	TenantReaders []rbacv1.PolicyRule `json:"tenantReaders"`
	// DeleteNamespaces is granted everywhere if the API server asks for it before it lets a namespace's owner change.
	DeleteNamespaces rbacv1.PolicyRule `json:"deleteNamespaces"`
	// Settings is granted in the namespace where the controller publishes its settings.
	Settings []rbacv1.PolicyRule `json:"settings"`
	// Vault is granted in the garden. It also covers the records that are kept there.
	Vault []rbacv1.PolicyRule `json:"vault"`
	// Lease is granted in the controller's own namespace.
	Lease []rbacv1.PolicyRule `json:"lease"`
}

// ForChart returns the rules of Hub and Lease. It adds the rules that the controller can start without, which let it
// pass the guards, bind roles, publish its settings, keep budgets and serve VaultSecrets.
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
		Restarts:         slices.Concat(Restarts(), Proof(), Rollouts()),
		TenantReaders:    TenantReaders(),
		DeleteNamespaces: deleteNamespaces(),
		Settings:         []rbacv1.PolicyRule{rule("", "configmaps", "create"), rule("", "configmaps", "get update", settings.Name)},
		Vault:            []rbacv1.PolicyRule{rule("", "secrets", "get list watch create update delete"), rule("", "serviceaccounts/token", "create")},
		Lease:            Lease(LeaseName),
	}
}
