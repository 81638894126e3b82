package plan

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/advice"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
)

// Describe names an object as messages do: Secret "registry".
func (w *World) Describe(name object.Name) string {
	return fmt.Sprintf("%s %q", w.Kinds[name.Kind].GVK.Kind, name.Name)
}

// ProblemOf words what keeps a step from being carried out, if anything does that the user must see to.
func (w *World) ProblemOf(step Step) condition.Condition {
	say := func(reason, cause, remedy string) condition.Condition {
		return condition.Advise(reason, advice.Advice{Cause: w.Describe(step.Key.Local()) + " " + cause, Remedy: remedy})
	}
	const conflict = v1alpha1.ReasonCopyConflict
	switch step.Why {
	case BeingDeleted:
		kept := step.Have.WhyKept()
		return say(v1alpha1.ReasonCopyFailed, kept.Cause, kept.Remedy)
	case Unrenderable:
		return say(step.Want.reasonOfFault(), step.Want.Fault.Cause, step.Want.Fault.Remedy)
	case WaveClosed:
		// Nothing watches an object that is not ours, so the writer must come back to it as it does to a conflict.
		if step.Have != nil && step.Have.Labels[v1alpha1.LabelCopy] == "" && !step.Have.HasOwnID {
			return say(v1alpha1.ReasonInProgress, "keeps what it has until its wave opens", "")
		}
		return condition.Condition{}
	case Foreign:
		if step.Share == nil || step.Source.Namespace != w.Garden {
			return say(conflict, "is not managed by Allotment", "delete it")
		}
		return say(conflict, "is not managed by Allotment", "delete it, or set "+v1alpha1.AnnotationOnConflict+" on the source")
	case ForeignDiffers:
		return say(conflict, "is not managed by Allotment and differs from the source", "delete it, or set "+v1alpha1.AnnotationOnConflict+" to Overwrite")
	case ForeignSource:
		return say(conflict, "is itself a source", "delete it, or give one of the two another name")
	case ForeignControlled:
		return say(conflict, "belongs to another controller or hub", "remove it there, or set "+v1alpha1.AnnotationRename+" on the source")
	default:
		return condition.Condition{}
	}
}

// MemberProblem says why a member is offline. It is empty for one that is online, or not yet tried.
func (w *World) MemberProblem(id cluster.ID) condition.Condition {
	m := w.Members[id.MemberName()]
	if m == nil || !m.Problem.IsSet() {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonMemberNotReady,
		"MemberCluster %q is not ready (%s)", id.MemberName(), m.Problem.Reason).
		WithRemedy("see its status, or delete it to let go of that cluster")
}

// Shadowing words that a step's source has a name that another source wants too.
func Shadowing(step Step) condition.Condition {
	return condition.New(v1alpha1.ReasonShadowed,
		"the name %q is taken by the source %s", step.Key.Name, step.Source.Path()).
		WithRemedy("set %s on one of them", v1alpha1.AnnotationRename)
}
