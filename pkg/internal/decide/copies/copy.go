package copies

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// decideCopy plans a name that is not that of an access RoleBinding.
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
	src := step.Share.Source
	shut := p.applyGate(t, step)
	if step.Want.Fault.IsSet() {
		p.failToRender(t, step)
		return
	}
	p.chooseWrite(t, step, src.OnConflict)
	// A pause holds everything but a revocation.
	if src.Paused && step.Action != decide.None && !step.Action.Removes() {
		step.Action, step.Why = decide.Hold, SourceHeld
	}
	shut.enforce(step)
	p.guardGenerated(t, step)
}

// failToRender is for a copy that cannot be made for this target. An existing copy keeps its content, unless the target
// is no longer entitled to all of it.
func (p Planner) failToRender(t audience.Target, step *Step) {
	have := step.Have
	step.Action, step.Why = decide.Hold, Unrenderable
	if !have.IsCopy(t.Cluster.HubID) {
		return
	}
	from := have.Source(step.Key.Kind)
	why, loss := p.whyNotFollowing(t, from, have)
	lost := why == NotGranted || why == SourceGone
	if from == step.Source {
		lost = lost && step.dropsKeys() && !isProtected(p.World, from, have)
	}
	if lost && step.Loss != LossShadowed {
		step.wantNothing(from)
		step.Loss = loss
		remove(p.World, step, why)
	}
}

// chooseWrite chooses the action that makes the wanted object exist: create, update or replace, unless a hold or a
// foreign object is in the way.
func (p Planner) chooseWrite(t audience.Target, step *Step, policy source.OnConflict) {
	have := step.Have
	ours := have.IsCopy(t.Cluster.HubID)
	step.sameContent = ours && hasContent(t.Cluster, have, *step)
	switch {
	case ours && satisfies(t.Cluster, have, *step) && !have.Terminating:
		return
	case t.Hold.IsSet():
		step.Action, step.Why = decide.Hold, TargetHeld
		if !ours || step.Share == nil {
			return
		}
		if why, loss := p.whyNotFollowing(t, have.Source(step.Key.Kind), have); why == NotGranted {
			step.wantNothing(have.Source(step.Key.Kind))
			step.Loss = loss
			remove(p.World, step, NotGranted)
		}
		return
	case have == nil:
		step.Action = decide.Create
		return
	case !ours:
		step.Why = takeoverObstacle(p.World, t, step, policy)
		if step.Why != Wanted {
			step.Action = decide.Conflict
			return
		}
	}
	switch canUpdate := have.Sum.CanBecome(step.Want.Sum); {
	// A replacement must wait for the finalizer, but a revoked value must not.
	case have.Terminating && !canUpdate && ours && step.losesValue():
		step.emptyTerminating(NotGranted)
	// A copy that a finalizer keeps is still in use, so it stays current while it lasts.
	case have.Terminating && (!canUpdate || satisfies(t.Cluster, have, *step)):
		step.Action, step.Why = decide.Hold, BeingDeleted
	case canUpdate:
		step.Action = decide.Update
	default:
		step.Action = decide.Replace
	}
}
