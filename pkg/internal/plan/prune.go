package plan

import (
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
)

// Orphaned says whether the step holds a copy because its source cannot be found.
func (s Step) Orphaned() bool {
	return s.Action == Hold && (s.Why == SourceUnknown || s.Why == SourceUnselected || s.Why == SourceVanishing)
}

// AwaitsPrune says whether the step holds a copy that no source wants, and that its Delivery reports as RemovalHeld.
func (s Step) AwaitsPrune() bool {
	return s.Action == Hold && (s.Why == RemovalHeld || s.Why == SourceUnselected)
}

// Prune returns what becomes of an orphaned copy once the user confirms that its source is gone for good.
func (w *World) Prune(step Step) Step {
	if step.Orphaned() {
		w.remove(&step, SourceGone)
	}
	return step
}

// EndPruneDelay puts every absent source that a copy names in Gone, as the passing of time would.
func (w *World) EndPruneDelay(c *Cluster) {
	for _, all := range []map[string]map[object.Name]*Object{c.Objects, c.Unlabelled} {
		for _, objects := range all {
			for name, o := range objects {
				if from := o.Source(name.Kind); w.Sources[from] == nil {
					w.Gone.Insert(from)
				}
			}
		}
	}
}

// LeftBehindBy returns the source of which an object is an outdated copy that nobody updates any more, or nil. New pods
// can still get an earlier value from such a copy. If its own source has gone, that which has taken its name counts.
func (w *World) LeftBehindBy(t Target, name object.Name, have *Object) *source.Source {
	if t.Type != Ignored || !t.Namespace.Active() || !name.Kind.HasKeys() || !have.IsCopy(t.Cluster.HubID) {
		return nil
	}
	from := have.Source(name.Kind)
	if src := w.Sources[from]; src != nil && !w.anyShareGives(from, name.Name, have) {
		return src
	} else if heirs := w.SharesIn(from.Namespace)[name]; src == nil && len(heirs) > 0 {
		return heirs[0].Source
	}
	return nil
}
