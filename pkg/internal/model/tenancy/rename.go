package tenancy

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Rename is a change of a Tenant's name that is under way. Kubernetes cannot rename an object, so for a while there are
// two Tenants. Both have the rename in an annotation, and so do their self-made descendants.
type Rename struct{ Old, New string }

// RenameOf returns the rename that a Tenant is part of, or the zero value.
func RenameOf(t *v1alpha1.Tenant) Rename {
	old, next, _ := strings.Cut(t.Annotations[v1alpha1.AnnotationRenaming], ":")
	return Rename{old, next}
}

// IsSet is false for the zero value.
func (r Rename) IsSet() bool { return r != Rename{} }

// Annotation returns the value from which RenameOf reads the rename.
func (r Rename) Annotation() string { return r.Old + ":" + r.New }

// Involves says whether a name is the old or the new one, or that of a self-made tenant below either.
func (r Rename) Involves(name string) bool {
	return r.IsSet() && name != "" && (TeamOf(name) == r.Old || TeamOf(name) == r.New)
}

// NewName returns the name that a Tenant has after the rename.
func (r Rename) NewName(name string) string {
	if TeamOf(name) != r.Old {
		return name
	}
	return r.New + strings.TrimPrefix(name, r.Old)
}

// OldName is the reverse of NewName, for the new name or that of a self-made tenant below it.
func (r Rename) OldName(name string) string { return r.Old + strings.TrimPrefix(name, r.New) }

// Pause returns the condition of all that waits for the rename to end.
func (r Rename) Pause() condition.Condition {
	return condition.New(v1alpha1.ReasonPaused, "Tenant %q is being renamed to %q, so it is paused with all below it", r.Old, r.New).
		WithRemedy("if that was interrupted, run `allotment rename %s %s` again; to get another name, rename it once more after that", r.Old, r.New)
}
