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
	// RoleRefused means that spec.roles of Verdict.Tenant lacks the source's role.
	RoleRefused
	// NotForTenants means that the share names only plain namespaces.
	NotForTenants
	// TenantNotSelected means that the tenants selector does not match.
	TenantNotSelected
	// TeamNotSelected means that it matches this self-made tenant, but not Verdict.Tenant, whose team made it.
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

// Verdict is a rule, and the tenant at which it applied, where that is not the target itself.
type Verdict struct {
	Rule   Rule
	Tenant *tenancy.Tenant
}

// Judge says whether a target is entitled to a share. If several shares want the same name there, Decide chooses among them.
func Judge(w *world.World, t Target, share *source.Share) Verdict {
	for _, o := range t.Suppliers {
		if o.Namespace == share.Source.Namespace {
			return JudgeFrom(w, t, o, share)
		}
	}
	return Verdict{Rule: NotOffered}
}

func Entitled(w *world.World, t Target, src *source.Source) bool {
	return slices.ContainsFunc(src.Shares, func(s *source.Share) bool { return Judge(w, t, s).Rule == Granted })
}

func JudgeFrom(w *world.World, t Target, from Supplier, share *source.Share) Verdict {
	src := share.Source
	if kind := w.Kinds[src.Kind]; !kind.Shared || (from.Namespace != w.Rules.Garden && !kind.FromTenants) || w.KubeconfigOf(src.Key) != "" {
		return Verdict{Rule: NotOffered}
	}
	if t.Type == Plain {
		return Verdict{Rule: judgePlain(w, t, share)}
	}
	if refuser := t.Chain[:from.depth].Refuses(src.Role); refuser != nil && !src.Required {
		return Verdict{RoleRefused, refuser}
	}
	if t.Excludes(src) {
		return Verdict{Rule: MembersOnly}
	}
	if share.Tenants == nil {
		return Verdict{Rule: NotForTenants}
	}
	if share.Tenants.Empty() {
		return Verdict{}
	}
	team := t.Chain.TeamIndex()
	selected := t.Chain.Matches(share.Tenants, team != 0)
	// A team chooses the names and depth of its self-made tenants, and so could make them match a selector or evade
	// it. For a source from above the team, we therefore also match the selector against the team's own tenant. A
	// self-made tenant then gets nothing that its team lacks, and cannot avoid a source that is required of its
	// team.
	if team > 0 && team < from.depth {
		switch teamSelected := t.Chain[team:].Matches(share.Tenants, true); {
		case src.Required:
			selected = selected || teamSelected
		case selected && !teamSelected:
			return Verdict{TeamNotSelected, t.Chain[team]}
		}
	}
	if !selected {
		return Verdict{Rule: TenantNotSelected}
	}
	return Verdict{}
}

func judgePlain(w *world.World, t Target, share *source.Share) Rule {
	names, selector := share.Namespaces, share.NamespaceSelector
	switch {
	case names == nil && selector == nil:
		return NotForNamespaces
	case names != nil && !names.Match(t.Name):
		return NameNotListed
	case w.Rules.Reserved(t.Name) && (names == nil || !slices.Contains(names.Literals, t.Name)):
		return NamespaceReserved
	case selector != nil && !selector.Matches(labels.Set(t.Namespace.Labels)):
		return NamespaceNotSelected
	default:
		return Granted
	}
}

// WaveOf returns the wave of a target, counted from 1. It is 0 for a source without waves, or one that is nil.
func WaveOf(t Target, src *source.Source) int {
	if src == nil || src.Waves == nil {
		return 0
	}
	for i, selector := range src.Waves.Selectors {
		if len(t.Chain) > 0 && t.Chain.Matches(selector, tenancy.SelfMade(t.Chain[0].Name)) {
			return i + 1
		}
	}
	return src.Waves.Total()
}
