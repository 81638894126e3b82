package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func (w *World) decideCopy(t Target, step *Step) {
	w.elect(t, step)
	if step.Have.IsCopy(t.Cluster.Hub) && !w.mayRewrite(t, step) {
		return
	}
	if step.Want == nil {
		return
	}
	source := step.Share.Source
	w.fill(t, step, source.OnConflict)
	if source.Paused && step.Action != None && !step.Action.Removes() {
		step.Action, step.Why = Hold, SourceHeld
	}
}

// elect finds the share that wins a slot: nearest the garden, then first by name.
func (w *World) elect(t Target, step *Step) {
	for _, from := range t.origins {
		for _, share := range w.offers[from.namespace][step.Slot.Local()] {
			switch source := share.Source.Ref; {
			case w.judge(t, from, share).Rule != Granted:
			case step.Share == nil:
				step.Share, step.Source, step.Want, step.Stamp = share, source, share.Template, from.stamp
			case source != step.Source && !slices.Contains(step.Shadowed, source):
				step.Shadowed = append(step.Shadowed, source)
			}
		}
	}
}

// mayRewrite looks at where an existing copy came from. It says whether the slot's
// winner may have it; if not, it has settled the step as a hold or a removal.
func (w *World) mayRewrite(t Target, step *Step) bool {
	from := step.Have.Source(step.Slot.Kind)
	won := step.Want != nil
	if won && from == step.Source && !step.Share.Source.Paused {
		return true
	}
	why := w.standingOf(t, from, step.Have)
	switch why { //nolint:exhaustive // standingOf returns no other.
	case NotGranted, SourceGone:
		if !won {
			step.Source = from
			w.remove(step, why)
		}
		return won
	case SourceUnknown:
		// The garden outranks whatever the source was, so the answer does not depend on it.
		if won && step.Source.Namespace == w.Garden {
			return true
		}
	case SourceHeld:
		// Or a team could keep a guard rail out of its subtree, by pausing a source of the same name.
		if won && step.Share.Source.Required && from.Namespace != w.Garden {
			return true
		}
	}
	if won && from == step.Source {
		return true
	}
	if won {
		step.Shadowed = append(step.Shadowed, step.Source)
	}
	step.Shadowed = slices.DeleteFunc(step.Shadowed, func(r Ref) bool { return r == from })
	step.Action, step.Why, step.Source, step.Share, step.Want = Hold, why, from, nil, nil
	return false
}

// standingOf says what has become of the source of a copy that the source does not plainly still win.
func (w *World) standingOf(t Target, from Ref, have *Object) Why {
	source := w.Sources[from]
	giver := have.Annotations[v1alpha1.AnnotationSourceTenant]
	below := len(t.Chain)
	if i := t.Chain.index(giver); i > 0 {
		below = i
	} else if giver != "" && !t.adrift && !t.Hold.Exists() {
		return NotGranted // The tenant has moved away from the giver.
	}

	role, hasRole := have.Labels[w.RoleLabel]
	required := have.hasPolicy(policyRequired) || (source != nil && source.Required)
	switch {
	case hasRole && !required && t.Chain[:below].refuses(role) != nil, w.kubeconfigOf(from) != "":
		return NotGranted
	case t.Hold.Exists():
		return TargetHeld
	case t.Role == Deselected, from.Name == "":
		return NotGranted
	case !w.stillHome(t, from.Namespace, giver):
		return SourceUnknown
	case source != nil && (source.Paused || source.Invalid != ""):
		return SourceHeld
	case source != nil:
		return NotGranted
	case string(w.Hub.Namespaces[from.Namespace].UID) != have.Annotations[v1alpha1.AnnotationSourceNamespaceUID]:
		return SourceUnknown
	case w.Gone.Has(from):
		return SourceGone
	default:
		return SourceVanishing
	}
}

// stillHome says whether a namespace is active, and still the garden or the giver's.
func (w *World) stillHome(t Target, namespace, giver string) bool {
	if giver == "" {
		return namespace == w.Garden && w.Hub.Namespaces[namespace].active()
	}
	tenant := t.Chain[t.Chain.index(giver)]
	return tenant.Home == namespace && w.hasHome(tenant)
}

func (w *World) remove(step *Step, why Why) {
	retain := step.Have.hasPolicy(policyRetain)
	if source := w.Sources[step.Source]; source != nil && source.Invalid == "" {
		retain = source.Retain
	}
	step.Why = why
	switch {
	case step.Have.Terminating:
		step.Action, step.Why = Hold, BeingDeleted
	case retain && w.kubeconfigOf(step.Source) == "":
		step.Action = Release
	default:
		step.Action = Delete
	}
}

// fill decides how a wanted slot gets its object.
func (w *World) fill(t Target, step *Step, policy OnConflict) {
	have := step.Have
	ours := have.IsCopy(t.Cluster.Hub)
	switch {
	case ours && have.matches(step.Want, step.Stamp) && !have.Terminating:
		return
	case t.Hold.Exists():
		step.Action, step.Why = Hold, TargetHeld
		if ours && step.Share != nil && w.standingOf(t, have.Source(step.Slot.Kind), have) == NotGranted {
			step.Source, step.Share, step.Want = have.Source(step.Slot.Kind), nil, nil
			w.remove(step, NotGranted)
		}
		return
	case have == nil:
		step.Action = Create
		return
	case !ours:
		if step.Why = w.obstacle(t, step, policy); step.Why != Wanted {
			step.Action = Conflict
			return
		}
	}
	switch canUpdate := have.Sum.CanBecome(step.Want.Sum); {
	// A copy that a finalizer keeps is still in use, so it stays current while it lasts.
	case have.Terminating && (!canUpdate || have.matches(step.Want, step.Stamp)):
		step.Action, step.Why = Hold, BeingDeleted
	case canUpdate:
		step.Action = Update
	default:
		step.Action = Replace
	}
}

// obstacle says why a foreign object may not be taken over, or Wanted if it may.
func (w *World) obstacle(t Target, step *Step, policy OnConflict) Why {
	have := step.Have
	_, isClone := have.Annotations[v1alpha1.AnnotationID]
	hub := have.Annotations[v1alpha1.AnnotationHub]
	retained := hub == t.Cluster.Hub && step.Share != nil && have.Annotations[v1alpha1.AnnotationRetainedFrom] == step.Source.Path()
	switch {
	case t.Role == Tenanted && w.Kinds[step.Slot.Kind].FromTenants && labels.Set(have.Labels).Has(w.RoleLabel) && !isClone && !have.HasOwnID:
		return ForeignSource
	// A copy in a member that has lost only the hub's name still names a namespace of this hub by its UID.
	case have.HasOwnID && hub == "" && step.Share != nil && have.Annotations[v1alpha1.AnnotationSourceNamespaceUID] == string(step.Stamp.SourceNamespaceUID):
		return Wanted
	case controllerOf(have.rest().Owners) != nil, have.HasOwnID, hub != "" && hub != t.Cluster.Hub:
		return ForeignControlled
	case retained, policy == Overwrite:
		return Wanted
	case policy != Adopt:
		return Foreign
	case !have.Sum.SameData(step.Want.Sum):
		return ForeignDiffers
	default:
		return Wanted
	}
}
