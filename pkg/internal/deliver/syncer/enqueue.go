package syncer

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// newTenantsGroup is the queue's group for all Tenants that an administrator has just made. They share one turn, so
// that onboarding hundreds of them delays a team no more than one other busy team would.
const newTenantsGroup = "/"

// enqueuer turns the plan for one namespace into jobs, and into entries of progress.
type enqueuer struct {
	*clusterSyncer
	plan  *state.NamespacePlan
	cause cause
}

// enqueue queues the writes that a plan needs, and returns the progress of each of its objects.
func (c *clusterSyncer) enqueue(plan state.NamespacePlan, why cause) []progress.Object {
	e := enqueuer{c, &plan, why}
	return e.appendObjects(make([]progress.Object, 0, len(plan.Copies)+len(plan.Accounts)))
}

// enqueueWithNamespace is enqueue for the plan of a whole namespace.
func (c *clusterSyncer) enqueueWithNamespace(plan state.NamespacePlan, why cause) []progress.Object {
	e := enqueuer{c, &plan, why}
	objects := make([]progress.Object, 0, 1+len(plan.Copies)+len(plan.Accounts))
	return e.appendObjects(append(objects, e.namespace()))
}

func (e enqueuer) appendObjects(objects []progress.Object) []progress.Object {
	for i := range e.plan.Copies {
		objects = append(objects, e.copy(&e.plan.Copies[i]))
	}
	for _, account := range e.plan.Accounts {
		objects = append(objects, e.account(account))
	}
	return objects
}

// requestWrite queues a write. It returns the state in which the object counts, and the problem of its last try.
func (e enqueuer) requestWrite(name object.Name, p priority, step copies.Step) (tally.CopyState, condition.Condition) {
	j := job{key: name.In(e.plan.Name), cause: e.cause}
	j.priority = min(j.priority, p)
	// Others may have attached megabytes to a copy, which the cache leaves out. A write must read that and send it
	// back.
	partial := step.Have != nil && step.Have.Partial
	if j.group == "" && e.plan.NewTenant {
		j.group = newTenantsGroup
	} else if j.group == "" || partial {
		j.group, j.ofTeam = e.teamOf(e.plan.Name), true
	}
	if partial {
		j.bytes = maxTeamBytes / 2
	} else if j.ofTeam && step.Want != nil {
		j.bytes = step.Want.Size
	}
	problem := e.queue.request(j, step.Action, step.Want.Revision())
	return stateOf(problem), problem
}

func stateOf(problem condition.Condition) tally.CopyState {
	switch problem.Reason {
	case "":
		return tally.Pending
	case v1alpha1.ReasonInProgress:
		return tally.Waiting
	case v1alpha1.ReasonCopyConflict:
		return tally.Conflicted
	default:
		return tally.Failed
	}
}

// namespaceProblem says why nothing can be written into the namespace, if the reason is a failure. In a member, it also
// queues the write of the namespace itself. In the hub, the Tenant's reconciler writes the namespace.
func (e enqueuer) namespaceProblem() (problem condition.Condition, queued bool) {
	if !e.plan.NeedsWrite {
		return e.plan.MemberProblem, false
	}
	_, problem = e.requestWrite(object.Name{Kind: kinds.Namespaces}, urgent, copies.Step{Action: decide.Update})
	return problem, true
}

func (e enqueuer) namespace() progress.Object {
	o := progress.Object{Key: object.Key{Kind: kinds.Namespaces, Namespace: e.plan.Name}}
	if e.plan.Type != audience.Tenanted {
		return o
	}
	if problem, queued := e.namespaceProblem(); queued {
		o.Entries = []tally.Entry{{State: stateOf(problem), Problem: problem}}
	} else if !e.plan.Open {
		o.Entries = []tally.Entry{{State: tally.Pending}}
	}
	return o
}

func (e enqueuer) copy(plan *state.CopyPlan) progress.Object {
	o := progress.Object{Key: plan.Key}
	entry := e.entryFor(plan)
	if entry.Wanted && entry.State != tally.Current {
		entry.Wave = uint8(plan.Wave) //nolint:gosec // There are at most 33.
	}
	if entry.State != tally.Related || entry.Source.Name != "" {
		o.Entries = append(o.Entries, entry)
	}
	for _, loser := range plan.Shadowed {
		o.Entries = append(o.Entries, tally.Entry{Source: loser, State: tally.Shadowed, Problem: copies.ShadowedProblem(plan.Step)})
	}
	// What becomes of an object also depends on the source that it names.
	if plan.Have != nil {
		if from := plan.Have.Source(plan.Key.Kind); from != plan.Source && from.Name != "" {
			o.Entries = append(o.Entries, tally.Entry{Source: from, State: tally.Related})
		}
	}
	return o
}

// entryFor queues the write that a copy needs, if it needs one, and says how the copy counts.
func (e enqueuer) entryFor(plan *state.CopyPlan) tally.Entry {
	step := plan.Step
	entry := tally.Entry{Source: step.Source, Wanted: step.IsWanted()}
	switch {
	case e.late.needsStampNow(e.plan, step):
		entry.State, entry.Problem = e.requestWrite(step.Key.Local(), urgent, copies.Step{Action: decide.Update})
	// A write that is under way may come from an older plan, whatever the cache shows.
	case step.Action == decide.None && entry.Wanted && e.queue.isRunning(step.Key):
		entry.State = tally.Pending
	case plan.UpToDate:
		entry.State = tally.Current
	// A copy that is held because of a problem may still need to be marked as protected. The problem shows after that
	// write.
	case plan.Problem.IsSet() && !step.Action.Writes():
		entry.State, entry.Problem = stateOf(plan.Problem), plan.Problem
	case step.Why == copies.SourceVanishing:
		entry.State = tally.Related
	case isWrittenOnceUnblocked(step):
		entry.State = tally.Pending
	case step.Why == copies.Unobserved:
		entry.State = tally.Unknown
	case waitsForItsWave(step):
		entry.State = tally.Waiting
	case step.AwaitsPrune():
		entry.State = tally.RemovalHeld
	case step.Action == decide.Hold:
		entry.State = tally.Held
		entry.Problem = e.plan.Hold
	case step.Action == decide.None && plan.LeftBehindBy != nil:
		entry.State = tally.LeftBehind
		entry.Source = plan.LeftBehindBy.Key
	case step.Action == decide.None:
		entry.State = tally.Related
	case e.plan.Offline && !e.plan.MemberProblem.IsSet():
		entry.State = tally.Unknown
	case !e.plan.Open:
		entry.Problem, _ = e.namespaceProblem()
		entry.State = stateOf(entry.Problem)
	case step.Action.Removes():
		entry.State, entry.Problem = e.requestWrite(step.Key.Local(), revoke, step)
	default:
		// The cause may come from the job that has just removed this object. The write that follows must not inherit
		// the priority of a revocation.
		e.cause.priority = max(e.cause.priority, urgent)
		entry.State, entry.Problem = e.requestWrite(step.Key.Local(), bulk, step)
	}
	return entry
}

// isWrittenOnceUnblocked says whether a step is held only until the controller has checked or stored something.
func isWrittenOnceUnblocked(step copies.Step) bool {
	switch step.Why {
	case copies.Unconfirmed, copies.QuotaPending, copies.EpochUnrecorded:
		return true
	case copies.WaveClosed:
		// Without a copy, the namespace has no old value to wait with.
		return step.Have == nil
	default:
		return false
	}
}

// waitsForItsWave says whether a copy keeps an earlier value until its wave opens.
func waitsForItsWave(step copies.Step) bool {
	if step.Action == decide.Hold {
		return step.Why == copies.WaveClosed
	}
	return step.Action == decide.None && step.Behind
}

func (e enqueuer) account(plan state.AccountPlan) progress.Object {
	name := object.Name{Kind: pullSecrets, Name: plan.Name}
	o := progress.Object{Key: name.In(e.plan.Name)}
	step, needed := e.pullStep(e.plan.Name, plan)
	if !needed {
		return o
	}
	// A team decides how many ServiceAccounts it has, so their writes use the team's turns even if a source in the
	// garden is the cause.
	e.cause = cause{priority: urgent}
	writeState, problem := e.requestWrite(name, urgent, copies.Step{Action: decide.Update})
	for _, src := range step.Sources {
		o.Entries = append(o.Entries, tally.Entry{Source: src, State: writeState, Problem: problem})
	}
	if len(o.Entries) == 0 {
		o.Entries = []tally.Entry{{State: writeState, Problem: problem}}
	}
	return o
}
