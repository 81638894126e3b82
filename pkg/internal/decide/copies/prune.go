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

// LeftBehindBy returns the source of which an object is an outdated copy that nobody updates any more, or nil. New pods
// can still get an earlier value from such a copy. If its own source has gone, that which has taken its name counts.
func LeftBehindBy(w *world.World, t audience.Target, name object.Name, have *world.Object) *source.Source {
	if t.Type != audience.Ignored || !t.Namespace.Active() || !name.Kind.HasKeys() || !have.IsCopy(t.Cluster.HubID) {
		return nil
	}
	from := have.Source(name.Kind)
	if src := w.Sources.ByKey[from]; src != nil && !anyShareGives(w, from, name.Name, have) {
		return src
	} else if heirs := w.Sources.SharesIn(from.Namespace)[name]; src == nil && len(heirs) > 0 {
		return heirs[0].Source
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
