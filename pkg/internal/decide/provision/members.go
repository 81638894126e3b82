package provision

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// MemberRecorded says whether a Tenant records that it may have a namespace in a member.
// The record comes first, so that deleting the Tenant cannot miss the namespace.
func MemberRecorded(t *v1alpha1.Tenant, id cluster.ID) bool {
	return slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) && slices.Contains(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers), id.MemberName())
}

// MemberNamespace plans a target's namespace in a member. In the hub that is the Tenant reconciler's job.
func MemberNamespace(w *world.World, t audience.Target) NamespaceStep {
	inOnlineMember := !t.Cluster.ID.IsHub() && !t.Cluster.Offline
	if !inOnlineMember || t.Type != audience.Tenanted || !MemberRecorded(t.Chain[0].Tenant, t.Cluster.ID) {
		return NamespaceStep{Name: t.Name}
	}
	return Namespace(w, t.Cluster, t.Chain[0])
}

// MustRecord says whether a Tenant must record a member, because it has a namespace there or is about to get
// one. It is false for a member that is offline.
func MustRecord(w *world.World, c *world.ClusterContents, t *tenancy.Tenant) bool {
	target := audience.TargetOf(w, c, t.NamespaceName)
	isTenants := !c.Offline && target.Type != audience.Ignored && target.Chain[0].UID == t.UID
	return isTenants && (!target.Hold.IsSet() || target.Writable())
}
