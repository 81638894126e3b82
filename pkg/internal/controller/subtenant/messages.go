package subtenant

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// expiring is the warning of a tenant's own end, which o.sub has in its status.
func expiring(o observed, outer outerEnd) condition.Condition {
	own := o.sub.Status.ExpiresAt
	if outer.comesBy(own) {
		return endsAt(o, outer.at, " with Subtenant "+cache.KeyOf(outer.sub).String()+", or at "+stamp(own.Time)+" if only that is renewed").
			WithRemedy("to keep them, run `%s` and `%s`", expiry.RenewCommand(outer.sub), expiry.RenewCommand(o.sub))
	}
	return endsAt(o, own.Time, "").WithRemedy("to keep them, run `%s`", expiry.RenewCommand(o.sub))
}

// expiringWith is the warning that a tenant goes with the one that it stands in.
func expiringWith(o observed, outer outerEnd) condition.Condition {
	return endsAt(o, outer.at, " with Subtenant "+cache.KeyOf(outer.sub).String()).
		WithRemedy("to keep them, run `%s`", expiry.RenewCommand(outer.sub))
}

func endsAt(o observed, at time.Time, how string) condition.Condition {
	const format = "Tenant %q and the self-made tenants below it %s at %s%s"
	if o.step.Stays != "" {
		return condition.New("Expiring", format+", but %s", o.step.Have.Name, "end", stamp(at), how, o.step.Stays)
	}
	return condition.New("Expiring", format, o.step.Have.Name, "are deleted", stamp(at), how)
}

func expired(o observed) condition.Condition {
	problem := expiry.Problem(o.sub)
	if o.step.Stays == "" {
		return problem
	}
	words := problem.Advice()
	words.Cause += ", but " + o.step.Stays
	return condition.Advise(problem.Reason, words)
}

func stamp(at time.Time) string { return at.UTC().Format(time.RFC3339) }
