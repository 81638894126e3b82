package plan

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Describe names an object as messages do: Secret "registry".
func (w *World) Describe(name Name) string {
	return fmt.Sprintf("%s %q", w.Kinds[name.Kind].GVK.Kind, name.Name)
}

// ProblemOf words what keeps a step from being carried out, if anything does that the user must see to.
func (w *World) ProblemOf(step Step) Problem {
	say := func(reason, message string) Problem {
		return Problem{reason, w.Describe(step.Slot.Local()) + " " + message}
	}
	const conflict = v1alpha1.ReasonCopyConflict
	switch step.Why {
	case BeingDeleted:
		return say(v1alpha1.ReasonCopyFailed, "is being deleted and waits for a finalizer; remove the finalizer")
	case Foreign:
		if step.Share == nil || step.Source.Namespace != w.Garden {
			return say(conflict, "is not managed by Allotment; delete it")
		}
		return say(conflict, "is not managed by Allotment; delete it, or set "+v1alpha1.AnnotationOnConflict+" on the source")
	case ForeignDiffers:
		return say(conflict, "is not managed by Allotment and differs from the source; delete it, or set "+v1alpha1.AnnotationOnConflict+" to Overwrite")
	case ForeignSource:
		return say(conflict, "is itself a source; delete it, or give one of the two another name")
	case ForeignControlled:
		return say(conflict, "belongs to another controller or hub; remove it there, or set "+v1alpha1.AnnotationRename+" on the source")
	default:
		return Problem{}
	}
}

// MemberProblem says why a member is offline. It is empty for one that is online, or not yet tried.
func (w *World) MemberProblem(member string) Problem {
	m := w.Members[member]
	if m == nil || !m.Problem.Exists() {
		return Problem{}
	}
	return Problem{v1alpha1.ReasonMemberNotReady, fmt.Sprintf(
		"MemberCluster %q is not ready (%s); see its status, or delete it to let go of that cluster", member, m.Problem.Reason)}
}
