package base

import (
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// ByTeamOfNamespace returns the GroupOf for a namespaced kind.
func ByTeamOfNamespace(rules *settings.Rules) func(reconcile.Request) string {
	return func(req reconcile.Request) string { return tenancy.TeamOfNamespace(rules, req.Namespace) }
}

// ByTeamOfTenant is the GroupOf for Tenants. All Tenants that administrators make are one group, so
// that onboarding hundreds of them delays a team's preview no more than one busy team would.
func ByTeamOfTenant(req reconcile.Request) string {
	if tenancy.SelfMade(req.Name) {
		return tenancy.TeamOf(req.Name)
	}
	return ""
}
