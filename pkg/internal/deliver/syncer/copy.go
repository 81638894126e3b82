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

// races is how often one job reads again after losing a race, before it backs off.
const races = 3

var (
	errAltered   = errors.New("was altered as it was written; exempt it from the mutating webhook or policy that does so")
	errContested = errors.New("is changed back by something else whenever it is written; stop that")
)

// copyWriter brings one copy in line with the plan.
type copyWriter struct {
	cluster *state.Cluster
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
	} else if !step.Action.Writes() {
		return outcome{}
	}
	if held, ok := w.holdBack(ctx, step); ok {
		return held
	}
	// A foreign object is not watched, so whether it is still there takes a read. So does what the cache has left out.
	read := w.wasInConflict() || (step.Have != nil && step.Have.Partial && step.Action != decide.Delete)
	var err error
	for range races {
		if read {
			var problem condition.Condition
			if step, problem, err = w.readAndDecide(ctx, step); err != nil {
				break
			} else if !step.Action.Writes() {
				return w.ended(problem)
			}
		}
		err = w.apply(ctx, step, read)
		if read = outdatedBy(err, step.Action); !read {
			break
		}
	}
	if apierrors.IsConflict(err) && step.Action == decide.Update {
		step, err = w.patchBusy(ctx, step, err)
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
		failed := w.failed(fmt.Sprintf("could not be written (%s): %s", step.Action, text.Line(redact(step, kube.Cause(err)), 300)))
		failed.detail = text.Line(redact(step, err.Error()), 1000)
		return failed
	}
}

// wasInConflict says whether the last try found a foreign object in the way.
func (w copyWriter) wasInConflict() bool {
	return w.failure != nil && (w.failure.problem.Reason == v1alpha1.ReasonCopyConflict || w.failure.problem.Reason == v1alpha1.ReasonInProgress)
}

// outdatedBy says whether an error shows that the write was planned from an outdated cache.
func outdatedBy(err error, action decide.Action) bool {
	return kube.LostRace(err) || (apierrors.IsNotFound(err) && action != decide.Create)
}

// redact takes values out of a refusal, because a webhook may quote what it was sent.
func redact(step copies.Step, message string) string {
	if step.Want == nil {
		return message
	}
	return step.Want.Content.Redact(message)
}

// holdBack returns the outcome of a write that is not worth sending.
func (w copyWriter) holdBack(ctx context.Context, step copies.Step) (outcome, bool) {
	switch last := w.failure; {
	case w.copies == nil:
		return w.failed("is of a kind that cannot be read in this cluster; install its CRD, and grant the rights to it"), true
	// Replacing it again would take the copy away every time, to no end.
	case step.Action == decide.Replace && last != nil && last.altered && last.revision == step.Want.Revision():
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

// ended records what the next diff will find, so that it can tell this failure from new work.
func (w copyWriter) ended(problem condition.Condition) outcome {
	step := w.cluster.CopyStep(w.key)
	return outcome{problem: problem, action: step.Action, revision: step.Want.Revision()}
}

func (w copyWriter) failed(message string) outcome {
	name := w.cluster.Describe(w.key.Local())
	return w.ended(condition.New(v1alpha1.ReasonCopyFailed, "%s %s", name, message))
}

func (w copyWriter) altered(message string) outcome {
	failed := w.failed(message)
	failed.altered = true
	return failed
}
