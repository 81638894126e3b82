// Package tenantstatus decides what a Tenant's status says.
package tenantstatus

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Facts is a Tenant and all that its status is worked out from.
type Facts struct {
	*tenancy.Tenant
	// NamespaceStep is what the tenant's namespace in the hub needs.
	NamespaceStep provision.NamespaceStep
	GardenProblem condition.Condition
	WatchHealth   health.WatchStatus
	// OwnsAnything says that deleting the Tenant would delete its namespace, or a self-made child.
	OwnsAnything bool
	Protected    bool
	HasBudget    bool
	// RefusedQuotaKey says why a key of spec.quota is ignored, if one is.
	RefusedQuotaKey condition.Condition

	// Selected has the members that the tenant selects. For a deleted Tenant, it has the members that the Tenant has on record.
	Selected []cluster.ID
	// Members has the selected members that can take the tenant. MemberProblems says what is wrong with the others.
	Members        []cluster.ID
	MemberProblems []condition.Condition

	// The rest does not come from the world. The controller fills it in.

	// NamespaceRefusal says why the write of the namespace has just failed, if it has.
	NamespaceRefusal condition.Condition
	Quota            budget.Report
	// PendingCopies counts the writes that are still to be made in the tenant's namespaces, and that have not failed.
	PendingCopies int
	CopyProblems  []condition.Condition
}

// Gather returns what the hub says about a Tenant. The caller then calls AddMember for each of Facts.Selected.
func Gather(w *world.World, watches *health.Watches, t *tenancy.Tenant) Facts {
	chain, _ := w.Tree.Chain(t)
	rules := budget.KeyRulesOf(w)
	f := Facts{
		Tenant: t, NamespaceStep: provision.Namespace(w, w.Hub, t), GardenProblem: w.GardenProblem(),
		OwnsAnything: w.Tree.OwnsAnything(t), Protected: w.Tree.Protected(t),
		HasBudget: rules.Outermost(chain) != nil, RefusedQuotaKey: rules.Refusal(chain),
	}
	if t.DeletionTimestamp != nil {
		f.Selected = cluster.Members(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers))
	} else {
		selected, problem := w.MembersOf(chain)
		// A folder has nothing in a member but its budget, and leaves the choice of members to the tenants below it.
		if !t.Spec.Folder || f.HasBudget || t.Status.Quota != nil {
			f.Selected = selected
		}
		if problem.IsSet() && (!t.Spec.Folder || problem.Reason != v1alpha1.ReasonNoMemberSelected) {
			f.MemberProblems = append(f.MemberProblems, problem)
		}
	}
	f.WatchHealth = watches.OfTenant(chain, f.Selected)
	return f
}

// AddMember notes whether a selected member can take the tenant.
func (f *Facts) AddMember(w *world.World, member *world.ClusterContents) {
	problem := w.MemberProblem(member.ID)
	if conflict := w.NamespaceProblem(member, f.Tenant); !problem.IsSet() && conflict.IsSet() {
		problem = world.InMember(member.ID, conflict)
	}
	if problem.IsSet() {
		f.MemberProblems = append(f.MemberProblems, problem)
	} else if w.Members[member.ID.MemberName()] != nil && !f.Spec.Folder {
		f.Members = append(f.Members, member.ID)
	}
}
