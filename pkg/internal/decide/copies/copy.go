package copies

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func (p Planner) decideCopy(t audience.Target, step *Step) {
	elect(p.World, t, step)
	if step.Want == nil && derivedFromAnotherKind(p.World, step.Key.Kind, step.Have) {
		return
	}
	if step.Have.IsCopy(t.Cluster.HubID) && !p.mayRewrite(t, step) {
		return
	}
	if step.Want == nil {
		return
	}
	src, shut := step.Share.Source, p.applyGate(t, step)
	if step.Want.Fault.IsSet() {
		p.failToRender(t, step)
		return
	}
	p.fill(t, step, src.OnConflict)
	if src.Paused && step.Action != decide.None && !step.Action.Removes() {
		step.Action, step.Why = decide.Hold, SourceHeld
	}
	shut.enforce(step)
	p.guardGenerated(t, step)
}

// failToRender leaves a copy with the content that it has, unless the target is no longer entitled to all of that.
func (p Planner) failToRender(t audience.Target, step *Step) {
	have := step.Have
	step.Action, step.Why = decide.Hold, Unrenderable
	if !have.IsCopy(t.Cluster.HubID) {
		return
	}
	from := have.Source(step.Key.Kind)
	why, loss := p.fateOf(t, from, have)
	lost := why == NotGranted || why == SourceGone
	if from == step.Source {
		lost = lost && step.Share.SomeKeys && have.MayHaveKeysBeyond(step.Want.Content) && !protects(p.World, from, have)
	}
	if lost && step.Loss != LossShadowed {
		step.Source, step.Share, step.Want, step.Loss = from, nil, nil, loss
		remove(p.World, step, why)
	}
}

// derivedFromAnotherKind recognises an object that an operator has made from a copy without the kind
// annotation, and has given no owner: we did not write it, and its source exists only as another kind.
func derivedFromAnotherKind(w *world.World, kind kinds.ID, have *world.Object) bool {
	if have == nil || !have.MaybeDerived || w.Sources.ByKey[have.Source(kind)] != nil {
		return false
	}
	for other := range w.Kinds {
		if w.Sources.ByKey[have.Source(other)] != nil {
			return true
		}
	}
	return false
}

// elect chooses among the shares that want one name in a target. The source nearest the garden wins, and then
// the one whose name sorts first.
func elect(w *world.World, t audience.Target, step *Step) {
	for _, from := range t.Suppliers {
		for _, share := range w.Sources.SharesIn(from.Namespace)[step.Key.Local()] {
			switch src := share.Source.Key; {
			case audience.JudgeFrom(w, t, from, share).Rule != audience.Granted, audience.KeptOut(t, share, step.Have):
			case step.Share == nil:
				step.Share, step.Source, step.Want = share, src, desiredFor(t, from, share)
			case src != step.Source && !slices.Contains(step.Shadowed, src):
				step.Shadowed = append(step.Shadowed, src)
			}
		}
	}
}

// mayRewrite looks at where an existing copy came from. It says whether the elected share
// may write over it. If not, it has made the step a hold or a removal.
func (p Planner) mayRewrite(t audience.Target, step *Step) bool {
	from := step.Have.Source(step.Key.Kind)
	if step.Want != nil && from == step.Source && fallsToLesserShare(p.World, step) {
		step.Share, step.Want = nil, nil
	}
	won := step.Want != nil
	if won && from == step.Source && !step.Share.Source.Paused {
		return true
	}
	why, loss := p.fateOf(t, from, step.Have)
	if won && loss == LossNotInAudience && slices.Contains(step.Shadowed, from) {
		loss = LossShadowed
	}
	if step.Loss = loss; holdsRemoval(p.World, from, step.Have, loss) {
		why = RemovalHeld
	}
	switch why { //nolint:exhaustive // The others leave the copy as it is.
	case NotGranted, SourceGone:
		if !won {
			step.Source = from
			remove(p.World, step, why)
		}
		return won
	case SourceUnknown:
		// A source in the garden takes precedence over any other, so it does not matter what became of the copy's own source.
		if won && step.Source.Namespace == p.World.Rules.Garden {
			return true
		}
	case SourceHeld:
		// A required source takes the name from a team's held source. Otherwise a team could keep
		// a guard rail out of its subtree by pausing a source of the same name.
		if won && step.Share.Source.Required && from.Namespace != p.World.Rules.Garden {
			return true
		}
	}
	if won && from == step.Source {
		return true
	}
	if won {
		step.Shadowed = append(step.Shadowed, step.Source)
	}
	step.Shadowed = slices.DeleteFunc(step.Shadowed, func(r object.Key) bool { return r == from })
	step.Action, step.Why, step.Source, step.Share, step.Want = decide.Hold, why, from, nil, nil
	return false
}

// fateOf says why an existing copy no longer follows the source that it came from. The answer decides whether
// the copy is removed or held. The loss is empty if the target may well be entitled to it still.
func (p Planner) fateOf(t audience.Target, from object.Key, have *world.Object) (Why, Loss) {
	src := p.World.Sources.ByKey[from]
	sharer := have.Annotations[v1alpha1.AnnotationSourceTenant]
	below := t.Chain
	if i := t.Chain.Index(sharer); i > 0 {
		below = t.Chain[:i]
	} else if sharer != "" && !t.Unplaced && !t.Hold.IsSet() {
		return NotGranted, LossTenantMoved
	}

	role, hasRole := have.Labels[p.World.Rules.RoleLabel]
	refused := hasRole && below.Refuses(role) != nil && (src == nil || !src.Required)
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
	case !stillHome(p.World, t, from.Namespace, sharer):
		return SourceUnknown, LossSourceWithdrawn
	case src == nil:
		return p.fateWithoutSource(from, have)
	case src.Paused || src.Invalid != "":
		return SourceHeld, ""
	case refused:
		return NotGranted, LossRoleRefused
	case t.Excludes(src) && audience.Entitled(p.World, t.Anywhere(), src):
		return NotGranted, LossMembersOnly
	case src.Required || below.Refuses(src.Role) == nil:
		return NotGranted, LossNotInAudience
	case hasRole:
		return NotGranted, LossRoleChanged
	default:
		// Stripping the label must not let a protected copy escape spec.roles.
		return NotGranted, LossRoleRefused
	}
}

func (p Planner) fateWithoutSource(from object.Key, have *world.Object) (Why, Loss) {
	switch {
	case !p.Runtime.Observes(cluster.Hub, from.Kind):
		return Unobserved, ""
	case string(p.World.Hub.Namespaces[from.Namespace].UID) != have.Annotations[v1alpha1.AnnotationSourceNamespaceUID]:
		return SourceUnknown, LossSourceWithdrawn
	case holdsUnselected(p.World, from, have):
		return SourceUnselected, LossSourceWithdrawn
	case p.World.Gone.Has(from):
		return SourceGone, LossSourceWithdrawn
	default:
		return SourceVanishing, LossSourceWithdrawn
	}
}

// stillHome says whether a namespace is active, and still the garden or the sharer's.
func stillHome(w *world.World, t audience.Target, namespace, sharer string) bool {
	if sharer == "" {
		return namespace == w.Rules.Garden && w.Hub.Namespaces[namespace].Active()
	}
	tenant := t.Chain[t.Chain.Index(sharer)]
	return tenant.Home == namespace && w.Tree.HasHome(tenant)
}

func remove(w *world.World, step *Step, why Why) {
	retain := step.Have.HasPolicy(object.PolicyRetain)
	if src := w.Sources.ByKey[step.Source]; src != nil && src.Invalid == "" {
		retain = src.Retain
	}
	step.Why = why
	switch {
	// A copy that has been deleted cannot be retained, so it is revoked like any other.
	case step.Have.Terminating:
		step.revokeKept(why)
	case retain && w.KubeconfigOf(step.Source) == "":
		step.Action = decide.Release
	default:
		step.Action = decide.Delete
	}
}

// fill chooses the action that makes the wanted object exist: create, update or replace, unless a hold or a
// foreign object is in the way.
func (p Planner) fill(t audience.Target, step *Step, policy source.OnConflict) {
	have := step.Have
	ours := have.IsCopy(t.Cluster.HubID)
	step.sameContent = ours && HasContent(t.Cluster, have, *step)
	switch {
	case ours && Satisfies(t.Cluster, have, *step) && !have.Terminating:
		return
	case t.Hold.IsSet():
		step.Action, step.Why = decide.Hold, TargetHeld
		if !ours || step.Share == nil {
			return
		}
		if why, loss := p.fateOf(t, have.Source(step.Key.Kind), have); why == NotGranted {
			step.Source, step.Share, step.Want, step.Loss = have.Source(step.Key.Kind), nil, nil, loss
			remove(p.World, step, NotGranted)
		}
		return
	case have == nil:
		step.Action = decide.Create
		return
	case !ours:
		if step.Why = obstacle(p.World, t, step, policy); step.Why != Wanted {
			step.Action = decide.Conflict
			return
		}
	}
	switch canUpdate := have.Sum.CanBecome(step.Want.Sum); {
	case have.Terminating && !canUpdate && ours && step.losesValue():
		step.revokeKept(NotGranted)
	// A copy that a finalizer keeps is still in use, so it stays current while it lasts.
	case have.Terminating && (!canUpdate || Satisfies(t.Cluster, have, *step)):
		step.Action, step.Why = decide.Hold, BeingDeleted
	case canUpdate:
		step.Action = decide.Update
	default:
		step.Action = decide.Replace
	}
}
