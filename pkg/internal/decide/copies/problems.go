package copies

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ProblemOf returns the condition for a step that cannot be carried out until a user does something. It is empty for
// any other step.
func ProblemOf(w *world.World, step Step) condition.Condition {
	say := func(reason, cause, remedy string) condition.Condition {
		return condition.Advise(reason, text.Advice{Cause: w.Describe(step.Key.Local()) + " " + cause, Remedy: remedy})
	}
	const conflict = v1alpha1.ReasonCopyConflict
	switch step.Why {
	case BeingDeleted:
		kept := step.Have.WhyKept()
		return say(v1alpha1.ReasonCopyFailed, kept.Cause, kept.Remedy)
	case Unrenderable:
		return say(step.Want.reasonOfFault(), step.Want.Fault.Cause, step.Want.Fault.Remedy)
	case WaveClosed:
		// No watch covers a foreign object, so we return a problem. That makes the writer try again later, as it does after
		// a conflict.
		foreign := step.Have != nil && step.Have.Labels[v1alpha1.LabelCopy] == "" && !step.Have.HasOwnID
		if foreign {
			return say(v1alpha1.ReasonInProgress, "keeps what it has until its wave opens", "")
		}
		return condition.Condition{}
	case Foreign:
		if step.Share == nil || step.Source.Namespace != w.Rules.Garden {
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

// ShadowedProblem returns the condition for the sources in step.Shadowed, which have lost the name to the step's source.
func ShadowedProblem(step Step) condition.Condition {
	return condition.New(v1alpha1.ReasonShadowed,
		"the name %q is taken by the source %s", step.Key.Name, step.Source.Path()).
		WithRemedy("set %s on one of them", v1alpha1.AnnotationRename)
}
