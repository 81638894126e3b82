package expiry

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Hold returns the condition of a Subtenant whose spec.ttl is ignored, if it is. WithRenewal decides that.
func Hold(sub *v1alpha1.Subtenant) condition.Condition {
	if ready := condition.Ready(sub.Status.Conditions); ready.Reason == v1alpha1.ReasonExpiryHeld {
		return ready
	}
	return condition.Condition{}
}

// mustHold says whether an edit has put the end of a tenant in the past. That may be a typo, such as 8m for 8h, and the
// notice for so short a TTL would be over before anyone read the warning.
func mustHold(sub *v1alpha1.Subtenant, now time.Time) bool {
	if sub.Spec.TTL == nil || now.Before(Start(sub).Add(sub.Spec.TTL.Duration)) {
		return false
	}
	edited := sub.Status.ObservedGeneration != sub.Generation
	wasEnding := sub.Status.ExpiresAt != nil && sub.Status.ExpiresAt.Sub(now) <= noticeFor(sub.Spec.TTL.Duration)+time.Second
	hasTenant := sub.Status.Namespace != ""
	return Hold(sub).IsSet() || (edited && hasTenant && !wasEnding)
}

func heldCondition(sub *v1alpha1.Subtenant) condition.Condition {
	return condition.New(v1alpha1.ReasonExpiryHeld, "The Subtenant was edited, and its spec.ttl of %s had run out by then, so that is ignored", sub.Spec.TTL.Duration).
		WithRemedy("correct it, run `%s` to count it from now, or delete the Subtenant to end the tenant", RenewCommand(sub))
}
