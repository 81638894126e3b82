package plancmd

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func (s *Simulation) protectedTenants() sets.Set[string] {
	names := sets.Set[string]{}
	for name, t := range s.Snapshot.World.Tree.Tenants {
		if s.Snapshot.World.Tree.Protected(t) {
			names.Insert(name)
		}
	}
	return names
}

// refusal words why the guard would not let a prune delete an object, or returns "". guarded are the Tenants that
// are protected both before and after the change. For any other we assume the worst: protection that the same
// change asks for may come too late, and a refused prune is tried again after protection has been lifted.
func (s *Simulation) refusal(c candidate, guarded sets.Set[string]) string {
	const refused = "it is protected, so the guard refuses to delete it; without the guard, "
	switch name := c.GetName(); {
	case c.resource == tenants && guarded.Has(name) && s.prunedNamespaces.Has(s.Snapshot.World.Tree.Tenants[name].Home):
		return refused + "it is deleted"
	case c.resource == tenants && guarded.Has(name):
		return refused + "namespace " + s.Snapshot.World.Tree.Tenants[name].Home + " survives too"
	case c.resource == namespaces && s.Hub.Namespaces[name].Protected():
		if owner := s.Owner(s.Hub, name); owner == nil || guarded.Has(owner.Name) {
			return refused + "it is deleted with all that is in it"
		}
	}
	return ""
}

// unprotected returns a Tenant as it is once the controller has lifted its protection, and has made it the owner
// of what its policy says.
func (s *Simulation) unprotected(t *tenancy.Tenant) *tenancy.Tenant {
	lifted := t.DeepCopy()
	lifted.Spec.Protected, lifted.Status.Protected = new(false), false
	s.Snapshot.World.Tree.SetTenant(lifted)
	t = s.Snapshot.World.Tree.Tenants[t.Name]
	if step := provision.Namespace(s.Snapshot.World, s.Hub, t); step.AddsOwner {
		s.SetNamespace(s.Hub, t.Home, &tenancy.Namespace{Metadata: step.Want, UID: step.Have.UID, Owners: step.Owners})
	}
	for _, sub := range s.subtenants {
		if sub.Namespace != t.Home {
			continue
		}
		if step := provision.Subtenant(s.Snapshot.World, sub.Namespace, sub.Name, sub); step.AddsOwner {
			s.Snapshot.World.Tree.SetTenant(step.Want)
		}
	}
	return t
}

func (i *Impact) judgeNamespaceProtection(step provision.NamespaceStep) {
	switch was, is := step.Have.Protected(), (&tenancy.Namespace{Metadata: step.Want}).Protected(); {
	case was && !is:
		i.mark(Unprotects)
		i.say("is no longer protected")
	case is && !was:
		i.say("becomes protected")
	}
}

// judgeCopyProtection finds whether a copy that is rewritten could afterwards be lost more easily.
func (i *Impact) judgeCopyProtection(step copies.Step) {
	had, has := object.ListIn(step.Have.Annotations, v1alpha1.AnnotationCopyPolicy), object.ListIn(step.Want.Annotations, v1alpha1.AnnotationCopyPolicy)
	drops := func(policy string) bool { return slices.Contains(had, policy) && !slices.Contains(has, policy) }
	if drops(object.PolicyProtected) {
		i.mark(Unprotects)
		i.say("is no longer protected")
	}
	if drops(object.PolicyRetain) {
		i.mark(Unprotects)
		i.say("will be deleted with its source")
	}
}

// protectCopy marks a held copy, and leaves the rest of it as it is.
func (s *Simulation) protectCopy(cluster *snapshot.Cluster, step copies.Step) {
	marked := *step.Have
	marked.Metadata = new(marked.Clone())
	copies.MarkProtected(*marked.Metadata)
	cluster.SetObject(step.Key, &marked)
	change := s.changeOf(cluster, step)
	change.say("becomes protected, and is otherwise held")
	s.record(change, decide.Update)
}

// heldRemoval words that a protected copy stays, although the change takes it from its namespace.
func (s *Simulation) heldRemoval(step copies.Step) condition.Condition {
	if step.Why == copies.SourceUnselected {
		return condition.Advise(v1alpha1.ReasonRemovalHeld, copies.WhyUnselected(s.Snapshot.World, step.Source).WithPrefix("the copy is held, not removed: "))
	} else if step.Why != copies.RemovalHeld {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonRemovalHeld, "%s is protected, so its copy is held, not removed, and gets no new value (%s)", s.Label(step.Source), step.Loss).
		WithRemedy("%s", copies.WaysOutOfRemovalHeld(s.Snapshot.World, step.Source))
}
