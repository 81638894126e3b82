package copies

import (
	"cmp"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// holdsUnselected says whether a copy stays because its source still exists, and seems to have stopped being a source
// by mistake.
func holdsUnselected(w *world.World, from object.Key, have *world.Object) bool {
	u, stillThere := w.Unselected[from]
	return stillThere && (u.Hold.IsSet() || MadeUnderAnotherRoleLabel(w, have))
}

// MadeUnderAnotherRoleLabel says whether --role-label has changed since a copy was written. The copy's annotation
// set-labels lists the role label of that time.
func MadeUnderAnotherRoleLabel(w *world.World, have *world.Object) bool {
	passed := object.ListIn(have.Annotations, v1alpha1.AnnotationSetLabels)
	return len(passed) > 0 && !slices.Contains(passed, w.Rules.RoleLabel)
}

// WhyUnselected words why copies are held as SourceUnselected, and what the user can do.
func WhyUnselected(w *world.World, src object.Key) text.Advice {
	why := cmp.Or(w.Unselected[src].Hold, text.Cause("it lacks the label %s, and --role-label named another when its copies were made", w.Rules.RoleLabel).
		WithRemedy("correct the flag or its label"))
	return why.WithPrefix("%s is no longer a source, since ", w.Describe(src.Local())).WithRemedy("%s, or run `%s` to remove the copies", why.Remedy, pruneCommand(w, src))
}
