package syncer

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/audit"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// maxRaces is how often one job tries a write that keeps meeting conflicts, before it backs off.
const maxRaces = 3

var (
	errAltered   = errors.New("was altered as it was written; exempt it from the mutating webhook or policy that does so")
	errContested = errors.New("is changed back by something else whenever it is written; stop that")
)

// copyWriter carries out the job for one copy.
type copyWriter struct {
	cluster *state.Connection
	// copies is nil if the cluster does not serve the kind.
	copies  *state.Copies
	fights  *fights
	late    *lateStamps
	audit   *audit.Log
	history *history.Keeper
	job
}

func (w copyWriter) write(ctx context.Context) outcome {
	step := w.cluster.CopyStep(w.key)
	if w.late.isLate(step) && w.copies != nil {
		return w.stampAgain(ctx, step)
	}
	if !step.Action.Writes() {
		return outcome{}
	}
	if held, ok := w.holdBack(ctx, step); ok {
		return held
	}
	// A foreign object is not watched, so only a read shows whether it is still there. An update also needs a read if
	// the cache has left out a part of the object.
	needsWholeObject := step.Have != nil && step.Have.Partial && step.Action != decide.Delete
	read := w.wasInConflict() || needsWholeObject
	var err error
	for range maxRaces {
		if read {
			var problem condition.Condition
			step, problem, err = w.readAndDecide(ctx, step)
			if err != nil {
				break
			}
			if !step.Action.Writes() {
				return w.outcomeWith(problem)
			}
		}
		err = w.apply(ctx, step, read)
		if !showsStaleCache(err, step.Action) {
			break
		}
		read = true
	}
	if apierrors.IsConflict(err) && step.Action == decide.Update {
		step, err = w.patchAfterLostRaces(ctx, step, err)
	}
	switch {
	case err == nil:
		return outcome{}
	case errors.Is(err, errAltered):
		return w.altered(err.Error())
	case errors.Is(err, state.ErrQuotaPending):
		waiting := w.failed("waits, since " + err.Error())
		waiting.problem.Reason = v1alpha1.ReasonProvisioning
		return waiting
	default:
		failed := w.failed(fmt.Sprintf("could not be written (%s): %s", step.Action, text.OneLine(redact(step, kube.Cause(err)), 300)))
		failed.detail = text.OneLine(redact(step, err.Error()), 1000)
		return failed
	}
}

// wasInConflict says whether the last try found a foreign object in the way.
func (w copyWriter) wasInConflict() bool {
	if w.failure == nil {
		return false
	}
	reason := w.failure.problem.Reason
	return reason == v1alpha1.ReasonCopyConflict || reason == v1alpha1.ReasonInProgress
}

// showsStaleCache says whether an error shows that the write was planned from an outdated cache.
func showsStaleCache(err error, action decide.Action) bool {
	return kube.LostRace(err) || (apierrors.IsNotFound(err) && action != decide.Create)
}

// redact takes values out of a refusal, because a webhook may quote what it was sent.
func redact(step copies.Step, message string) string {
	if step.Want == nil {
		return message
	}
	return step.Want.Content.Redact(message)
}

// holdBack returns true if a write is not worth sending, together with the outcome to report instead.
func (w copyWriter) holdBack(ctx context.Context, step copies.Step) (outcome, bool) {
	last := w.failure
	wasAlteredBefore := last != nil && last.altered && last.revision == step.Want.Revision()
	switch {
	case w.copies == nil:
		return w.failed("is of a kind that cannot be read in this cluster; install its CRD, and grant the rights to it"), true
	// The server would alter the copy again, so replacing it would only take it away for a moment at every try.
	case step.Action == decide.Replace && wasAlteredBefore:
		return *last, true
	case last == nil && contested(w.fights, w.key, step.Want.Revision()):
		if w.learnFilled(ctx, step) {
			return outcome{}, true
		}
		return w.altered(errContested.Error() + ", or rename the copy"), true
	default:
		return outcome{}, false
	}
}

func (w copyWriter) readAndDecide(ctx context.Context, before copies.Step) (copies.Step, condition.Condition, error) {
	var seen *world.Object
	switch obj, err := w.copies.API.Get(ctx, w.key.Namespace, w.key.Name); {
	case apierrors.IsNotFound(err):
		w.copies.Forget(w.key, before.Have)
	case err != nil:
		return before, condition.Condition{}, err
	default:
		seen = w.copies.Put(obj, before.Have)
	}
	step, problem := w.cluster.CopyStepAfterRead(w.key, seen)
	return step, problem, nil
}

// outcomeWith returns an outcome that also has the step which the next diff will find. The queue needs that to tell
// this failure from new work.
func (w copyWriter) outcomeWith(problem condition.Condition) outcome {
	step := w.cluster.CopyStep(w.key)
	return outcome{problem: problem, action: step.Action, revision: step.Want.Revision()}
}

func (w copyWriter) failed(message string) outcome {
	name := w.cluster.Describe(w.key.Local())
	return w.outcomeWith(condition.New(v1alpha1.ReasonCopyFailed, "%s %s", name, message))
}

func (w copyWriter) altered(message string) outcome {
	failed := w.failed(message)
	failed.altered = true
	return failed
}
