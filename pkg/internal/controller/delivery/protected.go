package delivery

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// isOwnerless holds for the Delivery of a source that is protected, or of which something is remembered. Kubernetes
// does not delete it with the source.
func isOwnerless(d *v1alpha1.Delivery) bool {
	return d != nil && len(d.OwnerReferences) == 0 && condition.Ready(d.Status.Conditions).IsSet()
}

// mayHoldRemovals says whether a Delivery is that of a source whose copies may be held wherever they are.
func mayHoldRemovals(d *v1alpha1.Delivery) bool {
	if !isOwnerless(d) {
		return false
	}
	remembered := object.ListIn(d.Annotations, v1alpha1.AnnotationRemembered)
	return len(remembered) == 0 || source.WasProtected(remembered)
}

// owners returns what the Delivery is deleted with.
func (o observed) owners() []metav1.OwnerReference {
	if o.source == nil || o.source.Protected || o.RemovalHeld > 0 || len(o.remembered) > 0 {
		return nil
	}
	about := o.about()
	return []metav1.OwnerReference{{APIVersion: about.APIVersion, Kind: about.Kind, Name: about.Name, UID: about.UID}}
}

// holdsRemovals says whether protected copies wait for someone to confirm their removal, or may do so where we cannot look.
func (o observed) holdsRemovals() bool { return o.RemovalHeld > 0 || o.unreachable.IsSet() }

// observeRemains counts the held copies of a source that has gone.
func (r *Reconciler) observeRemains(o *observed, name cache.Key, have *v1alpha1.Delivery, members []cluster.ID) {
	// Under other flags, or without its Tenant, the source may well be there. Its Delivery is all that remembers for it.
	if o.dormant = have != nil && len(o.remembered) > 0; o.kind.ID == "" {
		return
	}
	o.key = object.Key{Kind: o.kind.ID, Namespace: name.Namespace, Name: name.Name[len(o.kind.GVK.Kind):]}
	o.key.Name = strings.TrimPrefix(o.key.Name, ".")
	// A long or odd name cannot be read back from the Delivery's.
	for _, key := range r.Progress.Sources() {
		if key.Kind == o.kind.ID && key.Namespace == name.Namespace && source.DeliveryName(o.kind.GVK.Kind, key.Name) == name.Name {
			o.key = key
		}
	}
	remains, unread := r.Progress.Remains(o.key, members)
	hasObjects := r.Progress.HasObjects(o.key)
	r.State.Read(func(w *world.World) {
		if !w.Hub.Namespaces[name.Namespace].Active() {
			o.dormant = false // Nothing can be written there.
			return
		} else if w.Sources.ByKey[o.key] != nil || (name.Namespace != w.Rules.Garden && w.Owner(w.Hub, name.Namespace) == nil) {
			return
		}
		var u world.Unselected
		if u, o.stillThere = w.Unselected[o.key]; o.stillThere && !source.WasProtected(o.remembered) {
			o.unselected = copies.WhyUnselected(w, o.key)
		}
		// Whoever deletes the Delivery of an object that has no copies left wants it forgotten.
		o.mayReturn = len(o.remembered) > 0 && (!w.Gone.Has(o.key) || (u.Hold.IsSet() && (have != nil || hasObjects)))
		o.dormant = o.mayReturn && u.Hold.IsSet()
		if remains.RemovalHeld == 0 && (name.Namespace != w.Rules.Garden || !mayHoldRemovals(have)) {
			return
		}
		o.RemovalHeld, o.waysOut = remains.RemovalHeld, copies.WaysOutOfRemovalHeld(w, o.key)
		o.visibility = r.State.LockedHealth().Of(func(watched health.Watched) bool { return watched.Resource == o.kind.ID })
		var problems []condition.Condition
		for _, id := range unread {
			if problem := w.MemberProblem(id); problem.IsSet() {
				problems = append(problems, problem)
			} else {
				o.visibility.Loading = true
			}
		}
		o.unreachable = condition.Summarise(problems)
	})
}

func (o observed) removalHeldMessage(held []v1alpha1.DeliveryTarget) string {
	if o.RemovalHeld == 0 {
		return "The source is gone, and protected copies may be left in a member: " + o.unreachable.Message
	}
	var places []string
	for _, target := range held {
		places = append(places, strings.TrimPrefix(target.Member+":"+target.Namespace, ":"))
	}
	if o.unselected.IsSet() {
		return fmt.Sprintf("%s held (%s): %s", countCopies(o.RemovalHeld), someOf(places, o.RemovalHeld), o.unselected)
	}
	why := "no longer wanted"
	if o.source == nil {
		why = "left without a source"
	}
	return fmt.Sprintf("%s %s, but protected (%s); %s", countCopies(o.RemovalHeld), why, someOf(places, o.RemovalHeld), o.waysOut)
}

func countCopies(n int) string {
	if n == 1 {
		return "1 copy is"
	}
	return fmt.Sprintf("%d copies are", n)
}

func someOf(places []string, count int) string {
	if len(places) < count {
		return "among others in " + strings.Join(places, ", ")
	}
	return "in " + strings.Join(places, ", ")
}
