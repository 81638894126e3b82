package world

import (
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// KindOfDelivery returns the kind that a Delivery's name begins with, if that is one that is shared.
func (w *World) KindOfDelivery(name string) (kinds.Kind, bool) {
	prefix, _, _ := strings.Cut(name, ".")
	for _, kind := range w.Kinds {
		if kind.Shared && strings.EqualFold(kind.GVK.Kind, prefix) {
			return kind, true
		}
	}
	return kinds.Kind{}, false
}

// DeliveryOf returns the namespace and name of a source's Delivery.
func (w *World) DeliveryOf(key object.Key) types.NamespacedName {
	return types.NamespacedName{Namespace: key.Namespace, Name: source.DeliveryName(w.Kinds[key.Kind].GVK.Kind, key.Name)}
}
