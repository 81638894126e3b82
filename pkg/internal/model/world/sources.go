package world

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Admitted is a source, and the limit that it exceeds, if any.
type Admitted struct {
	source.Header
	Exceeds source.Limit
}

// Admit takes the objects that are marked as sources, and returns those that are in the garden or in a tenant's
// namespace, each with the limit that it exceeds. The limits are for the garden or a whole team, so marked must have
// all objects of each that it covers.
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
	markedForTenant := ns != nil && (ns.Labels[v1alpha1.LabelTenant] != "" || ns.Annotations[v1alpha1.AnnotationTenantUID] != "")
	return namespace == w.Rules.Garden || markedForTenant
}

// CountsAsSource says whether an object with the role label counts as a source where it is. It does in the garden. In a
// namespace that a Tenant really has, it does if its kind is in --tenant-kinds.
func (w *World) CountsAsSource(src object.Key) bool {
	if src.Namespace == w.Rules.Garden {
		return w.Hub.Namespaces[w.Rules.Garden].Active()
	}
	return w.Kinds[src.Kind].FromTenants && w.Hub.Namespaces[src.Namespace].Active() && w.TenantOf(w.Hub, src.Namespace) != nil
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
