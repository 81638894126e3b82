package member

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// identity is the name by which a member knows the hub, and the UID by which the hub knows the member.
type identity struct{ hub, cluster string }

// claim records which cluster the member is, unless that is the hub or another member's.
// The record outlasts an outage and a restart, so a second registration never gets a turn.
func (r *Reconciler) claim(ctx context.Context, m *v1alpha1.MemberCluster, cluster string) (identity, condition.Condition, error) {
	r.claiming.Lock()
	defer r.claiming.Unlock()
	var hub, rival string
	mine := m.Annotations[v1alpha1.AnnotationClusterUID] == cluster
	r.State.Read(func(w *world.World) {
		if system := w.Hub.Namespaces[metav1.NamespaceSystem]; system != nil {
			hub = string(system.UID)
		}
		for name, other := range w.Members {
			older := cmp.Or(other.CreationTimestamp.Compare(m.CreationTimestamp.Time), cmp.Compare(name, m.Name)) < 0
			if name != m.Name && other.Annotations[v1alpha1.AnnotationClusterUID] == cluster && (!mine || older) && (rival == "" || name < rival) {
				rival = name
			}
		}
	})
	id := identity{cmp.Or(m.Annotations[v1alpha1.AnnotationHub], hub), cluster}
	switch {
	case hub == "":
		return id, condition.Condition{}, fmt.Errorf("the hub has no namespace %s to be known by", metav1.NamespaceSystem)
	case cluster == hub:
		return id, condition.Condition{Reason: v1alpha1.ReasonMemberIsHub, Message: "The kubeconfig leads to the hub itself; delete the MemberCluster, or correct the kubeconfig"}, nil
	case rival != "":
		return id, condition.Condition{Reason: v1alpha1.ReasonDuplicateMember, Message: fmt.Sprintf("The cluster is registered as MemberCluster %q already; delete one of the two", rival)}, nil
	case mine && m.Annotations[v1alpha1.AnnotationHub] != "":
		return id, condition.Condition{}, nil
	}
	stored, err := r.Client.Members.Patch(ctx, m, func(m *v1alpha1.MemberCluster) {
		m.Annotations[v1alpha1.AnnotationHub], m.Annotations[v1alpha1.AnnotationClusterUID] = id.hub, id.cluster
	})
	if err == nil {
		r.State.MemberClusters.Put(stored)
	}
	return id, condition.Condition{}, err
}
