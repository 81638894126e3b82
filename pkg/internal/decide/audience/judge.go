package audience

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Rule is what decided whether a target gets a share.
type Rule int

const (
	// Granted means that every rule allows it.
	Granted Rule = iota
	// NotOffered means that the source is neither in the garden nor in an ancestor's namespace, or is never copied.
	NotOffered
	// RoleRefused means that spec.roles of the target's tenant, or of an ancestor, lacks the source's role, or that
	// spec.deniedRoles has it.
	RoleRefused
	// NotForTenants means that the share names only plain namespaces.
	NotForTenants
	// TenantNotSelected means that the tenants selector does not match.
	TenantNotSelected
	// TeamNotSelected means that the selector matches this self-made tenant, but not the tenant of the team that made it.
	TeamNotSelected
	// NotForNamespaces means that the share names no plain namespaces.
	NotForNamespaces
	// NameNotListed means that no name or pattern matches.
	NameNotListed
	// NamespaceReserved means that a reserved namespace has to be named literally.
	NamespaceReserved
	// NamespaceNotSelected means that the namespace selector does not match.
	NamespaceNotSelected
	// MembersOnly means that spec.membersOnly of the tenant, or of an ancestor, keeps the copy out of the hub.
	MembersOnly
)

// Entitlement says whether a target gets a share, by naming the rule that decided. Tenant is set for RoleRefused and
// TeamNotSelected, and is the tenant at which that rule applied.
type Entitlement struct {
	Rule   Rule
	Tenant *tenancy.Tenant
}

// Judge says whether a target is entitled to a share. If several shares want the same name there, the planner in
// package copies chooses among them.
func Judge(w *world.World, t Target, share *source.Share) Entitlement {
	for _, from := range t.Suppliers {
		if from.Namespace == share.Source.Namespace {
			return JudgeFrom(w, t, from, share)
		}
	}
	return Entitlement{Rule: NotOffered}
}

// Entitled says whether a target is entitled to any share of a source.
func Entitled(w *world.World, t Target, src *source.Source) bool {
	return slices.ContainsFunc(src.Shares, func(s *source.Share) bool { return Judge(w, t, s).Rule == Granted })
}

// JudgeFrom is Judge for a caller that knows which of the target's suppliers has the source.
func JudgeFrom(w *world.World, t Target, from Supplier, share *source.Share) Entitlement {
	src := share.Source
	kind := w.Kinds[src.Kind]
	kindAllowed := kind.Shared && (from.Namespace == w.Rules.Garden || kind.FromTenants)
	if !kindAllowed || w.KubeconfigOf(src.Key) != "" {
		return Entitlement{Rule: NotOffered}
	}
	if t.Type == Plain {
		return Entitlement{Rule: judgePlain(w, t, share)}
	}
	if refuser := t.Chain[:from.depth].TenantRefusing(src.Role); refuser != nil && !src.Required {
		return Entitlement{RoleRefused, refuser}
	}
	if t.Excludes(src) {
		return Entitlement{Rule: MembersOnly}
	}
	if share.Tenants == nil {
		return Entitlement{Rule: NotForTenants}
	}
	if share.Tenants.Empty() {
		return Entitlement{}
	}
	team := t.Chain.TeamIndex()
	selected := t.Chain.Matches(share.Tenants, team != 0)
	// A team chooses the names and depth of its self-made tenants, and so could make them match a selector or evade
	// it. For a source from above the team, we therefore also match the selector against the team's own tenant. A
	// self-made tenant then gets nothing that its team lacks, and cannot avoid a source that is required of its
	// team.
	selfMade, fromAboveTeam := team > 0, team < from.depth
	if selfMade && fromAboveTeam {
		switch teamSelected := t.Chain[team:].Matches(share.Tenants, true); {
		case src.Required:
			selected = selected || teamSelected
		case selected && !teamSelected:
			return Entitlement{TeamNotSelected, t.Chain[team]}
		}
	}
	if !selected {
		return Entitlement{Rule: TenantNotSelected}
	}
	return Entitlement{}
}

func judgePlain(w *world.World, t Target, share *source.Share) Rule {
	names, selector := share.Namespaces, share.NamespaceSelector
	switch {
	case names == nil && selector == nil:
		return NotForNamespaces
	case names != nil && !names.Match(t.Name):
		return NameNotListed
	case w.Rules.Reserved(t.Name) && !namesLiterally(share, t.Name):
		return NamespaceReserved
	case selector != nil && !selector.Matches(labels.Set(t.Namespace.Labels)):
		return NamespaceNotSelected
	default:
		return Granted
	}
}

// namesLiterally says whether a share lists a namespace by its exact name, and not just by a pattern.
func namesLiterally(share *source.Share, namespace string) bool {
	return share.Namespaces != nil && slices.Contains(share.Namespaces.Literals, namespace)
}
