package world

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Admitted is a source, and the limit that it exceeds, if any.
type Admitted struct {
	source.Header
	Exceeds source.Limit
}

// Admit takes all marked objects of the garden or of whole teams, and returns those that are sources where they are.
func (w *World) Admit(marked []source.Header) (admitted []Admitted) {
	teams := map[string][]source.Header{}
	for _, h := range marked {
		if team := tenancy.TeamOfNamespace(w.Rules, h.Namespace); w.TakesSources(h.Namespace) {
			teams[team] = append(teams[team], h)
		}
	}
	for _, headers := range teams {
		over := source.OverLimit(w.Rules.Garden, headers)
		for _, h := range headers {
			admitted = append(admitted, Admitted{h, over[h.Key]})
		}
	}
	return admitted
}

// TakesSources says whether a namespace is the garden, or is marked as some tenant's.
func (w *World) TakesSources(namespace string) bool {
	ns := w.Hub.Namespaces[namespace]
	return namespace == w.Rules.Garden || (ns != nil && ns.Labels[v1alpha1.LabelTenant]+ns.Annotations[v1alpha1.AnnotationTenantUID] != "")
}

// InForce says whether the role label means anything where this source is: in the garden, or in
// a namespace that a Tenant really has.
func (w *World) InForce(src object.Key) bool {
	if src.Namespace == w.Rules.Garden {
		return w.Hub.Namespaces[w.Rules.Garden].Active()
	}
	return w.Kinds[src.Kind].FromTenants && w.Hub.Namespaces[src.Namespace].Active() && w.Owner(w.Hub, src.Namespace) != nil
}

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

// Generating returns the sources that give tenants generated values.
func (w *World) Generating() (sources []*source.Source) {
	for _, src := range w.Sources.ByKey {
		if src.Generates() {
			sources = append(sources, src)
		}
	}
	return sources
}
