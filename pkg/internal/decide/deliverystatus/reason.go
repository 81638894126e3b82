package deliverystatus

import (
	"fmt"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Reason returns the reason of the Ready condition. It is Delivered only when nothing at all is outstanding.
func (f Facts) Reason() string {
	switch {
	case f.WatchHealth.Problem.IsSet():
		return v1alpha1.ReasonUnobserved
	case f.Hold.IsSet():
		return f.Hold.Reason
	case f.Rotation.IsSet():
		return f.Rotation.Reason
	case f.hasClosedWaves() && f.holdsRemovals():
		return v1alpha1.ReasonRemovalHeld
	case f.Absence.isDormant() && !f.holdsRemovals():
		return v1alpha1.ReasonPaused
	case f.Failed > 0:
		return v1alpha1.ReasonCopyFailed
	case f.Conflicted > 0:
		return v1alpha1.ReasonCopyConflict
	case f.Pending+f.Unknown+f.Waiting > 0, f.hasClosedWaves(), f.Absence == Vanishing && !f.holdsRemovals():
		return v1alpha1.ReasonInProgress
	case f.holdsRemovals():
		return v1alpha1.ReasonRemovalHeld
	case f.Held > 0:
		return v1alpha1.ReasonPaused
	case f.Shadowed > 0:
		return v1alpha1.ReasonShadowed
	default:
		return v1alpha1.ReasonDelivered
	}
}

// NamesTargets says whether the Delivery names some of the places where a copy is not as it should be.
func (f Facts) NamesTargets() bool {
	return (f.Counted || f.RemovalHeld > 0) && f.Reason() != v1alpha1.ReasonDelivered
}

func (f Facts) message(targets tally.ListedTargets) string {
	for _, problem := range []condition.Condition{f.WatchHealth.Problem, f.Hold, f.Rotation.Condition} {
		if problem.IsSet() {
			return text.OneLine(problem.Message, 1000)
		}
	}
	switch f.Reason() {
	case v1alpha1.ReasonInProgress:
		return f.inProgressMessage()
	case v1alpha1.ReasonRemovalHeld:
		if f.hasClosedWaves() {
			return f.removalHeldMessage(targets.RemovalHeld) + ". No wave opens until then"
		}
		return f.removalHeldMessage(targets.RemovalHeld)
	case v1alpha1.ReasonPaused:
		if f.Absence.isDormant() {
			return "The object is no source as things stand, and this Delivery remembers its annotations in case it becomes one again; delete the Delivery to forget them"
		}
		return tally.DescribeFirst(targets.Held, f.Held)
	case v1alpha1.ReasonShadowed:
		return tally.DescribeFirst(targets.Shadowed, f.Shadowed)
	case v1alpha1.ReasonDelivered:
		if f.Wanted == 0 {
			return "No tenant or namespace is entitled to this source"
		}
		return "Every recipient has this version"
	default:
		return tally.DescribeFirst(targets.Failing, f.Failed+f.Conflicted)
	}
}

func (f Facts) inProgressMessage() string {
	switch wave := f.Rotation.Wave; {
	case f.Absence == Vanishing:
		return "The source is gone, and its copies go unless it returns within the prune delay"
	case wave != nil:
		return fmt.Sprintf("Wave %d of %d is being written", wave.Open, wave.Total)
	default:
		return "Copies are being written"
	}
}

func (f Facts) removalHeldMessage(held []v1alpha1.DeliveryTarget) string {
	if f.RemovalHeld == 0 {
		return "The source is gone, and protected copies may be left in a member: " + f.Unreachable.Message
	}
	copiesAre, where := countCopies(f.RemovalHeld), listTargets(held, f.RemovalHeld)
	switch {
	case f.WhyUnselected.IsSet():
		return fmt.Sprintf("%s held (%s): %s", copiesAre, where, f.WhyUnselected)
	case f.Source == nil:
		return fmt.Sprintf("%s left without a source, but protected (%s); %s", copiesAre, where, f.Remedy)
	default:
		return fmt.Sprintf("%s no longer wanted, but protected (%s); %s", copiesAre, where, f.Remedy)
	}
}

func countCopies(n int) string {
	if n == 1 {
		return "1 copy is"
	}
	return fmt.Sprintf("%d copies are", n)
}

// listTargets words some targets, of which there are count in all.
func listTargets(targets []v1alpha1.DeliveryTarget, count int) string {
	var names []string
	for _, target := range targets {
		names = append(names, strings.TrimPrefix(target.Member+":"+target.Namespace, ":"))
	}
	if len(names) < count {
		return "among others in " + strings.Join(names, ", ")
	}
	return "in " + strings.Join(names, ", ")
}
