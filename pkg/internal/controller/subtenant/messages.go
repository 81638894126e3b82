package subtenant

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// expiring is the warning of a tenant's own end, which o.next has in its status.
func expiring(o observation, ancestor ancestorEnd) condition.Condition {
	own := o.next.Status.ExpiresAt
	if ancestor.comesBy(own) {
		return endsAt(o, ancestor.at, " with Subtenant "+cache.KeyOf(ancestor.sub).String()+", or at "+formatTime(own.Time)+" if only that is renewed").
			WithRemedy("to keep them, run `%s` and `%s`", expiry.RenewCommand(ancestor.sub), expiry.RenewCommand(o.next))
	}
	return endsAt(o, own.Time, "").WithRemedy("to keep them, run `%s`", expiry.RenewCommand(o.next))
}

// expiringWith is the warning that a tenant goes with an ancestor.
func expiringWith(o observation, ancestor ancestorEnd) condition.Condition {
	return endsAt(o, ancestor.at, " with Subtenant "+cache.KeyOf(ancestor.sub).String()).
		WithRemedy("to keep them, run `%s`", expiry.RenewCommand(ancestor.sub))
}

func endsAt(o observation, at time.Time, how string) condition.Condition {
	const format = "Tenant %q and the self-made tenants below it %s at %s%s"
	if o.step.Stays != "" {
		return condition.New("Expiring", format+", but %s", o.step.Have.Name, "end", formatTime(at), how, o.step.Stays)
	}
	return condition.New("Expiring", format, o.step.Have.Name, "are deleted", formatTime(at), how)
}

func expired(o observation) condition.Condition {
	problem := expiry.Problem(o.next)
	if o.step.Stays == "" {
		return problem
	}
	words := problem.Advice()
	words.Cause += ", but " + o.step.Stays
	return condition.Advise(problem.Reason, words)
}

func invalidRenewal(sub *v1alpha1.Subtenant) condition.Condition {
	return condition.New("InvalidRenewal", "Annotation %s is no time, so it counts as now", v1alpha1.AnnotationRenewedAt).
		WithRemedy("write it as 2030-01-31T12:00:00Z, or run `%s`", expiry.RenewCommand(sub))
}

func formatTime(at time.Time) string { return at.UTC().Format(time.RFC3339) }
