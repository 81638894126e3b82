package expiry

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// RenewCommand is the command that renews a Subtenant.
func RenewCommand(sub *v1alpha1.Subtenant) string { return RenewCommandFor(sub.Namespace, sub.Name) }

// RenewCommandFor is RenewCommand for a caller that has only the name.
func RenewCommandFor(namespace, name string) string {
	return "allotment renew " + name + " -n " + namespace
}

// RenewedAt returns the annotation renewed-at, trimmed as the status records it.
func RenewedAt(sub metav1.Object) string {
	return text.OneLine(strings.TrimSpace(sub.GetAnnotations()[v1alpha1.AnnotationRenewedAt]), 64)
}

// Start returns the moment from which a Subtenant's TTL counts.
func Start(sub *v1alpha1.Subtenant) time.Time {
	if sub.Status.Renewal != nil {
		return sub.Status.Renewal.At.Time
	}
	return sub.CreationTimestamp.Time
}

// renewalOf returns what a Subtenant's status should record of the annotation renewed-at. A time in the future counts
// as the moment at which it is first seen. So does a value that is not a time, for which readable is false. The start
// never moves back, so a tool that removes the annotation takes no renewal away.
func renewalOf(sub *v1alpha1.Subtenant, now time.Time) (renewal *v1alpha1.Renewal, readable bool) {
	if !hasNewRenewal(sub) {
		return sub.Status.Renewal, true
	}
	value := RenewedAt(sub)
	// `date --rfc-3339` writes a space for the T, and RFC 3339 allows lower case.
	at, err := time.Parse(time.RFC3339, strings.Replace(strings.ToUpper(value), " ", "T", 1))
	if err != nil || at.After(now) {
		at = now
	}
	if at.Before(Start(sub)) {
		at = Start(sub)
	}
	return &v1alpha1.Renewal{Value: value, At: metav1.NewTime(at.Truncate(time.Second))}, err == nil
}

// WithRenewal returns a copy of a Subtenant whose status records the annotation renewed-at, and has the reason
// ExpiryHeld if spec.ttl is to be ignored. readable is false if the annotation has a new value that is not a time.
func WithRenewal(sub *v1alpha1.Subtenant, now time.Time) (next *v1alpha1.Subtenant, readable bool) {
	if sub == nil {
		return nil, true
	}
	next = sub.DeepCopy()
	next.Status.Renewal, readable = renewalOf(sub, now)
	switch renewed := Start(next).After(Start(sub)); {
	case !renewed && mustHold(sub, now):
		condition.SetReady(&next.Status.Conditions, sub.Generation, heldCondition(sub))
	case Hold(sub).IsSet(), Expired(sub) && renewed:
		next.Status.Conditions = nil
	}
	return next, readable
}

func hasNewRenewal(sub *v1alpha1.Subtenant) bool {
	value, old := RenewedAt(sub), sub.Status.Renewal
	return value != "" && (old == nil || old.Value != value)
}
