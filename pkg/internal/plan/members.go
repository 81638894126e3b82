package plan

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Member is a MemberCluster and the state of the connection to it.
type Member struct {
	*v1alpha1.MemberCluster
	// Problem says why the member is offline. It is empty while the first attempt to connect lasts.
	Problem condition.Condition
}

// NewMember returns a member that has not been reached yet. Until a probe says otherwise, it is
// taken to be as its status says, so that a restart changes no status.
func NewMember(obj *v1alpha1.MemberCluster) *Member {
	m := &Member{MemberCluster: obj}
	if ready := condition.Ready(obj.Status.Conditions); ready.Reason != v1alpha1.ReasonConnected && ready.Reason != v1alpha1.ReasonUnobserved {
		m.Problem = ready
	}
	return m
}

// MemberClusters returns all members, sorted by name.
func (w *World) MemberClusters() (all []*v1alpha1.MemberCluster) {
	for _, name := range slices.Sorted(maps.Keys(w.Members)) {
		all = append(all, w.Members[name].MemberCluster)
	}
	return all
}

// MemberIDs returns the IDs of all members, sorted.
func (w *World) MemberIDs() []cluster.ID {
	ids := make([]cluster.ID, 0, len(w.Members))
	for name := range w.Members {
		ids = append(ids, cluster.Member(name))
	}
	slices.SortFunc(ids, cluster.ID.Compare)
	return ids
}

// MembersOf returns the members that a chain's first tenant selects, sorted. The problem says that
// its selector cannot be understood, or that it has nowhere to get its copies.
func (w *World) MembersOf(c tenancy.Chain) (members []cluster.ID, problem condition.Condition) {
	selector, problem := c.MemberSelector()
	for name, m := range w.Members {
		if selector != nil && selector.Matches(labels.Set(m.Labels)) {
			members = append(members, cluster.Member(name))
		}
	}
	slices.SortFunc(members, cluster.ID.Compare)
	if only := c.MembersOnly(); only != nil && len(members) == 0 && !problem.IsSet() {
		problem = condition.New(v1alpha1.ReasonNoMemberSelected, "Tenant %q has spec.membersOnly, but no member is selected, so only required copies are made", only.Name).
			WithRemedy("make spec.memberSelector match the labels of a MemberCluster, or set membersOnly: false")
	}
	return members, problem
}

// selects says whether MembersOf would name one member.
func (w *World) selects(c tenancy.Chain, id cluster.ID) (selected bool, problem condition.Condition) {
	selector, problem := c.MemberSelector()
	m := w.Members[id.MemberName()]
	return selector != nil && m != nil && selector.Matches(labels.Set(m.Labels)), problem
}

// MemberRecorded says whether a Tenant records that it may have a namespace in a member.
// The record comes first, so that deleting the Tenant cannot miss the namespace.
func MemberRecorded(t *v1alpha1.Tenant, id cluster.ID) bool {
	return slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) && slices.Contains(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers), id.MemberName())
}

// MemberNamespace plans a target's namespace in a member. In the hub that is the Tenant reconciler's job.
func (w *World) MemberNamespace(t Target) NamespaceStep {
	if t.Cluster.ID.IsHub() || t.Cluster.Offline || t.Type != Tenanted || !MemberRecorded(t.Chain[0].Tenant, t.Cluster.ID) {
		return NamespaceStep{Name: t.Name}
	}
	return w.NamespaceFor(t.Cluster, t.Chain[0])
}

// MustRecord says whether a Tenant must record a member, because it has a namespace there or is about to get
// one. It is false for a member that is offline.
func (w *World) MustRecord(c *Cluster, t *tenancy.Tenant) bool {
	target := w.Target(c, t.Home)
	return !c.Offline && target.Type != Ignored && target.Chain[0].UID == t.UID && (!target.Hold.IsSet() || target.Open())
}

// InMember says in a condition's message which member it is about. It leaves the hub's as it is.
func InMember(id cluster.ID, c condition.Condition) condition.Condition {
	if !id.IsHub() {
		return condition.Advise(c.Reason, c.Advice().WithPrefix("in member %q, ", id.MemberName()))
	}
	return c
}
