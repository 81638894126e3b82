package plan

import (
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
)

// Steps decides every object that a target has or should have, in no fixed order.
func (w *World) Steps(t Target) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if t.Type == Ignored {
			return
		}
		objects := t.Cluster.Objects[t.Name]
		for name, have := range objects {
			if !yield(w.Decide(t, name, have)) {
				return
			}
		}
		for name := range w.missing(t, objects) {
			if step := w.Decide(t, name, t.Cluster.Unlabelled[t.Name][name]); step.Action != None && !yield(step) {
				return
			}
		}
	}
}

// missing returns the names that are wanted or that an unlabelled copy has, and that no labelled object has.
func (w *World) missing(t Target, objects map[object.Name]*Object) sets.Set[object.Name] {
	names := sets.Set[object.Name]{}
	add := func(name object.Name) {
		if objects[name] == nil {
			names.Insert(name)
		}
	}
	for name := range t.Cluster.Unlabelled[t.Name] {
		add(name)
	}
	for _, o := range t.suppliers {
		for name, shares := range w.SharesIn(o.namespace) {
			if objects[name] == nil && slices.ContainsFunc(shares, func(s *source.Share) bool { return w.judge(t, o, s).Rule == Granted }) {
				names.Insert(name)
			}
		}
	}
	for _, tenant := range t.Chain {
		for name := range tenant.Grants {
			add(object.Name{Kind: kinds.RoleBindings, Name: name})
		}
	}
	return names
}

// Decide plans one name in a target. have is the object of that name, or nil.
func (w *World) Decide(t Target, name object.Name, have *Object) Step {
	step := Step{Key: name.In(t.Name), Have: have}
	kind, known := w.Kinds[name.Kind]
	switch {
	case !known:
	case t.Type == Ignored:
		if t.Namespace != nil && t.Namespace.Terminating && have.IsCopy(t.Cluster.HubID) && have.Terminating {
			w.decideInDeletedNamespace(t, &step)
		}
	case isAccess(name):
		w.decideAccess(t, &step)
	case kind.Shared:
		w.decideCopy(t, &step)
	}
	if step.Want == nil && step.Action == Hold && have.IsEmptied() {
		step.Action, step.Why = None, Emptied
	}
	if step.Want != nil && (step.Action == None || step.Action.Stores()) {
		w.holdIfUnsure(t, &step)
	}
	w.markIfProtected(t, &step)
	return step
}

// holdIfUnsure holds a step while the controller cannot see its kind, or has not yet confirmed that the target
// is still entitled to the source's new version.
func (w *World) holdIfUnsure(t Target, step *Step) {
	_, targetUnobserved := w.Unobserved[Watched{t.Cluster.ID, step.Key.Kind}]
	confirmed, onlyForSome := w.ConfirmedFor[step.Source]
	switch {
	case targetUnobserved, step.Share != nil && w.sourcesUnobserved(step.Key.Kind):
		step.Action, step.Why = Hold, Unobserved
	case onlyForSome && step.Action != None && t.Open() && !confirmed.Has(t.Recipient()):
		step.Action, step.Why = Hold, Unconfirmed
	}
}

// DecideUnread is Decide for an object of which only the metadata was read. It assumes that a copy's content is
// right, so it plans a write only if the metadata calls for one.
func (w *World) DecideUnread(t Target, name object.Name, have *Object) Step {
	step := w.Decide(t, name, have)
	if step.Want == nil || step.Want.reused || !have.IsCopy(t.Cluster.HubID) {
		return step
	}
	assumed, rest := *have, have.rest()
	rest.PullSecrets = step.Want.PullSecrets
	assumed.Sum, assumed.Rest = step.Want.Sum, &rest
	return w.Decide(t, name, &assumed)
}

// UpToDate says whether a step's copy has its source's present content, held or not.
func (w *World) UpToDate(step Step) bool {
	if step.Behind {
		return false
	}
	if step.Action == None {
		return step.Want != nil
	}
	return step.Action == Hold && step.Why == TargetHeld && step.Have != nil && (step.sameContent || w.anyShareGives(step.Source, step.Key.Name, step.Have))
}

// anyShareGives says whether a source has a share of this name that gives every target the object's content.
func (w *World) anyShareGives(from object.Key, name string, have *Object) bool {
	src := w.Sources[from]
	return src != nil && slices.ContainsFunc(src.Shares, func(s *source.Share) bool {
		return s.Name == name && s.Substitution == nil && s.Template.Sum == have.Sum
	})
}
