package snapshot

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// WhyUnmarked is the part of WhyNoSource that does not depend on where the object is.
func WhyUnmarked(rules *settings.Rules, kind kinds.Kind, obj metav1.Object) text.Advice {
	switch source.Classify(rules, kind, obj) {
	case source.KindNotShared:
		return text.Cause("is of a kind that is not copied").WithRemedy("add %s to the controller's --kinds", kind.ID)
	case source.IsCopy:
		return text.Cause("is a copy, or a clone of one").
			WithRemedy("use its source, %s", cmp.Or(obj.GetAnnotations()[v1alpha1.AnnotationSource], "in the garden"))
	case source.NoRole:
		return text.Cause("lacks the label %s", rules.RoleLabel).WithRemedy("give it one, as `allotment share --help` shows")
	case source.NotSelected:
		return text.Cause("does not match the controller's --source-selector").WithRemedy("label it to match %q", rules.SourceSelector)
	default:
		return text.Advice{}
	}
}

// WhyNoSource says what keeps an object from being a source, and what to change. It is empty for a source.
func (s *Snapshot) WhyNoSource(kind kinds.Kind, obj metav1.Object) text.Advice {
	if why := WhyUnmarked(s.World.Rules, kind, obj); why.IsSet() {
		return why
	}
	switch {
	case !s.World.TakesSources(obj.GetNamespace()):
		return text.Cause("stands neither in the garden nor in a tenant's namespace").WithRemedy("move it to namespace %q", s.World.Rules.Garden)
	case source.Classify(s.World.Rules, kind, obj) == source.KindNotFromTenants:
		return text.Cause("is of a kind that tenants may not share").WithRemedy("add %s to the controller's --tenant-kinds", kind.ID)
	default:
		return text.Advice{}
	}
}
