package provision

import (
	"cmp"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// CheckMemberIdentity says why a MemberCluster must not be connected to the cluster that its kubeconfig leads to, if
// it must not. A cluster is known by the UID of its kube-system namespace. all has every MemberCluster, sorted by name.
func CheckMemberIdentity(m *v1alpha1.MemberCluster, clusterUID, hubUID string, all []*v1alpha1.MemberCluster) condition.Condition {
	if clusterUID == hubUID {
		return condition.New(v1alpha1.ReasonMemberIsHub, "The kubeconfig leads to the hub itself; delete the MemberCluster, or correct the kubeconfig")
	}
	hasClaimed := func(m *v1alpha1.MemberCluster) bool {
		return m.Annotations[v1alpha1.AnnotationClusterUID] == clusterUID
	}
	for _, other := range all {
		if other.Name == m.Name || !hasClaimed(other) {
			continue
		}
		// If both have claimed the cluster, the older one keeps it.
		otherIsOlder := cmp.Or(other.CreationTimestamp.Compare(m.CreationTimestamp.Time), cmp.Compare(other.Name, m.Name)) < 0
		if !hasClaimed(m) || otherIsOlder {
			return condition.New(v1alpha1.ReasonDuplicateMember, "The cluster is registered as MemberCluster %q already; delete one of the two", other.Name)
		}
	}
	return condition.Condition{}
}
