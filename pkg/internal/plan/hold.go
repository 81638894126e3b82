package plan

import "github.com/allotment-dev/allotment/pkg/apis/v1alpha1"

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
