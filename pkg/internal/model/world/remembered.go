package world

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Remember is SetSource for a new version of a source, which is held if it has lost an annotation that an earlier one had.
func (w *World) Remember(src *source.Source) {
	if w.Remembered != nil {
		name := w.DeliveryOf(src.Key)
		src, w.Remembered[name] = src.Following(w.Remembered[name], w.Kinds[src.Kind].Singular())
		if len(w.Remembered[name]) == 0 {
			delete(w.Remembered, name)
		}
	}
	w.Sources.SetSource(src)
}

// TakeInRemembered starts from what the Deliveries have stored, and judges the sources that are known already.
func (w *World) TakeInRemembered(deliveries map[types.NamespacedName][]string) {
	w.Remembered = deliveries
	for _, src := range slices.Collect(maps.Values(w.Sources.ByKey)) {
		w.Remember(src)
	}
}

func (w *World) DeliveryOf(key object.Key) types.NamespacedName {
	return types.NamespacedName{Namespace: key.Namespace, Name: source.DeliveryName(w.Kinds[key.Kind].GVK.Kind, key.Name)}
}

// Remembers says whether losing an annotation would hold a source.
func (w *World) Remembers(key object.Key) bool { return len(w.Remembered[w.DeliveryOf(key)]) > 0 }

// Unselected is an object that was a source, and is still there.
type Unselected struct {
	// Hold says why its copies stay. It is empty if all that it lacks is the role label, as when it has been withdrawn.
	Hold text.Advice
}

// SetUnselected records what has become of a source that is absent. obj is nil if it has been deleted.
func (w *World) SetUnselected(key object.Key, obj metav1.Object) {
	delete(w.Unselected, key)
	if obj == nil {
		return
	}
	switch lost := source.LostSince(w.Remembered[w.DeliveryOf(key)], obj.GetAnnotations()); source.Classify(w.Rules, w.Kinds[key.Kind], obj) { //nolint:exhaustive // The others are withdrawn.
	case source.NotSelected:
		w.Unselected[key] = Unselected{text.Cause("it does not match --source-selector %q", w.Rules.SourceSelector).WithRemedy("correct the flag or its labels")}
	case source.KindNotFromTenants:
		w.Unselected[key] = Unselected{text.Cause("its kind is not in --tenant-kinds").WithRemedy("correct the flag")}
	case source.NoRole:
		// `kubectl replace` from a bare file takes all marks at once, whereas a withdrawal takes only the label.
		if w.Unselected[key] = (Unselected{}); len(lost) > 0 {
			w.Unselected[key] = Unselected{text.Cause("it has lost the label %s together with %s", w.Rules.RoleLabel, source.ListAnnotations(lost)).WithRemedy("put them back")}
		}
	}
}
