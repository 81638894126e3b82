package plan

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// SourceHold says why all of a source's copies are held, if they are.
func (w *World) SourceHold(source *Source) Problem {
	what := w.Describe(source.Local())
	if cause := w.Invalid(source); cause != "" {
		return Problem{v1alpha1.ReasonInvalidSource, what + " is held: " + cause}
	}
	if source.Paused {
		return Problem{v1alpha1.ReasonPaused, what + " is paused; remove its annotation " + v1alpha1.AnnotationPaused}
	}
	if w.GardenPaused() {
		return w.GardenPause()
	}
	return Problem{}
}

// standing returns a tenant's chain, and what holds the tenant, if anything does.
func (w *World) standing(t *Tenant) (Chain, Problem) {
	chain, problem := w.Chain(t)
	switch {
	case problem.Exists():
	case paused(t.Annotations):
		problem = Problem{v1alpha1.ReasonPaused, "the Tenant is paused; remove its annotation " + v1alpha1.AnnotationPaused}
	case w.GardenPaused():
		problem = w.GardenPause()
	}
	return chain, problem
}

// GardenPause words the hold that GardenPaused stands for.
func (w *World) GardenPause() Problem {
	return Problem{v1alpha1.ReasonPaused, fmt.Sprintf("Namespace %q, the garden, is paused; remove its annotation %s", w.Garden, v1alpha1.AnnotationPaused)}
}

// GardenProblem says why the garden's sources cannot be known, if they cannot.
func (w *World) GardenProblem() Problem {
	if w.Hub.Namespaces[w.Garden].active() {
		return Problem{}
	}
	return Problem{v1alpha1.ReasonGardenNotFound, fmt.Sprintf(
		"Namespace %q, the garden, is missing or being deleted, so its copies are held; create it, or correct --garden-namespace", w.Garden)}
}

// Invalid says why a source is held with InvalidSource, if it is.
func (w *World) Invalid(s *Source) string {
	if member := w.kubeconfigOf(s.Ref); member != "" {
		return "it is the kubeconfig of MemberCluster \"" + member + "\", and is never copied; remove the label " + w.RoleLabel
	}
	return s.Invalid
}

// kubeconfigOf returns the first member whose kubeconfig this is.
func (w *World) kubeconfigOf(ref Ref) (member string) {
	if ref.Kind != kinds.Secrets || ref.Namespace != w.Garden {
		return ""
	}
	for name, m := range w.Members {
		if m.Spec.KubeconfigSecretRef.Name == ref.Name && (member == "" || name < member) {
			member = name
		}
	}
	return member
}

// GardenPaused says whether everything is held.
func (w *World) GardenPaused() bool {
	garden := w.Hub.Namespaces[w.Garden]
	return garden != nil && paused(garden.Annotations)
}
