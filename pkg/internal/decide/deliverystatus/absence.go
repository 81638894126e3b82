package deliverystatus

import (
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Absence says what has become of a Delivery's source.
type Absence int

const (
	// Present means that the source is there.
	Present Absence = iota
	// Gone means that nothing needs to be remembered of the source any more.
	Gone
	// Vanishing means that the source has gone only just now. What is remembered of it applies if it returns within
	// the prune delay.
	Vanishing
	// Withdrawn means that the object exists but is no source, and that nothing needs to be remembered of it.
	Withdrawn
	// Unselected means that the object exists, and has stopped being a source in a way that looks like a mistake, such
	// as a changed flag. Its Delivery stays, and remembers its annotations.
	Unselected
	// OutOfScope means that the object may exist, but cannot be a source at present: its kind is not copied, or its
	// namespace has no Tenant. Its Delivery stays, and remembers its annotations.
	OutOfScope
)

// MayReturn says that the state must go on remembering the source's annotations, even if there is no Delivery.
func (a Absence) MayReturn() bool { return a == Vanishing || a == Unselected }

// isDormant says that the Delivery is kept, for as long as it takes, to remember the source's annotations.
func (a Absence) isDormant() bool { return a == Unselected || a == OutOfScope }

// Remains is what is left of an absent source's copies.
type Remains struct {
	RemovalHeld int
	// HasObjects says that some cluster has an object that names the source.
	HasObjects bool
	// Unread has the clusters that may have more copies than have been counted.
	Unread []cluster.ID
}

// KeyOfAbsent returns the key of the source that a Delivery was made for. counted has the sources that have copies.
func KeyOfAbsent(kind kinds.Kind, delivery types.NamespacedName, counted []object.Key) object.Key {
	// A long or odd name cannot be read back from the Delivery's name.
	for _, key := range counted {
		if key.Kind == kind.ID && key.Namespace == delivery.Namespace && source.DeliveryName(kind.GVK.Kind, key.Name) == delivery.Name {
			return key
		}
	}
	return object.Key{Kind: kind.ID, Namespace: delivery.Namespace, Name: strings.TrimPrefix(delivery.Name[len(kind.GVK.Kind):], ".")}
}

// WithAbsence adds what has become of an absent source and of its held copies. f.Key must be set if the kind is known.
func WithAbsence(w *world.World, watches *health.Watches, f Facts, stored *v1alpha1.Delivery, remains Remains) Facts {
	f.Absence = Gone
	knownKind := f.Kind.ID != ""
	if knownKind && !w.Hub.Namespaces[f.Key.Namespace].Active() {
		return f // No Delivery can be written there.
	}
	if !knownKind || isOutOfScope(w, f.Key) {
		if stored != nil && len(f.Remembered) > 0 {
			f.Absence = OutOfScope
		}
		return f
	}

	unselected, exists := w.Unselected[f.Key]
	remembers := len(f.Remembered) > 0
	// A user who deletes the Delivery of an object that has no copies left wants its annotations forgotten.
	dismissed := stored == nil && !remains.HasObjects
	switch {
	case remembers && !w.GoneSources.Has(f.Key):
		f.Absence = Vanishing
	case remembers && unselected.Hold.IsSet() && !dismissed:
		f.Absence = Unselected
	case exists:
		f.Absence = Withdrawn
	}
	if exists && !source.WasProtected(f.Remembered) {
		f.WhyUnselected = copies.WhyUnselected(w, f.Key)
	}
	if remains.RemovalHeld > 0 || (f.Key.Namespace == w.Rules.Garden && mayHoldRemovals(stored)) {
		f.addHeldRemovals(w, watches, remains)
	}
	return f
}

// isOutOfScope is true for a source that the world has but that is not in force, and in a namespace that can have no sources.
func isOutOfScope(w *world.World, key object.Key) bool {
	mayHaveSources := key.Namespace == w.Rules.Garden || w.TenantOf(w.Hub, key.Namespace) != nil
	return w.Sources.ByKey[key] != nil || !mayHaveSources
}

// addHeldRemovals also notes the members in which more copies may be held than have been counted.
func (f *Facts) addHeldRemovals(w *world.World, watches *health.Watches, remains Remains) {
	kind := f.Kind.ID
	f.RemovalHeld = remains.RemovalHeld
	f.Remedy = copies.RemedyForRemovalHeld(w, f.Key)
	f.WatchHealth = watches.Of(func(watched health.Watched) bool { return watched.Resource == kind })
	var problems []condition.Condition
	for _, id := range remains.Unread {
		if problem := w.MemberProblem(id); problem.IsSet() {
			problems = append(problems, problem)
		} else {
			f.WatchHealth.Loading = true
		}
	}
	f.Unreachable = condition.Summarise(problems)
}

// isOwnerless is true for the Delivery of a source that is protected, or of which something is remembered. Kubernetes
// does not delete such a Delivery with its source.
func isOwnerless(d *v1alpha1.Delivery) bool {
	return d != nil && len(d.OwnerReferences) == 0 && condition.Ready(d.Status.Conditions).IsSet()
}

// mayHoldRemovals says whether a stored Delivery shows that its source was protected, or that copies of it were held.
func mayHoldRemovals(d *v1alpha1.Delivery) bool {
	if !isOwnerless(d) {
		return false
	}
	// If it remembers nothing, protection or held copies are the only reasons for it to have no owner.
	remembered := object.ListIn(d.Annotations, v1alpha1.AnnotationRemembered)
	return len(remembered) == 0 || source.WasProtected(remembered)
}
