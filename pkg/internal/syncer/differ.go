package syncer

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/progress"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// platform is the group of the Tenants that an administrator has just made. They share one turn,
// so that onboarding hundreds delays a team no more than one busy neighbour would.
const platform = "/"

// differ turns the steps for one namespace into jobs, and into entries of progress.
type differ struct {
	*clusterSyncer
	progress.Recorder
	world  *plan.World
	target plan.Target
	cause  cause
}

// need queues a write, and returns how it stands.
func (d *differ) need(name object.Name, p priority, step plan.Step) (progress.State, condition.Condition) {
	j := job{key: name.In(d.target.Name), cause: d.cause}
	j.priority = min(j.priority, p)
	// What others have attached to a copy must be read and written back, and can be megabytes.
	partial := step.Have != nil && step.Have.Partial
	if chain := d.target.Chain; j.group == "" && len(chain) > 0 && chain[0].Status.Namespace == "" && !tenancy.SelfMade(chain[0].Name) {
		j.group = platform
	} else if j.group == "" || partial {
		j.group, j.ofTeam = d.teamOf(d.target.Name), true
	}
	if partial {
		j.bytes = maxTeamBytes / 2
	} else if j.ofTeam && step.Want != nil {
		j.bytes = step.Want.Size
	}
	problem := d.queue.need(j, step.Action, step.Want.Revision())
	return stateOf(problem), problem
}

func stateOf(problem condition.Condition) progress.State {
	switch problem.Reason {
	case "":
		return progress.Pending
	case v1alpha1.ReasonInProgress:
		return progress.Waiting
	case v1alpha1.ReasonCopyConflict:
		return progress.Conflicted
	default:
		return progress.Failed
	}
}

// blocked says why nothing can be written into the namespace, where that is a failure. In a member
// it also queues the namespace itself. In the hub that is the Tenant reconciler's job.
func (d *differ) blocked() (problem condition.Condition, queued bool) {
	if d.target.Cluster.Offline {
		return d.world.MemberProblem(d.id), false
	}
	if d.world.MemberNamespace(d.target).Action == plan.None {
		return problem, false
	}
	_, problem = d.need(object.Name{Kind: plan.Namespaces}, urgent, plan.Step{Action: plan.Update})
	return problem, true
}

func (d *differ) namespace() {
	var entries []progress.Entry
	if d.target.Type == plan.Tenanted {
		if problem, queued := d.blocked(); queued {
			entries = append(entries, progress.Entry{State: stateOf(problem), Problem: problem})
		} else if !d.target.Open() {
			entries = append(entries, progress.Entry{State: progress.Pending})
		}
	}
	d.Set(object.Key{Kind: plan.Namespaces, Namespace: d.target.Name}, entries)
}

func (d *differ) copy(step plan.Step) {
	entries := make([]progress.Entry, 0, 2)
	e := d.entryFor(step)
	if e.Wanted && e.State != progress.Current {
		e.Wave = uint8(plan.WaveOf(d.target, d.world.Sources[e.Source])) //nolint:gosec // There are at most 33.
	}
	if e.State != progress.Related || e.Source.Name != "" {
		entries = append(entries, e)
	}
	for _, loser := range step.Shadowed {
		entries = append(entries, progress.Entry{Source: loser, State: progress.Shadowed, Problem: plan.Shadowing(step)})
	}
	// What becomes of an object also depends on the source that it names.
	if step.Have != nil {
		if from := step.Have.Source(step.Key.Kind); from != step.Source && from.Name != "" {
			entries = append(entries, progress.Entry{Source: from, State: progress.Related})
		}
	}
	d.Set(step.Key, entries)
}

// entryFor sets in motion what a step needs, and says how it stands.
func (d *differ) entryFor(step plan.Step) progress.Entry {
	e := progress.Entry{Source: step.Source, Wanted: step.Want != nil || (step.Action == plan.Hold && step.Why != plan.BeingDeleted && !step.AwaitsPrune())}
	switch problem := d.world.ProblemOf(step); {
	case d.late.owes(d.target, step):
		e.State, e.Problem = d.need(step.Key.Local(), urgent, plan.Step{Action: plan.Update})
	// A write that is under way may come from an older plan, whatever the cache shows.
	case step.Action == plan.None && e.Wanted && d.queue.isRunning(step.Key):
		e.State = progress.Pending
	case d.world.UpToDate(step):
		e.State = progress.Current
	// A copy that is held for a problem may still be owed the mark of protection. The problem shows once that is written.
	case problem.IsSet() && !step.Action.Writes():
		e.State, e.Problem = stateOf(problem), problem
	case step.Why == plan.SourceVanishing:
		d.state.ConfirmGone(step.Source)
		e.State = progress.Related
	case step.Why == plan.Unconfirmed:
		d.state.Confirm(step.Source, d.target.Recipient())
		e.State = progress.Pending
	case step.Why == plan.QuotaPending, step.Why == plan.EpochUnrecorded, step.Why == plan.WaveClosed && step.Have == nil:
		e.State = progress.Pending
	case step.Why == plan.Unobserved:
		e.State = progress.Unknown
	case step.Action == plan.Hold && step.Why == plan.WaveClosed, step.Action == plan.None && step.Behind:
		e.State = progress.Waiting
	case step.AwaitsPrune():
		e.State = progress.RemovalHeld
	case step.Action == plan.Hold:
		e.State, e.Problem = progress.Held, d.target.Hold
	case step.Action == plan.None:
		e.State = progress.Related
		if src := d.world.LeftBehindBy(d.target, step.Key.Local(), step.Have); src != nil {
			e.Source, e.State = src.Key, progress.LeftBehind
		}
	case !d.target.Open():
		e.Problem, _ = d.blocked()
		if e.State = stateOf(e.Problem); d.target.Cluster.Offline && !e.Problem.IsSet() {
			e.State = progress.Unknown
		}
	case step.Action.Removes():
		e.State, e.Problem = d.need(step.Key.Local(), revoke, step)
	default:
		// A write that follows a removal of the same object is no removal itself.
		d.cause.priority = max(d.cause.priority, urgent)
		e.State, e.Problem = d.need(step.Key.Local(), bulk, step)
	}
	return e
}

func (d *differ) accounts() {
	for name := range d.target.Cluster.Accounts[d.target.Name] {
		d.account(name)
	}
}

func (d *differ) account(name string) {
	local := object.Name{Kind: pullSecrets, Name: name}
	var entries []progress.Entry
	if step, needed := d.pullStep(d.world, d.target, name); needed {
		// The team decides how many accounts there are, so they take its turns even if the garden is the cause.
		team := *d
		team.cause = cause{priority: urgent}
		standing, problem := team.need(local, urgent, plan.Step{Action: plan.Update})
		for _, src := range step.Sources {
			entries = append(entries, progress.Entry{Source: src, State: standing, Problem: problem})
		}
		if len(entries) == 0 {
			entries = append(entries, progress.Entry{State: standing, Problem: problem})
		}
	}
	d.Set(local.In(d.target.Name), entries)
}
