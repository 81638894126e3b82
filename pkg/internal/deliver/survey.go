package deliver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Report is how one namespace stands.
type Report struct {
	// Pending counts what is still to be written and has not failed.
	Pending int
	// Problems are sorted.
	Problems []plan.Problem
}

type report struct {
	Report
	entries []entry
}

// surveyDirty surveys every namespace that is due. read lets the world change between
// namespaces, so that a pass over thousands does not stop the watches.
func (d *Deliverer) surveyDirty(read func(func(*plan.World))) {
	d.lock.Lock()
	dirty, all := d.dirty, d.allDirty
	d.dirty, d.allDirty = map[string]lane{}, false
	d.lock.Unlock()

	for namespace, l := range dirty {
		read(func(w *plan.World) { d.survey(w, namespace, l) })
	}
	if !all {
		return
	}
	var rest []string
	read(func(w *plan.World) {
		if cluster := w.Cluster(d.member); cluster != nil {
			rest = w.Targets(cluster).Insert(slices.Collect(maps.Keys(d.reports))...).UnsortedList()
		}
	})
	for _, namespace := range rest {
		read(func(w *plan.World) { d.survey(w, namespace, bulk) })
	}
}

// report returns how a namespace stands now.
func (d *Deliverer) report(namespace string) Report {
	d.surveying.Lock()
	defer d.surveying.Unlock()
	d.view.Read(func(w *plan.World) { d.survey(w, namespace, urgent) })
	if r := d.reports[namespace]; r != nil {
		return r.Report
	}
	return Report{}
}

// survey plans a namespace, queues its writes and counts its slots.
func (d *Deliverer) survey(w *plan.World, namespace string, l lane) {
	cluster := w.Cluster(d.member)
	if cluster == nil {
		return
	}
	d.lock.Lock()
	d.written.Delete(namespace)
	d.lock.Unlock()

	old := cmp.Or(d.reports[namespace], &report{})
	s := surveyor{Deliverer: d, world: w, target: w.Target(cluster, namespace), lane: l, running: d.queue.runningIn(namespace)}
	s.entries = make([]entry, 0, len(old.entries))
	s.namespace()
	for step := range w.Steps(s.target) {
		s.slot(step)
	}
	for _, step := range w.PullSteps(s.target) {
		s.account(step)
	}
	slices.SortFunc(s.Problems, func(a, b plan.Problem) int { return cmp.Compare(a.Message, b.Message) })

	d.uncount(old.entries)
	if d.reports[namespace] = &s.report; len(s.entries)+len(s.Problems)+s.Pending == 0 {
		delete(d.reports, namespace)
	}
	if len(old.entries)+len(s.entries) > 0 {
		d.fleet.Counted.Send()
	}
	newProblems := !slices.Equal(old.Problems, s.Problems)
	if len(s.target.Chain) > 0 && (newProblems || (old.Pending > 0 && s.Pending == 0)) {
		d.fleet.reported(s.target.Chain[0], newProblems)
	}
}

type surveyor struct {
	*Deliverer
	report
	world  *plan.World
	target plan.Target
	lane   lane
	// running slots may be about to get an older plan's write, whatever the cache shows.
	running []plan.Ref
	// blocked is why the namespace is not open, where that is a failure.
	blocked plan.Problem
	// connecting says that nothing is known of a member yet, not even that it is down.
	connecting bool
}

func (s *surveyor) namespace() {
	if s.target.Role != plan.Tenanted {
		return
	}
	if !s.target.Open() {
		s.Pending++
	}
	if s.target.Cluster.Offline {
		s.blocked = s.world.MemberProblem(s.member)
		s.connecting = !s.blocked.Exists()
	} else if step := s.world.MemberNamespace(s.target); step.Action != plan.None {
		s.blocked = s.queue.need(plan.Ref{Kind: namespaces, Namespace: s.target.Name}, urgent, plan.Update, nil)
		s.note(s.blocked)
	}
}

// note counts a write that is outstanding, and returns its state.
func (s *surveyor) note(problem plan.Problem) state {
	switch problem.Reason {
	case "":
		s.Pending++
		return pending
	case v1alpha1.ReasonCopyConflict:
		s.Problems = append(s.Problems, problem)
		return conflicted
	default:
		s.Problems = append(s.Problems, problem)
		return failed
	}
}

func (s *surveyor) slot(step plan.Step) {
	for _, loser := range step.Shadowed {
		s.count(loser, shadowed, false, plan.Problem{Reason: v1alpha1.ReasonShadowed, Message: fmt.Sprintf(
			"the name %q is taken by the source %s; set %s on one of them", step.Slot.Name, step.Source.Path(), v1alpha1.AnnotationRename)})
	}
	wanted := step.Want != nil || (step.Action == plan.Hold && step.Why != plan.BeingDeleted)
	switch problem := s.world.ProblemOf(step); {
	case step.Action == plan.None && wanted && slices.Contains(s.running, step.Slot):
		s.count(step.Source, s.note(problem), true, problem)
	case s.world.UpToDate(step):
		s.count(step.Source, current, true, problem)
	case problem.Exists():
		s.count(step.Source, s.note(problem), wanted, problem)
	case step.Why == plan.SourceVanishing:
		s.view.ConfirmGone(step.Source)
	case step.Action == plan.Hold:
		s.count(step.Source, held, wanted, s.target.Hold)
	case step.Action == plan.None:
	case s.connecting:
		s.count(step.Source, unknown, wanted, problem)
	case !s.target.Open() && s.blocked.Exists():
		s.count(step.Source, failed, wanted, s.blocked)
	case !s.target.Open():
		s.count(step.Source, pending, wanted, problem)
	default:
		l := s.lane
		if step.Action.Removes() {
			l = min(l, revoking)
		}
		problem = s.queue.need(step.Slot, l, step.Action, step.Want)
		s.count(step.Source, s.note(problem), wanted, problem)
	}
}

func (s *surveyor) account(step plan.PullStep) {
	problem := s.queue.need(plan.Ref{Kind: observe.Accounts, Namespace: s.target.Name, Name: step.Name}, min(s.lane, revoking), plan.Update, nil)
	state := s.note(problem)
	for _, source := range step.Sources {
		s.count(source, state, false, problem)
	}
}

func (s *surveyor) count(source plan.Ref, st state, wanted bool, problem plan.Problem) {
	if source.Name != "" {
		s.entries = append(s.entries, s.Deliverer.count(source, st, wanted, problem))
	}
}
