package tenancy

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// SelfMadeSeparator joins a parent's name and a Subtenant's. The schema lets no other name contain it.
const SelfMadeSeparator = "--"

// SelfMade says whether a Tenant's name is that of one made by a Subtenant.
func SelfMade(name string) bool { return strings.Contains(name, SelfMadeSeparator) }

// CutSelfMade splits a self-made tenant's name into its parent's and its Subtenant's.
func CutSelfMade(name string) (parent, subtenant string, ok bool) {
	i := strings.LastIndex(name, SelfMadeSeparator)
	if i < 0 {
		return "", "", false
	}
	return name[:i], name[i+len(SelfMadeSeparator):], true
}

// TeamOf returns the name of the team that a Tenant belongs to. A team is a Tenant that an
// administrator made, together with all self-made tenants below it.
func TeamOf(tenant string) string {
	team, _, _ := strings.Cut(tenant, SelfMadeSeparator)
	return team
}

// TeamOfNamespace returns a name that all namespaces of one team share. It goes by the namespace's
// name alone, so the answer is the same in every cluster and does not wait for any watch. A
// namespace that has a name of its own, and not the usual one, is thus counted apart from its team.
func TeamOfNamespace(rules *settings.Rules, namespace string) string {
	tenant, usual := strings.CutPrefix(namespace, rules.NamespacePrefix)
	if !usual || namespace == rules.Garden {
		return namespace
	}
	return namespace[:len(rules.NamespacePrefix)+len(TeamOf(tenant))]
}

// CountSelfMade counts a team's self-made tenants, apart from the tenant named except. It goes by name, so tenants
// whose parent has gone still count. So does every namespace that a tenant has left behind, retained or still
// terminating; otherwise a team could pile up any number of them.
func (tr *Tree) CountSelfMade(team, except string) int {
	names := tr.selfMade[team].Clone()
	for namespace := range tr.selfMadeNamespaces[team] {
		names.Insert(tr.hub.Namespaces[namespace].Labels[v1alpha1.LabelTenant])
	}
	return names.Delete(except).Len()
}

// ValidName says whether an administrator may give a Tenant this name.
func ValidName(name string) bool { return !SelfMade(name) && len(validation.IsDNS1123Label(name)) == 0 }
