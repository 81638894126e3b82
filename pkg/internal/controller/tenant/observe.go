package tenant

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/quota"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// observed is a Tenant and all that its status is worked out from, beside its copies.
type observed struct {
	*tenancy.Tenant
	namespace  provision.NamespaceStep
	garden     condition.Condition
	visibility health.Status
	// owns says that deleting the Tenant would delete its namespace, or a self-made child.
	owns      bool
	protected bool
	// members are those that the tenant selects and that can take it. memberProblems is what is wrong with the others.
	members        []cluster.ID
	memberProblems []condition.Condition
	quota          quota.Report
}

func (r *Reconciler) observe(name string) (t observed, exists bool) {
	var selected []cluster.ID
	var hasBudget bool
	var refusedKey condition.Condition
	r.State.Read(func(w *world.World) {
		if t.Tenant = w.Tree.Tenants[name]; t.Tenant == nil {
			return
		}
		t.namespace, t.garden, t.owns = provision.Namespace(w, w.Hub, t.Tenant), w.GardenProblem(), w.Tree.OwnsAnything(t.Tenant)
		t.protected = w.Tree.Protected(t.Tenant)
		chain, _ := w.Tree.Chain(t.Tenant)
		var problem condition.Condition
		if selected, problem = w.MembersOf(chain); t.DeletionTimestamp != nil {
			selected = cluster.Members(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers))
		} else if problem.IsSet() {
			t.memberProblems = append(t.memberProblems, problem)
		}
		t.visibility = r.State.LockedHealth().OfTenant(chain, selected)
		hasBudget, refusedKey = budget.RulesOf(w).Top(chain) != nil, budget.RulesOf(w).Refusal(chain)
	})
	if t.Tenant == nil {
		return t, false
	}
	if t.quota = r.quotas.Report(t.Tenant, hasBudget, selected); refusedKey.IsSet() {
		t.quota.Problems = append(t.quota.Problems, refusedKey)
	}
	for _, id := range selected {
		r.State.ReadCluster(id, func(w *world.World, cluster *world.Contents) {
			problem := w.MemberProblem(id)
			if claim := w.Claim(cluster, t.Tenant); !problem.IsSet() && claim.IsSet() {
				problem = world.InMember(id, claim)
			}
			if problem.IsSet() {
				t.memberProblems = append(t.memberProblems, problem)
			} else if w.Members[id.MemberName()] != nil {
				t.members = append(t.members, id)
			}
		})
	}
	return t, true
}
