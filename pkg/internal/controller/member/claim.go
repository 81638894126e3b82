package member

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// identity is the name by which a member knows the hub, and the UID by which the hub knows the member.
type identity struct{ hubID, clusterUID string }

// claim records on the MemberCluster which cluster it leads to, unless that is the hub or another member's cluster.
// The record outlasts an outage and a restart, so a second registration of a cluster is never connected.
func (r *Reconciler) claim(ctx context.Context, m *v1alpha1.MemberCluster, clusterUID string) (identity, condition.Condition, error) {
	r.claiming.Lock()
	defer r.claiming.Unlock()
	hubUID := r.State.HubUID()
	if hubUID == "" {
		return identity{}, condition.Condition{}, fmt.Errorf("the hub has no namespace %s to be known by", metav1.NamespaceSystem)
	}
	if problem := provision.CheckMemberIdentity(m, clusterUID, hubUID, r.State.AllMemberClusters()); problem.IsSet() {
		return identity{}, problem, nil
	}
	recorded := identity{m.Annotations[v1alpha1.AnnotationHub], m.Annotations[v1alpha1.AnnotationClusterUID]}
	id := identity{cmp.Or(recorded.hubID, hubUID), clusterUID}
	if id == recorded {
		return id, condition.Condition{}, nil
	}
	stored, err := r.Members.Patch(ctx, m, func(m *v1alpha1.MemberCluster) {
		m.Annotations[v1alpha1.AnnotationHub] = id.hubID
		m.Annotations[v1alpha1.AnnotationClusterUID] = id.clusterUID
	})
	if err == nil {
		r.State.PutMemberCluster(stored)
	}
	return id, condition.Condition{}, err
}
