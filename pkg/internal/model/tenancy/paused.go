package tenancy

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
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
