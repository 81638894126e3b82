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
func (w *explainer) checkCopies(ctx context.Context) error {
	selected, _ := w.World.MembersOf(w.chain())
	for _, id := range cluster.WithHub(w.members()) {
		entitled := w.inAudience() && (id.IsHub() || slices.Contains(selected, id))
		view := w.ClusterOf(id)
		if view == nil {
			if entitled {
				w.add(Check{Rule: ruleCopy, Cluster: id, Result: Unknown, Object: "MemberCluster " + id.MemberName()}, w.WhyUnread(id))
			}
			continue
		}
		if w.tenant != nil && entitled {
			if problem := w.World.Claim(view.Contents, w.tenant); problem.IsSet() {
				w.add(Check{Rule: ruleCopy, Cluster: id, Result: No, Object: "Namespace " + w.Namespace}, problem.Advice())
				continue
			}
		}
		if err := w.checkCluster(ctx, view); err != nil {
			return err
		}
	}
	return nil
}

func (w *explainer) checkCluster(ctx context.Context, view *snapshot.ClusterView) error {
	t := audience.TargetOf(w.World, view.Contents, w.Namespace)
	for _, step := range w.StepsIn(view, t) {
		check := Check{Rule: ruleCopy, Cluster: view.ID, Result: No, Object: w.Label(step.Key)}
		switch {
		case slices.Contains(step.Shadowed, w.key):
			w.addShadowed(check, step)
		case step.Source == w.key:
			step, err := w.DecideWithContent(ctx, view, t, step)
			if err != nil {
				return err
			}
			w.checkCopy(check, step)
			w.checkRotation(view.ID, t, step)
		}
	}
	return nil
}

func (w *explainer) addShadowed(check Check, step copies.Step) {
	check.Object = w.Label(step.Source)
	w.add(check, text.Cause("The name %q is taken by the source %s, which is nearer the garden, first by name or held", step.Key.Name, step.Source.Path()).
		WithRemedy("set %s on one of them", v1alpha1.AnnotationRename))
}

func (w *explainer) checkCopy(check Check, step copies.Step) {
	if step.Share != nil {
		check.Share = step.Share.Suffix
	}
	problem := cmp.Or(copies.ProblemOf(w.World, step).Advice(), text.Advice{Cause: w.failure(check.Cluster, step)})
	switch {
	case problem.IsSet():
		w.add(check, problem)
	case step.Why == copies.Emptied, step.Action.Removes() && step.Have.Terminating:
		w.add(check, text.Cause("%s is revoked; a finalizer keeps the object, so the controller empties it", check.Object))
	case step.Action.Removes():
		w.add(check, text.Cause("%s is still there, and is due to go", check.Object).WithRemedy(askAgain))
	case step.Why == copies.RemovalHeld:
		check.Result = Held
		w.add(check, text.Cause("%s is still there, with the value that it had, because it is protected and nobody has confirmed its removal (%s)", check.Object, step.Loss).
			WithRemedy("%s", copies.WaysOutOfRemovalHeld(w.World, w.key)))
	case step.Why == copies.SourceVanishing:
		w.add(check, text.Cause("%s is still there, and goes after the prune delay of %s", check.Object, w.World.Rules.PruneDelay.Duration).
			WithRemedy("to keep it, share the source again"))
	case step.Why == copies.SourceUnselected:
		check.Result = Held
		w.add(check, copies.WhyUnselected(w.World, w.key).WithPrefix("%s stays: ", check.Object))
	case step.Why == copies.SourceUnknown:
		check.Result = Held
		w.add(check, text.Cause("%s stays, because the namespace that its source stood in is gone, new or no longer an origin", check.Object).
			WithRemedy("restore the source, or run `allotment prune`"))
	case step.Action == decide.Hold && step.Have == nil:
		check.Result = Held
		w.add(check, text.Cause("%s is not made while the hold lasts", check.Object))
	case step.Action == decide.Hold, step.Action == decide.Protect:
		check.Result = Held
		w.add(check, text.Cause("%s is left as it is while the hold lasts", check.Object))
	case w.unobserved().IsSet():
		check.Result = Unknown
		w.add(check, w.unobserved().Advice().WithPrefix("%s is not known to be current: ", check.Object))
	case step.Action.Writes():
		check.Result = Pending
		w.add(check, text.Cause("%s is still to be written", check.Object).WithRemedy(askAgain))
	default:
		w.checkContent(check)
	}
}

// unobserved returns the Delivery's condition if the controller cannot see what the delivery depends on.
// The Delivery's counts are then from before the outage, and prove nothing.
func (w *explainer) unobserved() condition.Condition {
	if w.delivery != nil {
		if ready := condition.Ready(w.delivery.Status.Conditions); ready.Reason == v1alpha1.ReasonUnobserved {
			return ready
		}
	}
	return condition.Condition{}
}

// failure returns the Delivery's message about a write that the server refused. The planner cannot foresee such a refusal.
func (w *explainer) failure(id cluster.ID, step copies.Step) string {
	if w.delivery == nil || step.Action == decide.Hold {
		return ""
	}
	for _, target := range w.delivery.Status.Failing {
		if cluster.Member(target.Member) == id && target.Namespace == w.Namespace && target.Reason == v1alpha1.ReasonCopyFailed {
			return target.Message
		}
	}
	return ""
}

// checkContent asks the Delivery whether the copy is current, so that the copy's content need not be read.
func (w *explainer) checkContent(check Check) {
	check.Result = Yes
	switch d := w.delivery; {
	case w.World.SourceHold(w.World.Sources.ByKey[w.key]).IsSet() || slices.ContainsFunc(w.Checks, func(c Check) bool { return c.Result == Held }):
		check.Result = Held
		w.add(check, text.Cause("%s is left as it is while the hold lasts", check.Object))
	case d == nil || d.Status.SourceVersion != w.World.Sources.ByKey[w.key].Version:
		check.Result = Pending
		w.add(check, text.Cause("%s is there, but the controller has not reported on the source's latest version", check.Object).WithRemedy(askAgain))
	case d.Status.Current == d.Status.Wanted:
		w.add(check, text.Cause("%s is there, and current", check.Object))
	case w.closedWave() > 0:
		check.Result = Pending
		w.add(check, text.Cause("%s is there, and keeps its value until wave %d opens", check.Object, w.closedWave()))
	case slices.ContainsFunc(d.Status.Pending, func(t v1alpha1.DeliveryTarget) bool {
		// A wave also waits for workloads, whose copies are current.
		return cluster.Member(t.Member) == check.Cluster && t.Namespace == w.Namespace && t.Reason != v1alpha1.TargetWorkload
	}):
		check.Result = Pending
		w.add(check, text.Cause("%s is there, and still to be updated", check.Object).WithRemedy(askAgain))
	default:
		w.add(check, text.Cause("%s is there (%d of the source's %d copies are current)", check.Object, d.Status.Current, d.Status.Wanted))
	}
}
