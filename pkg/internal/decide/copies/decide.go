package copies

import (
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Steps decides every object that a target has or should have, in no fixed order.
func (p Planner) Steps(t audience.Target) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if t.Type == audience.Ignored {
			return
		}
		for name, have := range t.Cluster.LabelledIn(t.Name) {
			if !yield(p.Decide(t, name, have)) {
				return
			}
		}
		for name := range missingNames(p.World, t) {
			if step := p.Decide(t, name, t.Cluster.Unlabelled[t.Name][name]); step.Action != decide.None && !yield(step) {
				return
			}
		}
	}
}

// missingNames returns the names to plan beside those of the labelled objects: what is wanted and is not there, and the
// copies that have lost their label.
func missingNames(w *world.World, t audience.Target) sets.Set[object.Name] {
	names := sets.Set[object.Name]{}
	add := func(name object.Name) {
		if t.Cluster.Labelled(name.In(t.Name)) == nil {
			names.Insert(name)
		}
	}
	for name := range t.Cluster.Unlabelled[t.Name] {
		add(name)
	}
	for _, from := range t.Suppliers {
		granted := func(s *source.Share) bool { return audience.JudgeFrom(w, t, from, s).Rule == audience.Granted }
		for name, shares := range w.Sources.SharesIn(from.Namespace) {
			if t.Cluster.Labelled(name.In(t.Name)) == nil && slices.ContainsFunc(shares, granted) {
				names.Insert(name)
			}
		}
	}
	for _, tenant := range t.Chain {
		for name := range tenant.AccessBindings {
			add(object.Name{Kind: kinds.RoleBindings, Name: name})
		}
	}
	return names
}

// Decide plans one name in a target. have is the object of that name, or nil.
func (p Planner) Decide(t audience.Target, name object.Name, have *world.Object) Step {
	step := Step{Key: name.In(t.Name), Have: have}
	kind, known := p.World.Kinds[name.Kind]
	switch {
	case !known:
	case t.Type == audience.Ignored:
		namespaceDeleted := t.Namespace != nil && t.Namespace.Terminating
		if namespaceDeleted && have.IsCopy(t.Cluster.HubID) && have.Terminating {
			p.decideInDeletedNamespace(t, &step)
		}
	case isAccess(name):
		p.decideAccess(t, &step)
	case kind.Shared:
		p.decideCopy(t, &step)
	}
	if step.Want == nil && step.Action == decide.Hold && have.IsEmptied() {
		step.Action, step.Why = decide.None, Emptied
	}
	if step.Want != nil && (step.Action == decide.None || step.Action.Stores()) {
		p.holdIfUnsure(t, &step)
	}
	markIfProtected(p.World, t, &step)
	return step
}

// holdIfUnsure holds a step while the controller cannot see its kind, or has not yet confirmed that the target
// is still entitled to the source's new version.
func (p Planner) holdIfUnsure(t audience.Target, step *Step) {
	kind := step.Key.Kind
	seesCopies := p.Runtime.Observes(t.Cluster.ID, kind)
	seesSources := step.Share == nil || p.Runtime.Observes(cluster.Hub, kind)
	switch {
	case !seesCopies || !seesSources:
		step.Action, step.Why = decide.Hold, Unobserved
	case step.Action != decide.None && t.Writable() && !p.Runtime.Confirmed(step.Source, t.Recipient()):
		step.Action, step.Why = decide.Hold, Unconfirmed
	}
}
