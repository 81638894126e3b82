package deliver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// races is how often one job reads again after losing a race, before it backs off.
const races = 3

var errAltered = errors.New("was altered as it was written; exempt it from the mutating webhook or policy that does so")

func (d *Deliverer) work(ctx context.Context, j job) outcome {
	site := d.site.Load()
	switch {
	case site == nil:
		return outcome{}
	case j.slot.Kind == namespaces:
		return d.writeNamespace(ctx, site, j.slot.Namespace)
	case j.slot.Kind == observe.Accounts:
		return d.writeAccount(ctx, site, j.slot)
	default:
		w := slotWriter{Deliverer: d, at: site, copies: site.Copies(j.slot.Kind), slot: j.slot}
		return w.write(ctx, j.failure)
	}
}

// slotWriter brings one slot in line with the plan.
type slotWriter struct {
	*Deliverer
	at     *observe.Site
	copies *observe.Copies
	slot   plan.Ref
}

func (s slotWriter) write(ctx context.Context, last *failure) outcome {
	step, _ := s.decide(nil, false)
	if !step.Action.Writes() {
		return outcome{}
	}
	if held, ok := s.holdBack(ctx, step, last); ok {
		return held
	}
	// A foreign object is not watched, so whether it is still there takes a read.
	look := last != nil && last.problem.Reason == v1alpha1.ReasonCopyConflict
	var err error
	for range races {
		if look {
			var problem plan.Problem
			if step, problem, err = s.look(ctx, step); err != nil {
				break
			} else if !step.Action.Writes() {
				return s.ended(problem)
			}
		}
		err = s.apply(ctx, step)
		if look = lostRace(err, step.Action); !look {
			break
		}
	}
	switch {
	case err == nil:
		return outcome{}
	case errors.Is(err, errAltered):
		failed := s.ended(s.failed(err.Error()))
		failed.altered = true
		return failed
	default:
		return s.ended(s.failed(fmt.Sprintf("could not be written (%s): %s", step.Action, s.cause(step, err))))
	}
}

// holdBack returns the outcome of a write that is not worth sending.
func (s slotWriter) holdBack(ctx context.Context, step plan.Step, last *failure) (outcome, bool) {
	switch {
	case s.copies == nil:
		return s.ended(s.failed("is of a kind that cannot be read in this cluster; install its CRD, and grant the rights to it")), true
	// Replacing it again would take the copy away every time, to no end.
	case step.Action == plan.Replace && last != nil && last.altered && last.want == step.Want:
		return last.outcome, true
	case last == nil && s.fleet.repairs.contested(s.member, s.slot, step.Want):
		if s.learnFilled(ctx, step) {
			return outcome{}, true
		}
		failed := s.ended(s.failed("is changed back by something else whenever it is written; stop that, or rename the copy"))
		failed.altered = true
		return failed, true
	default:
		return outcome{}, false
	}
}

// decide plans the slot now: from the cache, or from what a read has just shown.
func (s slotWriter) decide(seen *plan.Object, looked bool) (step plan.Step, problem plan.Problem) {
	s.view.Read(func(w *plan.World) {
		cluster := s.at.Cluster
		target := w.Target(cluster, s.slot.Namespace)
		if w.Cluster(s.member) != cluster || !target.Open() {
			return
		}
		if !looked {
			seen = cluster.Have(s.slot)
		}
		step = w.Decide(target, s.slot.Local(), seen)
		problem = w.ProblemOf(step)
	})
	return step, problem
}

func (s slotWriter) look(ctx context.Context, before plan.Step) (plan.Step, plan.Problem, error) {
	var seen *plan.Object
	switch obj, err := s.copies.Get(ctx, s.slot.Namespace, s.slot.Name); {
	case apierrors.IsNotFound(err):
		s.copies.Deleted(s.slot, before.Have)
	case err != nil:
		return before, plan.Problem{}, err
	default:
		seen = s.copies.Wrote(obj, before.Have)
	}
	step, problem := s.decide(seen, true)
	return step, problem, nil
}

func lostRace(err error, action plan.Action) bool {
	return apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) || (apierrors.IsNotFound(err) && action != plan.Create)
}

// ended records what the next survey will find, so that it can tell this failure from new work.
func (s slotWriter) ended(problem plan.Problem) outcome {
	step, _ := s.decide(nil, false)
	return outcome{problem: problem, action: step.Action, want: step.Want}
}

func (s slotWriter) failed(message string) (problem plan.Problem) {
	s.view.Read(func(w *plan.World) {
		problem = plan.Problem{Reason: v1alpha1.ReasonCopyFailed, Message: w.Describe(s.slot.Local()) + " " + message}
	})
	return problem
}

// cause words a refusal. A webhook may quote what it was sent, so values are taken out first.
func (s slotWriter) cause(step plan.Step, err error) string {
	cause := kube.Cause(err)
	if step.Want != nil {
		cause = step.Want.Content.Redact(cause)
	}
	return text.Line(cause, 300)
}

func (s slotWriter) apply(ctx context.Context, step plan.Step) error {
	switch step.Action { //nolint:exhaustive // The others do not write.
	case plan.Delete:
		return s.delete(ctx, step.Have)
	case plan.Release:
		return s.release(ctx, step.Have)
	case plan.Update:
		obj := step.Build(s.copies.Kind)
		// Tracking who owns which field is a fifth of what an update costs the
		// server, and tells nothing where every field is ours.
		if !step.Have.OtherManagers {
			obj.SetManagedFields([]metav1.ManagedFieldsEntry{{}})
		}
		return s.store(ctx, step, "update", s.copies.Update, obj)
	case plan.Replace:
		// The copy goes only if the new one would be let in. A full quota has room again once it has gone.
		err := s.copies.TryCreate(ctx, step.Build(s.copies.Kind))
		if err != nil && !apierrors.IsAlreadyExists(err) && !strings.Contains(err.Error(), "exceeded quota") {
			return err
		}
		if err := s.delete(ctx, step.Have); err != nil {
			return err
		}
	}
	return s.store(ctx, step, "create", s.copies.Create, step.Build(s.copies.Kind))
}

func (s slotWriter) store(ctx context.Context, step plan.Step, verb string, send func(context.Context, kinds.Object) (kinds.Object, error), obj kinds.Object) error {
	stored, err := send(ctx, obj)
	metrics.CountWrite(s.member, verb, err)
	if err == nil && !step.Achieved(s.copies.Wrote(stored, step.Have)) {
		return errAltered
	}
	return err
}

func (s slotWriter) delete(ctx context.Context, have *plan.Object) error {
	err := s.copies.Delete(ctx, s.slot.Namespace, s.slot.Name, have.UID, have.Version)
	metrics.CountWrite(s.member, "delete", err)
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	s.copies.Deleted(s.slot, have)
	return nil
}

func (s slotWriter) release(ctx context.Context, have *plan.Object) error {
	stored, err := s.copies.Patch(ctx, s.slot.Namespace, s.slot.Name, kube.ReleasePatch(s.view.Rules(), have))
	metrics.CountWrite(s.member, "patch", err)
	if err == nil {
		s.copies.Wrote(stored, have)
	}
	return err
}
