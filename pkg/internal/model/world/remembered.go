package world

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// SetSourceVersion adds a new version of a source to the world. The source is held if it has lost an annotation that an earlier
// version had.
func (w *World) SetSourceVersion(src *source.Source) {
	if w.Remembered != nil {
		name := w.DeliveryOf(src.Key)
		src, w.Remembered[name] = src.HoldIfLost(w.Remembered[name], w.Kinds[src.Kind].Singular())
		if len(w.Remembered[name]) == 0 {
			delete(w.Remembered, name)
		}
	}
	w.Sources.SetSource(src)
}

// LoadRemembered loads the annotation names that the Deliveries have stored, and checks the known sources against
// them.
func (w *World) LoadRemembered(deliveries map[types.NamespacedName][]string) {
	w.Remembered = deliveries
	for _, src := range slices.Collect(maps.Values(w.Sources.ByKey)) {
		w.SetSourceVersion(src)
	}
}

// Remembers says whether losing an annotation would hold a source.
func (w *World) Remembers(key object.Key) bool { return len(w.Remembered[w.DeliveryOf(key)]) > 0 }
