package deliverystatus

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// fillLifetime sets the age and the expiry, and the conditions that follow from them. It leaves contentSeenAt alone.
func (f Facts) fillLifetime(status *v1alpha1.DeliveryStatus, now time.Time) {
	if f.Lifetime != nil {
		seenAt := status.ContentSeenAt
		status.DeliveryLifetime = *f.Lifetime
		status.ContentSeenAt = seenAt
	}
	set := func(conditionType string, warning condition.Condition) {
		if warning.IsSet() && f.Source != nil {
			meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: warning.Reason, Message: warning.Message})
		} else {
			meta.RemoveStatusCondition(&status.Conditions, conditionType)
		}
	}
	set(v1alpha1.ConditionOverdue, age.Overdue(status.DeliveryLifetime, now))
	set(v1alpha1.ConditionExpiring, age.Expiring(status.DeliveryLifetime, now))
}

// newWarningsOfLifetime returns the conditions Overdue and Expiring that a write has added or reworded.
func newWarningsOfLifetime(before, after v1alpha1.DeliveryStatus) (warnings []condition.Condition) {
	for _, c := range after.Conditions {
		was := meta.FindStatusCondition(before.Conditions, c.Type)
		if c.Type != v1alpha1.ConditionReady && (was == nil || was.Message != c.Message) {
			warnings = append(warnings, condition.Condition{Reason: c.Reason, Message: c.Message})
		}
	}
	return warnings
}
