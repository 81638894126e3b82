package copies

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Orphaned says whether the step holds a copy because its source cannot be found.
func (s Step) Orphaned() bool {
	return s.Action == decide.Hold && (s.Why == SourceUnknown || s.Why == SourceUnselected || s.Why == SourceVanishing)
}

// AwaitsPrune says whether the step holds a copy that no source wants, and that its Delivery reports as RemovalHeld.
func (s Step) AwaitsPrune() bool {
	return s.Action == decide.Hold && (s.Why == RemovalHeld || s.Why == SourceUnselected)
}

// LeftBehindBy looks for an outdated copy in a namespace that Allotment no longer looks after, such as a retained one.
// New pods can still get an earlier value from such a copy. It returns the copy's source, or nil if the object is no
// such copy. If that source has gone, it returns the source that now uses the copy's name.
func LeftBehindBy(w *world.World, t audience.Target, name object.Name, have *world.Object) *source.Source {
	unmanaged := t.Type == audience.Ignored && t.Namespace.Active()
	if !unmanaged || !name.Kind.HasKeys() || !have.IsCopy(t.Cluster.HubID) {
		return nil
	}
	from := have.Source(name.Kind)
	if src := w.Sources.ByKey[from]; src != nil {
		if anyShareGives(w, from, name.Name, have) {
			return nil
		}
		return src
	}
	if successors := w.Sources.SharesIn(from.Namespace)[name]; len(successors) > 0 {
		return successors[0].Source
	}
	return nil
}

// Prune returns what becomes of an orphaned copy once the user confirms that its source is gone for good.
func Prune(w *world.World, step Step) Step {
	if step.Orphaned() {
		remove(w, &step, SourceGone)
	}
	return step
}

// ConfirmRemoval returns what becomes of a protected copy once the user confirms that it is to go.
func ConfirmRemoval(w *world.World, step Step) Step {
	if step.Why == RemovalHeld {
		remove(w, &step, NotGranted)
	}
	return step
}
