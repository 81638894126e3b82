package snapshot

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
)

// ReadGrantedTenants reads the Tenants that the user may get by name. The controller grants that to the admins of a
// subtree, and the user's own rules give the names.
func (s *Snapshot) ReadGrantedTenants(ctx context.Context) error {
	granted, err := rights.Listed(ctx, s.hub.Client, "")
	if err != nil {
		return fmt.Errorf("asking what you may read: %w", err)
	}
	names := sets.Set[string]{}
	for _, rule := range granted {
		if slices.Contains(rule.APIGroups, v1alpha1.GroupVersion.Group) && slices.Contains(rule.Resources, "tenants") && slices.Contains(rule.Verbs, "get") {
			names.Insert(rule.ResourceNames...)
		}
	}
	return bulk.Ask(sets.List(names), func(name string) error {
		t, err := s.hub.Tenants.Get(ctx, "", name)
		if err == nil {
			s.lock.Lock()
			defer s.lock.Unlock()
			s.World.Tree.SetTenant(t)
		}
		return client.IgnoreNotFound(err)
	})
}

// ReadyOf goes by the status of a Tenant or of its Subtenant. There is no reason if that is ready.
func ReadyOf(obj *metav1.ObjectMeta, observed int64, conditions []metav1.Condition) (status metav1.ConditionStatus, reason, message string) {
	switch ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); {
	case obj.DeletionTimestamp != nil && (ready == nil || ready.Status == metav1.ConditionTrue):
		return metav1.ConditionUnknown, "Terminating", ""
	case ready == nil || (observed != obj.Generation && obj.DeletionTimestamp == nil):
		return metav1.ConditionUnknown, "NotObserved", ""
	case ready.Status == metav1.ConditionTrue:
		return ready.Status, "", ""
	default:
		return ready.Status, ready.Reason, ready.Message
	}
}
