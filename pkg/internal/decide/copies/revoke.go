package copies

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// mayRewrite looks at where an existing copy came from, and says whether the elected share may write over it. If not,
// it has made the step a hold or a removal.
func (p Planner) mayRewrite(t audience.Target, step *Step) bool {
	from := step.Have.Source(step.Key.Kind)
	if step.Want != nil && from == step.Source && fallsToLesserShare(p.World, step) {
		step.Share, step.Want = nil, nil
	}
	elected := step.Want != nil
	if elected && from == step.Source && !step.Share.Source.Paused {
		return true
	}
	why, loss := p.whyNotFollowing(t, from, step.Have)
	if elected && loss == LossNotInAudience && slices.Contains(step.Shadowed, from) {
		loss = LossShadowed
	}
	step.Loss = loss
	if holdsRemoval(p.World, from, step.Have, loss) {
		why = RemovalHeld
	}
	switch why { //nolint:exhaustive // The others leave the copy as it is.
	case NotGranted, SourceGone:
		if !elected {
			step.Source = from
			remove(p.World, step, why)
		}
		return elected
	case SourceUnknown:
		// A source in the garden takes precedence over any other, so it does not matter what became of the copy's own source.
		if elected && step.Source.Namespace == p.World.Rules.Garden {
			return true
		}
	case SourceHeld:
		// A required source takes the name from a team's held source. Otherwise a team could keep a required object out of
		// its subtree by pausing a source of the same name.
		if elected && step.Share.Source.Required && from.Namespace != p.World.Rules.Garden {
			return true
		}
	}
	// The copy's own source was elected, and is paused. The caller holds the write.
	if elected && from == step.Source {
		return true
	}
	// The copy is held with the source that it came from, so the elected source has to wait for the name.
	if elected {
		step.Shadowed = append(step.Shadowed, step.Source)
	}
	step.Shadowed = slices.DeleteFunc(step.Shadowed, func(r object.Key) bool { return r == from })
	step.wantNothing(from)
	step.Action, step.Why = decide.Hold, why
	return false
}

// whyNotFollowing says why an existing copy no longer follows the source that it came from. The answer decides whether
// the copy is removed or held. The loss is empty if the target may still be entitled to the copy.
//
// The order matters. The cases before TargetHeld are certain whatever else is unknown, so they revoke even in a held
// target.
func (p Planner) whyNotFollowing(t audience.Target, from object.Key, have *world.Object) (Why, Loss) {
	src := p.World.Sources.ByKey[from]
	sharer := sharerOf(p.World, t, from, have)
	// Only spec.roles of the tenants below the sharer applies to its sources.
	below := t.Chain
	if i := t.Chain.Index(sharer); i > 0 {
		below = t.Chain[:i]
	} else if sharer != "" && !t.Undetermined && !t.Hold.IsSet() {
		return NotGranted, LossTenantMoved
	}

	role, hasRole := have.Labels[p.World.Rules.RoleLabel]
	refused := hasRole && below.TenantRefusing(role) != nil && (src == nil || !src.Required)
	switch {
	case refused && !have.HasPolicy(object.PolicyRequired):
		return NotGranted, LossRoleRefused
	case p.World.KubeconfigOf(from) != "":
		return NotGranted, LossKubeconfig
	case t.Hold.IsSet():
		return TargetHeld, ""
	case t.Type == audience.Deselected:
		return NotGranted, LossMemberDeselected
	case from.Name == "":
		return NotGranted, LossSourceWithdrawn
	case !stillSupplies(p.World, t, from.Namespace, sharer):
		return SourceUnknown, LossSourceWithdrawn
	case src == nil:
		return p.whySourceIsAbsent(from, have)
	case src.Paused || src.Invalid != "":
		return SourceHeld, ""
	case refused:
		return NotGranted, LossRoleRefused
	case t.Excludes(src) && audience.Entitled(p.World, t.InAnyCluster(), src):
		return NotGranted, LossMembersOnly
	case src.Required || below.TenantRefusing(src.Role) == nil:
		return NotGranted, LossNotInAudience
	case hasRole:
		return NotGranted, LossRoleChanged
	default:
		// Stripping the label must not let a protected copy escape spec.roles.
		return NotGranted, LossRoleRefused
	}
}

// sharerOf names the tenant that a copy came from, or returns "" for the garden. If that Tenant is gone or is being
// renamed, an ancestor that asks for its namespace takes its place. The target has then not left the sharer's subtree.
func sharerOf(w *world.World, t audience.Target, from object.Key, have *world.Object) string {
	sharer := have.Annotations[v1alpha1.AnnotationSourceTenant]
	if known := w.Tree.Tenants[sharer]; sharer == "" || (known != nil && known.DeletionTimestamp == nil && !tenancy.RenameOf(known.Tenant).IsSet()) {
		return sharer
	}
	if i := slices.IndexFunc(t.Chain, func(a *tenancy.Tenant) bool { return !a.Spec.Folder && a.NamespaceName == from.Namespace }); i > 0 {
		return t.Chain[i].Name
	}
	return sharer
}

// whySourceIsAbsent tells a source that has been deleted from one that may only seem so.
func (p Planner) whySourceIsAbsent(from object.Key, have *world.Object) (Why, Loss) {
	switch {
	case !p.Runtime.Observes(cluster.Hub, from.Kind):
		return Unobserved, ""
	case string(p.World.Hub.Namespaces[from.Namespace].UID) != have.Annotations[v1alpha1.AnnotationSourceNamespaceUID]:
		return SourceUnknown, LossSourceWithdrawn
	case holdsUnselected(p.World, from, have):
		return SourceUnselected, LossSourceWithdrawn
	case p.World.GoneSources.Has(from):
		return SourceGone, LossSourceWithdrawn
	default:
		return SourceVanishing, LossSourceWithdrawn
	}
}

// stillSupplies says whether the namespace that a copy came from is active, and is still the garden or the sharer's.
func stillSupplies(w *world.World, t audience.Target, namespace, sharer string) bool {
	if sharer == "" {
		return namespace == w.Rules.Garden && w.Hub.Namespaces[namespace].Active()
	}
	tenant := t.Chain[t.Chain.Index(sharer)]
	return tenant.NamespaceName == namespace && w.Tree.HasNamespace(tenant)
}

// remove makes the step take the copy away: it is deleted, or released if the deletion policy is Retain.
func remove(w *world.World, step *Step, why Why) {
	retain := step.Have.HasPolicy(object.PolicyRetain)
	if src := w.Sources.ByKey[step.Source]; src != nil && src.Invalid == "" {
		retain = src.Retain
	}
	step.Why = why
	switch {
	// A copy that has been deleted cannot be retained, so it is revoked like any other.
	case step.Have.Terminating:
		step.emptyTerminating(why)
	case retain && w.KubeconfigOf(step.Source) == "":
		step.Action = decide.Release
	default:
		step.Action = decide.Delete
	}
}
