package world

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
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

// Selects says whether the chain's first tenant selects one member.
func (w *World) Selects(c tenancy.Chain, id cluster.ID) (selected bool, problem condition.Condition) {
	selector, problem := c.MemberSelector()
	m := w.Members[id.MemberName()]
	return selector != nil && m != nil && selector.Matches(labels.Set(m.Labels)), problem
}

// InMember puts a member's name before a condition's message. For the hub it changes nothing.
func InMember(id cluster.ID, c condition.Condition) condition.Condition {
	if !id.IsHub() {
		return condition.Advise(c.Reason, c.Advice().WithPrefix("in member %q, ", id.MemberName()))
	}
	return c
}

// MemberProblem says why a member is offline. It is empty for one that is online, or not yet tried.
func (w *World) MemberProblem(id cluster.ID) condition.Condition {
	m := w.Members[id.MemberName()]
	if m == nil || !m.Problem.IsSet() {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonMemberNotReady,
		"MemberCluster %q is not ready (%s)", id.MemberName(), m.Problem.Reason).
		WithRemedy("see its status, or delete it to let go of that cluster")
}

// KubeconfigOf returns the member whose kubeconfig is in this Secret, or "". Of several, it returns the name that sorts
// first.
func (w *World) KubeconfigOf(key object.Key) (member string) {
	if key.Kind != kinds.Secrets || key.Namespace != w.Rules.Garden {
		return ""
	}
	for name, m := range w.Members {
		if m.Spec.KubeconfigSecretRef.Name == key.Name && (member == "" || name < member) {
			member = name
		}
	}
	return member
}
