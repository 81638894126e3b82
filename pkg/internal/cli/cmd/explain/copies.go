package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const askAgain = "if that lasts, see that the controller runs"

// checkCopies reports on each copy that the target has or should have of the source, in the hub and in members.
func (e *explainer) checkCopies(ctx context.Context) error {
	selected, _ := e.World.MembersOf(e.chain())
	for _, id := range cluster.WithHub(e.members()) {
		entitled := e.inAudience() && (id.IsHub() || slices.Contains(selected, id))
		view := e.ClusterOf(id)
		if view == nil {
			if entitled {
				e.add(Check{Rule: ruleCopy, Cluster: id, Result: Unknown, Object: "MemberCluster " + id.MemberName()}, e.WhyUnread(id))
			}
			continue
		}
		if e.tenant != nil && entitled {
			if problem := e.World.NamespaceProblem(view.ClusterContents, e.tenant); problem.IsSet() {
				e.add(Check{Rule: ruleCopy, Cluster: id, Result: No, Object: "Namespace " + e.Namespace}, problem.Advice())
				continue
			}
		}
		if err := e.checkCluster(ctx, view); err != nil {
			return err
		}
	}
	return nil
}

func (e *explainer) checkCluster(ctx context.Context, view *snapshot.ClusterView) error {
	t := audience.TargetOf(e.World, view.ClusterContents, e.Namespace)
	for _, step := range e.StepsIn(view, t) {
		check := Check{Rule: ruleCopy, Cluster: view.ID, Result: No, Object: e.Label(step.Key)}
		switch {
		case slices.Contains(step.Shadowed, e.key):
			e.addShadowed(check, step)
		case step.Source == e.key:
			step, err := e.DecideWithContent(ctx, view, t, step)
			if err != nil {
				return err
			}
			e.checkCopy(check, step)
			e.checkRotation(view.ID, t, step)
		}
	}
	return nil
}

func (e *explainer) addShadowed(check Check, step copies.Step) {
	check.Object = e.Label(step.Source)
	e.add(check, text.Cause("The name %q is taken by the source %s, which is nearer the garden, first by name or held", step.Key.Name, step.Source.Path()).
		WithRemedy("set %s on one of them", v1alpha1.AnnotationRename))
}

func (e *explainer) checkCopy(check Check, step copies.Step) {
	if step.Share != nil {
		check.Share = step.Share.Suffix
	}
	problem := cmp.Or(copies.ProblemOf(e.World, step).Advice(), text.Advice{Cause: e.failure(check.Cluster, step)})
	switch {
	case problem.IsSet():
		e.add(check, problem)
	case step.Why == copies.Emptied, step.Action.Removes() && step.Have.Terminating:
		e.add(check, text.Cause("%s is revoked; a finalizer keeps the object, so the controller empties it", check.Object))
	case step.Action.Removes():
		e.add(check, text.Cause("%s is still there, and is due to go", check.Object).WithRemedy(askAgain))
	case step.Why == copies.RemovalHeld:
		check.Result = Held
		e.add(check, text.Cause("%s is still there, with the value that it had, because it is protected and nobody has confirmed its removal (%s)", check.Object, step.Loss).
			WithRemedy("%s", copies.RemedyForRemovalHeld(e.World, e.key)))
	case step.Why == copies.SourceVanishing:
		e.add(check, text.Cause("%s is still there, and goes after the prune delay of %s", check.Object, e.World.Rules.PruneDelay.Duration).
			WithRemedy("to keep it, share the source again"))
	case step.Why == copies.SourceUnselected:
		check.Result = Held
		e.add(check, copies.WhyUnselected(e.World, e.key).WithPrefix("%s stays: ", check.Object))
	case step.Why == copies.SourceUnknown:
		check.Result = Held
		e.add(check, text.Cause("%s stays, because the namespace that its source stood in is gone, new or no longer an origin", check.Object).
			WithRemedy("restore the source, or run `allotment prune`"))
	case step.Action == decide.Hold && step.Have == nil:
		check.Result = Held
		e.add(check, text.Cause("%s is not made while the hold lasts", check.Object))
	case step.Action == decide.Hold, step.Action == decide.Protect:
		check.Result = Held
		e.add(check, text.Cause("%s is left as it is while the hold lasts", check.Object))
	case e.unobserved().IsSet():
		check.Result = Unknown
		e.add(check, e.unobserved().Advice().WithPrefix("%s is not known to be current: ", check.Object))
	case step.Action.Writes():
		check.Result = Pending
		e.add(check, text.Cause("%s is still to be written", check.Object).WithRemedy(askAgain))
	default:
		e.checkContent(check)
	}
}

// unobserved returns the Delivery's condition if the controller cannot see what the delivery depends on.
// The Delivery's counts are then from before the outage, and prove nothing.
func (e *explainer) unobserved() condition.Condition {
	if e.delivery != nil {
		if ready := condition.Ready(e.delivery.Status.Conditions); ready.Reason == v1alpha1.ReasonUnobserved {
			return ready
		}
	}
	return condition.Condition{}
}

// failure returns the Delivery's message about a write that the server refused. The planner cannot foresee such a refusal.
func (e *explainer) failure(id cluster.ID, step copies.Step) string {
	if e.delivery == nil || step.Action == decide.Hold {
		return ""
	}
	for _, target := range e.delivery.Status.Failing {
		if cluster.Member(target.Member) == id && target.Namespace == e.Namespace && target.Reason == v1alpha1.ReasonCopyFailed {
			return target.Message
		}
	}
	return ""
}

// checkContent asks the Delivery whether the copy is current, so that the copy's content need not be read.
func (e *explainer) checkContent(check Check) {
	check.Result = Yes
	src := e.World.Sources.ByKey[e.key]
	held := e.World.SourceHold(src).IsSet() || slices.ContainsFunc(e.Checks, func(c Check) bool { return c.Result == Held })
	switch d := e.delivery; {
	case held:
		check.Result = Held
		e.add(check, text.Cause("%s is left as it is while the hold lasts", check.Object))
	case d == nil || d.Status.SourceVersion != src.Version:
		check.Result = Pending
		e.add(check, text.Cause("%s is there, but the controller has not reported on the source's latest version", check.Object).WithRemedy(askAgain))
	case d.Status.Current == d.Status.Wanted:
		e.add(check, text.Cause("%s is there, and current", check.Object))
	case e.closedWave() > 0:
		check.Result = Pending
		e.add(check, text.Cause("%s is there, and keeps its value until wave %d opens", check.Object, e.closedWave()))
	case slices.ContainsFunc(d.Status.Pending, func(t v1alpha1.DeliveryTarget) bool {
		// A wave also waits for workloads, whose copies are current.
		return cluster.Member(t.Member) == check.Cluster && t.Namespace == e.Namespace && t.Reason != v1alpha1.TargetWorkload
	}):
		check.Result = Pending
		e.add(check, text.Cause("%s is there, and still to be updated", check.Object).WithRemedy(askAgain))
	default:
		e.add(check, text.Cause("%s is there (%d of the source's %d copies are current)", check.Object, d.Status.Current, d.Status.Wanted))
	}
}
