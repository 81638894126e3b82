package source

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// maxAudience bounds the bytes of audience that a Delivery repeats. Teams write the annotations, and the controller
// keeps every Delivery in memory.
const maxAudience = 2 << 10

// Audience returns what a Delivery says about who the source is for. It is nil if that is unknown or too long.
func (s *Source) Audience() *v1alpha1.DeliveryAudience {
	audience, size := &v1alpha1.DeliveryAudience{Required: s.Required}, 0
	for _, share := range s.Shares {
		w := share.audienceText
		audience.Shares = append(audience.Shares, w)
		size += kinds.EntryOverhead + len(w.Suffix) + len(w.Tenants) + len(w.Namespaces) + len(w.NamespaceSelector) + len(w.Rename)
	}
	if size == 0 || size > maxAudience {
		return nil
	}
	return audience
}

// FromDelivery rebuilds a source, without its content, from the audience that its Delivery repeats. The commands use it
// for people who may not read the source. The Delivery must have an audience.
func FromDelivery(rules *settings.Rules, kind kinds.Kind, name string, d *v1alpha1.Delivery) kinds.Object {
	obj := kind.New()
	obj.SetNamespace(d.Namespace)
	obj.SetName(name)
	obj.SetResourceVersion(d.Status.SourceVersion)
	obj.SetLabels(map[string]string{rules.RoleLabel: d.Status.Role})
	obj.SetAnnotations(annotationsOf(d.Status.Audience))
	return obj
}

func annotationsOf(audience *v1alpha1.DeliveryAudience) map[string]string {
	annotations := map[string]string{}
	if audience.Required {
		annotations[v1alpha1.AnnotationRequired] = "true"
	}
	for _, s := range audience.Shares {
		for key, value := range map[string]string{
			v1alpha1.AnnotationTenants: s.Tenants, v1alpha1.AnnotationNamespaces: s.Namespaces,
			v1alpha1.AnnotationNamespaceSelector: s.NamespaceSelector, v1alpha1.AnnotationRename: s.Rename,
		} {
			if value != "" {
				annotations[(&Share{Suffix: s.Suffix}).Annotation(key)] = value
			}
		}
	}
	return annotations
}
