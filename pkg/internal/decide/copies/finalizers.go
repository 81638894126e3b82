package copies

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// Deleting a copy does not revoke it while a finalizer keeps it. This file decides what becomes of such a copy.

// losesValue says whether the copy that is there has a value to which the target is no longer entitled, although the
// step wants another copy in its place.
func (s Step) losesValue() bool {
	lostEntitlement := s.Loss != "" && s.Loss != LossShadowed
	return lostEntitlement || s.dropsKeys()
}

// decideInDeletedNamespace plans a copy that a finalizer keeps in a namespace that is being deleted. The finalizer's
// operator may need the value to clean up. So we plan as if the namespace were still active, and empty the copy only if
// it would be revoked then, or if its Tenant is gone.
func (p Planner) decideInDeletedNamespace(t audience.Target, step *Step) {
	alive := audience.Target{Cluster: t.Cluster, Name: t.Name, Namespace: t.Namespace, Type: audience.Plain}
	if holder := p.World.Tree.MarkedTenant(t.Namespace, t.Name); holder != "" || !t.Cluster.ID.IsHub() {
		alive.Type = audience.Ignored
		if owner := p.World.Tree.Tenants[holder]; owner != nil && string(owner.UID) == t.Namespace.Annotations[v1alpha1.AnnotationTenantUID] {
			audience.FillFromTenant(p.World, &alive, owner)
		}
	}
	if alive.Type == audience.Ignored {
		step.Source = step.Have.Source(step.Key.Kind)
		step.emptyTerminating(NotGranted)
		return
	}
	if alive.Type != audience.Deselected && !alive.Undetermined {
		audience.FindSuppliers(p.World, &alive)
	}
	planned := p.Decide(alive, step.Key.Local(), step.Have)
	revoked := planned.Action == decide.Delete || (planned.Want == nil && planned.Loss != "")
	if revoked {
		*step = planned
	}
}

// emptyTerminating revokes a copy that has been deleted already, but that a finalizer keeps. The step empties the copy
// if that is possible, and is otherwise a hold.
func (s *Step) emptyTerminating(why Why) {
	s.Action, s.Why = decide.Hold, BeingDeleted
	if s.Have.Remains == kinds.Emptiable {
		s.Action, s.Why = decide.Delete, why
	}
}
