package tenant

import (
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// facts are all that a Tenant's status is computed from, beside its copies.
type facts struct {
	tenant    *v1alpha1.Tenant
	namespace plan.NamespaceStep
	// refusal is the server's, of the namespace.
	refusal plan.Problem
	garden  plan.Problem
	owns    bool
	// members are those that the tenant selects and that can take it; away is what is wrong with the others.
	members []string
	away    []plan.Problem
}

func (r *reconciler) observe(name string) (f facts) {
	r.View.Read(func(w *plan.World) {
		t := w.Tenants[name]
		if t == nil {
			return
		}
		f = facts{tenant: t.Tenant, namespace: w.NamespaceFor(w.Hub, t), garden: w.GardenProblem(), owns: w.OwnsAnything(t)}
		chain, _ := w.Chain(t)
		selected, problem := w.MembersOf(chain)
		if t.DeletionTimestamp != nil {
			selected = plan.ListIn(t.Annotations, v1alpha1.AnnotationMembers)
		} else if problem.Exists() {
			f.away = append(f.away, problem)
		}
		for _, member := range selected {
			if problem := w.MemberProblem(member); problem.Exists() {
				f.away = append(f.away, problem)
			} else if cluster := w.Cluster(member); cluster == nil {
				continue
			} else if problem := w.Claim(cluster, t); problem.Exists() {
				f.away = append(f.away, inMember(member, problem))
			} else {
				f.members = append(f.members, member)
			}
		}
	})
	return f
}

func inMember(member string, p plan.Problem) plan.Problem {
	if member != "" {
		p.Message = fmt.Sprintf("in member %q, %s", member, p.Message)
	}
	return p
}

// standing returns the most pressing problem, and how many writes are outstanding.
func (r *reconciler) standing(f facts) (problem plan.Problem, pending int) {
	if f.tenant.DeletionTimestamp != nil {
		return summarise(slices.DeleteFunc(f.away, func(p plan.Problem) bool { return p.Reason != v1alpha1.ReasonMemberNotReady })), 1
	}
	for _, p := range []plan.Problem{f.refusal, f.namespace.Problem} {
		if p.Exists() {
			return p, 0
		}
	}
	if f.namespace.Action != plan.None {
		return plan.Problem{}, 1
	}
	if f.garden.Exists() {
		return f.garden, 0
	}
	problems := f.away
	for _, member := range append([]string{""}, f.members...) {
		report := r.Fleet.Report(member, f.namespace.Name)
		pending += report.Pending
		for _, p := range report.Problems {
			problems = append(problems, inMember(member, p))
		}
	}
	return summarise(problems), pending
}

// summarise names a few of the problems, under the reason of the first.
func summarise(problems []plan.Problem) plan.Problem {
	if len(problems) == 0 {
		return plan.Problem{}
	}
	var messages []string
	for _, p := range problems {
		messages = append(messages, p.Message)
	}
	first := slices.Index(messages, slices.Min(messages))
	return plan.Problem{Reason: problems[first].Reason, Message: text.Few(messages, ". ")}
}
