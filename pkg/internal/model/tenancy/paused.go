package tenancy

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// Paused reads the annotation on a Tenant or the garden. A value that cannot be understood counts as true.
func Paused(annotations map[string]string) bool {
	value, set := annotations[v1alpha1.AnnotationPaused]
	if !set {
		return false
	}
	word, _ := parse.Word(value, "false")
	return word != "false"
}

// PauseFromAbove says why the chain's first tenant is paused with a whole subtree, if it is. Pausing a Tenant holds only
// its own namespace. A folder has none, so pausing it holds all below it.
func (c Chain) PauseFromAbove() condition.Condition {
	for _, t := range c {
		if rename := RenameOf(t.Tenant); rename.IsSet() {
			return rename.Pause()
		}
		if t.Spec.Folder && Paused(t.Annotations) {
			return condition.New(v1alpha1.ReasonPaused, "The folder %q is paused, with all below it", t.Name).
				WithRemedy("remove its annotation %s", v1alpha1.AnnotationPaused)
		}
	}
	return condition.Condition{}
}
