package world

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Unselected is an object that still exists, but has stopped being a source.
type Unselected struct {
	// Hold says why its copies stay. It is empty if the object has lost only the role label, which is how a user
	// withdraws a source.
	Hold text.Advice
}

// SetUnselected records why a source is no longer one. obj is the object as it is now, or nil if it has been deleted.
func (w *World) SetUnselected(key object.Key, obj metav1.Object) {
	delete(w.Unselected, key)
	if obj == nil {
		return
	}
	switch source.Classify(w.Rules, w.Kinds[key.Kind], obj) { //nolint:exhaustive // The others are withdrawn.
	case source.NotSelected:
		w.Unselected[key] = Unselected{text.Cause("it does not match --source-selector %q", w.Rules.SourceSelector).WithRemedy("correct the flag or its labels")}
	case source.KindNotFromTenants:
		w.Unselected[key] = Unselected{text.Cause("its kind is not in --tenant-kinds").WithRemedy("correct the flag")}
	case source.NoRole:
		w.Unselected[key] = Unselected{}
		// A user who withdraws a source removes only the label. If annotations have gone too, the cause is more likely
		// `kubectl replace` from a bare file.
		if lost := source.LostSince(w.Remembered[w.DeliveryOf(key)], obj.GetAnnotations()); len(lost) > 0 {
			w.Unselected[key] = Unselected{text.Cause("it has lost the label %s together with %s", w.Rules.RoleLabel, source.ListAnnotations(lost)).WithRemedy("put them back")}
		}
	}
}
