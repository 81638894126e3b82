package plan

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/advice"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// Deleting a copy does not revoke it while a finalizer keeps it. This file decides what becomes of such a copy.

// MayLinger says whether a finalizer may keep the object once it has been deleted.
func (o *Object) MayLinger() bool { return o.Terminating || o.Partial || len(o.rest().Finalizers) > 0 }

// IsEmptied says whether the object has been deleted and gives nobody anything, so that it is as good as gone.
func (o *Object) IsEmptied() bool { return o != nil && o.Remains == kinds.Emptied }

// WhyKept says, to follow its name, why an object that has been deleted still has its content.
func (o *Object) WhyKept() advice.Advice {
	finalizer := "a finalizer"
	if names := o.rest().Finalizers; len(names) > 0 {
		finalizer = "the finalizer " + text.Line(strings.Join(names, ", "), 200)
	}
	if o.Remains == kinds.Immutable {
		return advice.New("is still readable, since it is immutable and %s keeps it", finalizer).WithRemedy("remove the finalizer")
	}
	return advice.New("is being deleted and waits for %s", finalizer).WithRemedy("remove the finalizer")
}

// losesValue says whether the copy that is there has a value to which the target is no longer entitled, although the
// step wants another copy in its place.
func (s Step) losesValue() bool {
	return (s.Loss != "" && s.Loss != LossShadowed) || (s.Share != nil && s.Share.SomeKeys && s.Have.mayHaveKeysBeyond(s.Want.Content))
}

// decideInDeletedNamespace plans a copy that a finalizer keeps in a namespace that is being deleted. The finalizer's
// operator may need the value to clean up, so the copy loses it only once it would lose it in any other namespace, or
// its Tenant is gone.
func (w *World) decideInDeletedNamespace(t Target, step *Step) {
	alive := Target{Cluster: t.Cluster, Name: t.Name, Namespace: t.Namespace, Type: Plain}
	if holder := w.Holder(t.Namespace, t.Name); holder != "" || !t.Cluster.ID.IsHub() {
		alive.Type = Ignored
		if owner := w.Tenants[holder]; owner != nil && string(owner.UID) == t.Namespace.Annotations[v1alpha1.AnnotationTenantUID] {
			w.place(&alive, owner)
		}
	}
	if alive.Type == Ignored {
		step.Source = step.Have.Source(step.Key.Kind)
		step.revokeKept(NotGranted)
		return
	}
	if alive.Type != Deselected && !alive.unplaced {
		w.findSuppliers(&alive)
	}
	if planned := w.Decide(alive, step.Key.Local(), step.Have); planned.Action == Delete || (planned.Want == nil && planned.Loss != "") {
		*step = planned
	}
}

// revokeKept empties a copy that has been deleted already, if that can be done.
func (s *Step) revokeKept(why Why) {
	s.Action, s.Why = Hold, BeingDeleted
	if s.Have.Remains == kinds.Emptiable {
		s.Action, s.Why = Delete, why
	}
}
