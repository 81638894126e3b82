package simulate

import (
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Warn adds a warning to the result.
func (s *Simulation) Warn(format string, args ...any) {
	s.result.Warnings = append(s.result.Warnings, fmt.Sprintf(format, args...))
}

// NoteProblem adds a problem to the result, unless it is empty or was there before the change.
func (s *Simulation) NoteProblem(id cluster.ID, namespace string, p condition.Condition) {
	s.noteProblem(Problem{Cluster: id, Namespace: namespace}, p)
}

// noteProblemOf is NoteProblem for a tenant, which may be a folder.
func (s *Simulation) noteProblemOf(id cluster.ID, t *tenancy.Tenant, p condition.Condition) {
	about := Problem{Cluster: id, Namespace: t.NamespaceName}
	if t.Spec.Folder {
		about.Folder = t.Name
	}
	s.noteProblem(about, p)
}

func (s *Simulation) noteProblem(problem Problem, p condition.Condition) {
	problem.Reason, problem.Message = p.Reason, p.Message
	if !p.IsSet() || s.before.problems.Has(problem) {
		return
	}
	if requesters := s.World.Tree.TenantsRequesting(problem.Namespace); len(requesters) > 0 {
		problem.tenant = requesters[0]
	}
	s.result.Problems = append(s.result.Problems, problem)
}

// NoteServerWarnings adds a server's warnings to the result, without repeating any. A namespace may get two dry runs:
// as the files have it, and as the controller would write it.
func (s *Simulation) NoteServerWarnings(id cluster.ID, object string, messages []string) {
	for _, message := range messages {
		if warning := (ServerWarning{id, object, message}); !slices.Contains(s.result.ServerWarnings, warning) {
			s.result.ServerWarnings = append(s.result.ServerWarnings, warning)
		}
	}
}

// NoteNotJudged adds something in the files whose effect the result does not show.
func (s *Simulation) NoteNotJudged(where, object, reason string) {
	s.result.NotJudged = append(s.result.NotJudged, NotJudged{where, object, reason})
}

func (s *Simulation) record(change PlannedWrite, action decide.Action) {
	change.Action, change.Impact = action.String(), change.withDefaultEffect(action)
	s.result.Changes = append(s.result.Changes, change)
}

// NoteApplied adds an object that the files themselves create, change or delete.
func (s *Simulation) NoteApplied(action decide.Action, object string, impact Impact) {
	s.result.Applied = append(s.result.Applied, Applied{action.String(), object, impact.withDefaultEffect(action)})
}

// NoteRefusedDryRun records why the server would not check a write.
func (s *Simulation) NoteRefusedDryRun(why string) { s.refusals = append(s.refusals, why) }
