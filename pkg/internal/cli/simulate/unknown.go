package simulate

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// reasonUnknown is that of a Problem whose outcome depends on values that are in a store, encrypted or not issued yet.
const reasonUnknown = "Unknown"

// problemOf is the planner's verdict, unless that rests on a comparison with values which cannot be known.
func (s *Simulation) problemOf(step copies.Step) condition.Condition {
	why, unknown := s.unknown[step.Source]
	if !unknown || step.Why != copies.ForeignDiffers {
		return copies.ProblemOf(s.World, step)
	}
	return condition.New(reasonUnknown, "it is unknown whether %s equals its source, since %s: if so it is taken over, and if not it is a %s",
		s.World.Describe(step.Key.Local()), why, v1alpha1.ReasonCopyConflict)
}

// sayIfUnknown adds a caveat to a write from a source whose values are placeholders. The object may have the real
// values already.
func (s *Simulation) sayIfUnknown(impact *Impact, step copies.Step) {
	if why, unknown := s.unknown[step.Source]; unknown && step.Action.Stores() && step.Have != nil {
		impact.AddDetail("whether its values change is unknown, since " + why)
	}
}

// MarkUnknown records that a source's values are placeholders, and why its real values cannot be known.
func (s *Simulation) MarkUnknown(source object.Key, why string) { s.unknown[source] = why }
