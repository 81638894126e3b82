package world

import (
	"cmp"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// SourceHold says why all of a source's copies are held, if they are.
func (w *World) SourceHold(src *source.Source) condition.Condition {
	what := w.Describe(src.Local())
	if fault := w.fault(src); fault.IsSet() {
		return condition.Advise(v1alpha1.ReasonInvalidSource, fault.WithPrefix("%s is held: ", what))
	}
	if src.Paused {
		return paused(what)
	}
	if w.GardenPaused() {
		return w.GardenPause()
	}
	return condition.Condition{}
}

// ChainAndHold returns a tenant's chain, and what holds the tenant, if anything does.
func (w *World) ChainAndHold(t *tenancy.Tenant) (tenancy.Chain, condition.Condition) {
	chain, problem := w.Tree.Chain(t)
	if !problem.IsSet() {
		problem = chain.PauseFromAbove()
	}
	switch {
	case problem.IsSet():
	case tenancy.Paused(t.Annotations):
		problem = paused("the Tenant")
	case w.GardenPaused():
		problem = w.GardenPause()
	}
	return chain, problem
}

// GardenPause returns the condition of everything that is held because the garden is paused.
func (w *World) GardenPause() condition.Condition {
	return paused(fmt.Sprintf("Namespace %q, the garden,", w.Rules.Garden))
}

func paused(what string) condition.Condition {
	return condition.New(v1alpha1.ReasonPaused, "%s is paused", what).WithRemedy("remove its annotation %s", v1alpha1.AnnotationPaused)
}

// GardenProblem says why the garden's sources cannot be known, if they cannot.
func (w *World) GardenProblem() condition.Condition {
	if w.Hub.Namespaces[w.Rules.Garden].Active() {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonGardenNotFound,
		"Namespace %q, the garden, is missing or being deleted, so its copies are held", w.Rules.Garden).
		WithRemedy("create it, or correct --garden-namespace")
}

// Invalid says why a source is held with InvalidSource, if it is.
func (w *World) Invalid(s *source.Source) string { return w.fault(s).Error() }

func (w *World) fault(s *source.Source) text.Advice {
	if member := w.KubeconfigOf(s.Key); member != "" {
		return text.Cause("it is the kubeconfig of MemberCluster %q, and is never copied", member).WithRemedy("remove the label %s", w.Rules.RoleLabel)
	}
	return cmp.Or(s.Fault, text.Advice{Cause: s.Invalid})
}

// GardenPaused says whether the garden has the annotation paused, which holds everything.
func (w *World) GardenPaused() bool {
	garden := w.Hub.Namespaces[w.Rules.Garden]
	return garden != nil && tenancy.Paused(garden.Annotations)
}
