package plan

import (
	"cmp"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/advice"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/unset"
)

// Remember is SetSource for a new version of a source, which is held if it has lost an annotation that an earlier one had.
func (w *World) Remember(src *source.Source) {
	if w.Remembered != nil {
		name := w.deliveryOf(src.Key)
		src, w.Remembered[name] = src.Following(w.Remembered[name], w.Kinds[src.Kind].Singular())
		if len(w.Remembered[name]) == 0 {
			delete(w.Remembered, name)
		}
	}
	w.SetSource(src)
}

// TakeInRemembered starts from what the Deliveries have stored, and judges the sources that are known already.
func (w *World) TakeInRemembered(deliveries map[types.NamespacedName][]string) {
	w.Remembered = deliveries
	for _, src := range slices.Collect(maps.Values(w.Sources)) {
		w.Remember(src)
	}
}

func (w *World) deliveryOf(key object.Key) types.NamespacedName {
	return types.NamespacedName{Namespace: key.Namespace, Name: source.DeliveryName(w.Kinds[key.Kind].GVK.Kind, key.Name)}
}

// Remembers says whether losing an annotation would hold a source.
func (w *World) Remembers(key object.Key) bool { return len(w.Remembered[w.deliveryOf(key)]) > 0 }

// Unselected is an object that was a source, and is still there.
type Unselected struct {
	// Hold says why its copies stay. It is empty if all that it lacks is the role label, as when it has been withdrawn.
	Hold advice.Advice
}

// SetUnselected records what has become of a source that is absent. obj is nil if it has been deleted.
func (w *World) SetUnselected(key object.Key, obj metav1.Object) {
	delete(w.Unselected, key)
	if obj == nil {
		return
	}
	switch lost := source.LostSince(w.Remembered[w.deliveryOf(key)], obj.GetAnnotations()); source.Classify(w.Rules, w.Kinds[key.Kind], obj) { //nolint:exhaustive // The others are withdrawn.
	case source.NotSelected:
		w.Unselected[key] = Unselected{advice.New("it does not match --source-selector %q", w.SourceSelector).WithRemedy("correct the flag or its labels")}
	case source.KindNotFromTenants:
		w.Unselected[key] = Unselected{advice.New("its kind is not in --tenant-kinds").WithRemedy("correct the flag")}
	case source.NoRole:
		// `kubectl replace` from a bare file takes all marks at once, whereas a withdrawal takes only the label.
		if w.Unselected[key] = (Unselected{}); len(lost) > 0 {
			w.Unselected[key] = Unselected{advice.New("it has lost the label %s together with %s", w.RoleLabel, source.ListAnnotations(lost)).WithRemedy("put them back")}
		}
	}
}

// holdsUnselected says whether a copy stays because its source has ceased to be one by what looks like a slip.
func (w *World) holdsUnselected(from object.Key, have *Object) bool {
	u, stillThere := w.Unselected[from]
	return stillThere && (u.Hold.IsSet() || w.MadeUnderAnotherRoleLabel(have))
}

// MadeUnderAnotherRoleLabel says whether --role-label has changed since a copy was written. A copy lists the label that made its source one.
func (w *World) MadeUnderAnotherRoleLabel(have *Object) bool {
	passed := object.ListIn(have.Annotations, v1alpha1.AnnotationSetLabels)
	return len(passed) > 0 && !slices.Contains(passed, w.RoleLabel)
}

// WhyUnselected words why copies are held as SourceUnselected, and the ways out.
func (w *World) WhyUnselected(src object.Key) advice.Advice {
	why := cmp.Or(w.Unselected[src].Hold, advice.New("it lacks the label %s, and --role-label named another when its copies were made", w.RoleLabel).
		WithRemedy("correct the flag or its label"))
	return why.WithPrefix("%s is no longer a source, since ", w.Describe(src.Local())).WithRemedy("%s, or run `%s` to remove the copies", why.Remedy, w.pruneCommand(src))
}

// hasLostRoles says whether a Subtenant has lost the roles that its Tenant has. The Tenant then keeps them. It is not
// held, or a team could keep a guard rail in its preview from being updated.
func hasLostRoles(sub *v1alpha1.Subtenant, t *v1alpha1.Tenant) bool {
	return sub.Spec.Roles == nil && t.Spec.Roles != nil && !unset.In(sub.Annotations).Has("roles")
}

func problemWithRoles(sub *v1alpha1.Subtenant, t *v1alpha1.Tenant) condition.Condition {
	switch meant := unset.In(sub.Annotations); {
	case hasLostRoles(sub, t):
		return condition.New(v1alpha1.ReasonFieldDropped, "The Subtenant has lost spec.roles, so its tenant keeps those that it had").
			WithRemedy("put that back, or run %s to go on without", meant.Command("subtenant "+sub.Name+" -n "+sub.Namespace, "roles"))
	case sub.Spec.Roles != nil && meant.Has("roles"):
		return condition.New(v1alpha1.ReasonFieldDropped, "The annotation %s names spec.roles, which is set", v1alpha1.AnnotationUnset).
			WithRemedy("%s", unset.Retraction("subtenant "+sub.Name+" -n "+sub.Namespace))
	default:
		return condition.Condition{}
	}
}
