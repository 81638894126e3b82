package simulate

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func (s *Simulation) protectedTenants() sets.Set[string] {
	names := sets.Set[string]{}
	for name, t := range s.World.Tree.Tenants {
		if s.World.Tree.Protected(t) {
			names.Insert(name)
		}
	}
	return names
}

// liftProtection removes a Tenant's protection, and adds the owner references that the controller would then add. It
// returns the changed Tenant.
func (s *Simulation) liftProtection(t *tenancy.Tenant) *tenancy.Tenant {
	lifted := t.DeepCopy()
	lifted.Spec.Protected, lifted.Status.Protected = new(false), false
	s.World.Tree.SetTenant(lifted)
	t = s.World.Tree.Tenants[t.Name]
	if step := provision.Namespace(s.World, s.World.Hub, t); step.AddsOwner {
		s.World.SetNamespace(s.World.Hub, t.NamespaceName, &tenancy.Namespace{Metadata: step.Want, UID: step.Have.UID, Owners: step.Owners})
	}
	for _, sub := range s.subtenants {
		if sub.Namespace != t.NamespaceName {
			continue
		}
		if step := provision.Subtenant(s.World, sub.Namespace, sub.Name, sub); step.AddsOwner {
			s.World.Tree.SetTenant(step.Want)
		}
	}
	return t
}

func (i *Impact) judgeNamespaceProtection(step provision.NamespaceStep) {
	switch was, is := step.Have.Protected(), (&tenancy.Namespace{Metadata: step.Want}).Protected(); {
	case was && !is:
		i.Mark(Unprotects)
		i.AddDetail("is no longer protected")
	case is && !was:
		i.AddDetail("becomes protected")
	}
}

// judgeCopyProtection finds whether a copy that is rewritten could afterwards be lost more easily.
func (i *Impact) judgeCopyProtection(step copies.Step) {
	had, has := object.ListIn(step.Have.Annotations, v1alpha1.AnnotationCopyPolicy), object.ListIn(step.Want.Annotations, v1alpha1.AnnotationCopyPolicy)
	drops := func(policy string) bool { return slices.Contains(had, policy) && !slices.Contains(has, policy) }
	if drops(object.PolicyProtected) {
		i.Mark(Unprotects)
		i.AddDetail("is no longer protected")
	}
	if drops(object.PolicyRetain) {
		i.Mark(Unprotects)
		i.AddDetail("will be deleted with its source")
	}
}

// protectCopy marks a held copy, and leaves the rest of it as it is.
func (s *Simulation) protectCopy(view *snapshot.ClusterView, step copies.Step) {
	marked := *step.Have
	marked.Metadata = new(marked.Clone())
	copies.MarkProtected(*marked.Metadata)
	view.SetObject(step.Key, &marked)
	change := s.changeOf(view, step)
	change.AddDetail("becomes protected, and is otherwise held")
	s.record(change, decide.Update)
}

// heldRemoval returns the problem to report if a copy stays, although the change takes it from its namespace.
func (s *Simulation) heldRemoval(step copies.Step) condition.Condition {
	if step.Why == copies.SourceUnselected {
		return condition.Advise(v1alpha1.ReasonRemovalHeld, copies.WhyUnselected(s.World, step.Source).WithPrefix("the copy is held, not removed: "))
	} else if step.Why != copies.RemovalHeld {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonRemovalHeld, "%s is protected, so its copy is held, not removed, and gets no new value (%s)", s.Label(step.Source), step.Loss).
		WithRemedy("%s", copies.RemedyForRemovalHeld(s.World, step.Source))
}

// ProtectedThroughout returns the Tenants that were protected before the change, and still are.
func (s *Simulation) ProtectedThroughout() sets.Set[string] {
	return s.before.protected.Intersection(s.protectedTenants())
}
