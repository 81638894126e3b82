package source

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Class says whether an object's kind, labels and annotations make it a source, and if not, why not.
type Class int

const (
	// Marked is a source, if it is in the garden or in a tenant's namespace.
	Marked Class = iota
	// KindNotShared is of a kind that is not in --kinds.
	KindNotShared
	// IsCopy is a copy, or a clone of one.
	IsCopy
	// NoRole lacks the role label.
	NoRole
	// NotSelected does not match --source-selector.
	NotSelected
	// KindNotFromTenants is outside the garden, and of a kind that is not in --tenant-kinds.
	KindNotFromTenants
)

// Classify says what an object is.
func Classify(rules *settings.Rules, kind kinds.Kind, obj metav1.Object) Class {
	set := labels.Set(obj.GetLabels())
	_, hasID := obj.GetAnnotations()[v1alpha1.AnnotationID]
	switch {
	case !kind.Shared:
		return KindNotShared
	case hasID || set.Has(v1alpha1.LabelCopy):
		return IsCopy
	case !set.Has(rules.RoleLabel):
		return NoRole
	case !rules.Selector.Matches(set):
		return NotSelected
	case obj.GetNamespace() != rules.Garden && !kind.FromTenants:
		return KindNotFromTenants
	default:
		return Marked
	}
}

// Selector is the label selector that finds every object that may be a source.
func Selector(rules *settings.Rules) string { return rules.RoleLabel + ",!" + v1alpha1.LabelCopy }
