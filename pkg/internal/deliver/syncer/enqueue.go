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

// platform is the group of the Tenants that an administrator has just made. They share one turn,
// so that onboarding hundreds delays a team no more than one busy neighbour would.
const platform = "/"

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

// need queues a write, and returns its state and the problem of its last try.
func (e enqueuer) need(name object.Name, p priority, step copies.Step) (tally.State, condition.Condition) {
	j := job{key: name.In(e.plan.Name), cause: e.cause}
	j.priority = min(j.priority, p)
	// What others have attached to a copy must be read and written back, and can be megabytes.
	partial := step.Have != nil && step.Have.Partial
	if j.group == "" && e.plan.NewTenant {
		j.group = platform
	} else if j.group == "" || partial {
		j.group, j.ofTeam = e.teamOf(e.plan.Name), true
	}
	if partial {
		j.bytes = maxTeamBytes / 2
	} else if j.ofTeam && step.Want != nil {
		j.bytes = step.Want.Size
	}
	problem := e.queue.need(j, step.Action, step.Want.Revision())
	return stateOf(problem), problem
}

func stateOf(problem condition.Condition) tally.State {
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

// blocked says why nothing can be written into the namespace, where that is a failure. In a member
// it also queues the namespace itself. In the hub that is the Tenant reconciler's job.
func (e enqueuer) blocked() (problem condition.Condition, queued bool) {
	if !e.plan.NeedsWrite {
		return e.plan.MemberProblem, false
	}
	_, problem = e.need(object.Name{Kind: kinds.Namespaces}, urgent, copies.Step{Action: decide.Update})
	return problem, true
}

func (e enqueuer) namespace() progress.Object {
	o := progress.Object{Key: object.Key{Kind: kinds.Namespaces, Namespace: e.plan.Name}}
	if e.plan.Type != audience.Tenanted {
		return o
	}
	if problem, queued := e.blocked(); queued {
		o.Entries = []tally.Entry{{State: stateOf(problem), Problem: problem}}
	} else if !e.plan.Open {
		o.Entries = []tally.Entry{{State: tally.Pending}}
	}
	return o
}

func (e enqueuer) copy(plan *state.CopyPlan) progress.Object {
	o, entry := progress.Object{Key: plan.Key}, e.entryFor(plan)
	if entry.Wanted && entry.State != tally.Current {
		entry.Wave = uint8(plan.Wave) //nolint:gosec // There are at most 33.
	}
	if entry.State != tally.Related || entry.Source.Name != "" {
		o.Entries = append(o.Entries, entry)
	}
	for _, loser := range plan.Shadowed {
		o.Entries = append(o.Entries, tally.Entry{Source: loser, State: tally.Shadowed, Problem: copies.Shadowing(plan.Step)})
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
	case e.late.owes(e.plan, step):
		entry.State, entry.Problem = e.need(step.Key.Local(), urgent, copies.Step{Action: decide.Update})
	// A write that is under way may come from an older plan, whatever the cache shows.
	case step.Action == decide.None && entry.Wanted && e.queue.isRunning(step.Key):
		entry.State = tally.Pending
	case plan.UpToDate:
		entry.State = tally.Current
	// A copy that is held for a problem may still be owed the mark of protection. The problem shows once that is written.
	case plan.Problem.IsSet() && !step.Action.Writes():
		entry.State, entry.Problem = stateOf(plan.Problem), plan.Problem
	case step.Why == copies.SourceVanishing:
		entry.State = tally.Related
	case step.Why == copies.Unconfirmed, step.Why == copies.QuotaPending, step.Why == copies.EpochUnrecorded, step.Why == copies.WaveClosed && step.Have == nil:
		entry.State = tally.Pending
	case step.Why == copies.Unobserved:
		entry.State = tally.Unknown
	case step.Action == decide.Hold && step.Why == copies.WaveClosed, step.Action == decide.None && step.Behind:
		entry.State = tally.Waiting
	case step.AwaitsPrune():
		entry.State = tally.RemovalHeld
	case step.Action == decide.Hold:
		entry.State, entry.Problem = tally.Held, e.plan.Hold
	case step.Action == decide.None && plan.LeftBehindBy != nil:
		entry.Source, entry.State = plan.LeftBehindBy.Key, tally.LeftBehind
	case step.Action == decide.None:
		entry.State = tally.Related
	case e.plan.Offline && !e.plan.MemberProblem.IsSet():
		entry.State = tally.Unknown
	case !e.plan.Open:
		entry.Problem, _ = e.blocked()
		entry.State = stateOf(entry.Problem)
	case step.Action.Removes():
		entry.State, entry.Problem = e.need(step.Key.Local(), revoke, step)
	default:
		// A write that follows a removal of the same object is no removal itself.
		e.cause.priority = max(e.cause.priority, urgent)
		entry.State, entry.Problem = e.need(step.Key.Local(), bulk, step)
	}
	return entry
}

func (e enqueuer) account(plan state.AccountPlan) progress.Object {
	name := object.Name{Kind: pullSecrets, Name: plan.Name}
	o := progress.Object{Key: name.In(e.plan.Name)}
	step, needed := e.pullStep(e.plan.Name, plan)
	if !needed {
		return o
	}
	// The team decides how many accounts there are, so they take its turns even if the garden is the cause.
	e.cause = cause{priority: urgent}
	writeState, problem := e.need(name, urgent, copies.Step{Action: decide.Update})
	for _, src := range step.Sources {
		o.Entries = append(o.Entries, tally.Entry{Source: src, State: writeState, Problem: problem})
	}
	if len(o.Entries) == 0 {
		o.Entries = []tally.Entry{{State: writeState, Problem: problem}}
	}
	return o
}
