package plan

import (
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// Action is what a step does.
type Action int

const (
	// None means that the slot is as it should be.
	None Action = iota
	// Create writes a new copy.
	Create
	// Update rewrites a copy, or takes over a foreign object.
	Update
	// Replace deletes and creates, where the API forbids the change.
	Replace
	// Delete removes a copy.
	Delete
	// Release takes our marks off a retained copy.
	Release
	// Hold leaves the slot as it is; Step.Why says why.
	Hold
	// Conflict leaves a foreign object in the copy's way; Step.Why says why.
	Conflict
)

// Writes says whether the action changes the cluster.
func (a Action) Writes() bool { return a >= Create && a <= Release }

// Removes says whether the action takes a copy away.
func (a Action) Removes() bool { return a == Delete || a == Release }

func (a Action) String() string {
	return [...]string{"none", "create", "update", "replace", "delete", "release", "hold", "conflict"}[a]
}

// Why is the cause of a Hold, a Conflict or a removal.
type Why int

const (
	// Wanted means that the step serves Step.Want.
	Wanted Why = iota
	// NotGranted means that the target is no longer entitled to the copy.
	NotGranted
	// SourceGone means that the source has vanished.
	SourceGone
	// SourceVanishing means that the source is absent, and the prune delay has not been confirmed to be over.
	SourceVanishing
	// SourceUnknown means that the source is absent, but so is the namespace that it stood in. `allotment prune` removes these.
	SourceUnknown
	// SourceHeld means that the source is paused or invalid.
	SourceHeld
	// TargetHeld means that Target.Hold applies.
	TargetHeld
	// BeingDeleted means that the object in the slot waits for a finalizer.
	BeingDeleted
	// Foreign means that the object is not ours, and the source does not ask to take it over.
	Foreign
	// ForeignDiffers means that the source would adopt the object, but its content differs.
	ForeignDiffers
	// ForeignSource means that the object is itself a source.
	ForeignSource
	// ForeignControlled means that the object has a controller owner, or is another hub's.
	ForeignControlled
)

// Step is the decision for one slot.
type Step struct {
	Slot   Ref
	Action Action
	Why    Why
	// Source is the source that the slot is wanted for, or else the one that
	// its copy came from. It is the zero Ref for an access RoleBinding.
	Source Ref
	// Share is the share that won the slot, if one did.
	Share *Share
	// Want is nil if nothing is wanted here, or if that is unknown.
	Want  *Template
	Stamp Stamp
	Have  *Object
	// Shadowed are the sources that would fill the slot if Source did not.
	Shadowed []Ref
}

// Steps decides every slot of a target that is filled or wanted, in no fixed order.
func (w *World) Steps(t Target) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if t.Role == Ignored {
			return
		}
		objects := t.Cluster.Objects[t.Name]
		for name, have := range objects {
			if !yield(w.Decide(t, name, have)) {
				return
			}
		}
		for name := range w.missing(t, objects) {
			if step := w.Decide(t, name, t.Cluster.Strays[t.Name][name]); step.Action != None && !yield(step) {
				return
			}
		}
	}
}

// missing returns the names, of strays and of what is on offer, that no labelled object has.
func (w *World) missing(t Target, objects map[Name]*Object) sets.Set[Name] {
	names := sets.Set[Name]{}
	add := func(name Name) {
		if objects[name] == nil {
			names.Insert(name)
		}
	}
	for name := range t.Cluster.Strays[t.Name] {
		add(name)
	}
	for _, o := range t.origins {
		for name := range w.offers[o.namespace] {
			add(name)
		}
	}
	for _, tenant := range t.Chain {
		for name := range tenant.grants {
			add(Name{kinds.RoleBindings, name})
		}
	}
	return names
}

// Decide plans one slot, in which have stands, if it is not nil.
func (w *World) Decide(t Target, name Name, have *Object) Step {
	step := Step{Slot: name.In(t.Name), Have: have}
	kind, known := w.Kinds[name.Kind]
	switch {
	case t.Role == Ignored || !known:
	case name.Kind == kinds.RoleBindings && strings.HasPrefix(name.Name, accessPrefix):
		w.decideAccess(t, &step)
	case kind.Shared:
		w.decideCopy(t, &step)
	}
	return step
}

// UpToDate says whether a step's slot holds its source's present content, held or not.
func (w *World) UpToDate(step Step) bool {
	if step.Action == None {
		return step.Want != nil
	}
	source := w.Sources[step.Source]
	return step.Why == TargetHeld && step.Have != nil && source != nil && slices.ContainsFunc(source.Shares, func(s *Share) bool {
		return s.Name == step.Slot.Name && s.Template.Sum == step.Have.Sum
	})
}
