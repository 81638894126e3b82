// Package expiry decides when a self-made tenant is warned, and when it ends. It has no client, clock or I/O.
//
// Start reading at Decide. It takes its inputs from TTL and Start, once WithRenewal has taken in the latest renewal.
package expiry

import (
	"cmp"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// warningLead is how much earlier than needed a warning is given, so that the time it takes to write does not delay the
// end.
const warningLead = 2 * time.Second

// TTL returns how long a Subtenant in the namespace of the chain's first tenant lasts. It is 0 for no limit.
func TTL(chain tenancy.Chain, sub *v1alpha1.Subtenant) (ttl time.Duration) {
	// The maximum counts also during a hold, which would otherwise be a way around it.
	if sub.Spec.TTL != nil && !Hold(sub).IsSet() {
		ttl = sub.Spec.TTL.Duration
	}
	for _, t := range chain {
		if most := t.Spec.MaxSubtenantTTL; most != nil {
			return min(cmp.Or(ttl, most.Duration), most.Duration)
		}
	}
	return ttl
}

// noticeFor is the least time between the warning and the end.
func noticeFor(ttl time.Duration) time.Duration { return min(ttl/10, time.Hour) }

// Expired says whether a Subtenant has been found to be expired. Only a renewal undoes that, so that
// raising a maximum does not bring back every preview that there ever was.
func Expired(sub *v1alpha1.Subtenant) bool {
	return condition.Ready(sub.Status.Conditions).Reason == v1alpha1.ReasonExpired
}

// Finished says that a Subtenant has expired, and has been neither edited nor renewed since.
func Finished(sub *v1alpha1.Subtenant) bool {
	return Expired(sub) && sub.Status.ObservedGeneration == sub.Generation && !hasNewRenewal(sub)
}

// Problem is the condition of a Subtenant that has expired.
func Problem(sub *v1alpha1.Subtenant) condition.Condition {
	return condition.New(v1alpha1.ReasonExpired, "The tenant was not renewed in time").
		WithRemedy("to make it again, run `%s`", RenewCommand(sub))
}

// Warning is a warning that has been given for a tenant, or is to be given now.
type Warning struct {
	// End is when the TTL runs out. Until is the time that the warning names, which is later if the warning came late.
	End, Until time.Time
	// Age is how long ago the warning was given. It must come from a monotonic clock.
	Age time.Duration
}

// DueAction is what is due.
type DueAction int

// The actions.
const (
	Wait DueAction = iota
	Warn
	Expire
)

// Decision is what to do about a tenant that exists.
type Decision struct {
	Action DueAction
	// Warning is the warning to give now, or the one that was given and still applies. It is nil while none is due.
	Warning *Warning
	// At is when the tenant ends, as far as is known now.
	At time.Time
	// RecheckAfter is how soon to decide again, unless Action is Expire.
	RecheckAfter time.Duration
}

// Decide says whether to wait, to warn or to end a tenant. warned is the last warning, or nil. A tenant never expires
// until a warning of this very end has been out for the full notice, even if the controller was down or the clock
// jumped.
func Decide(start time.Time, ttl time.Duration, warned *Warning, now time.Time) Decision {
	end, notice := start.Add(ttl), noticeFor(ttl)
	left := end.Sub(now)
	switch {
	case left > notice+warningLead:
		return Decision{At: end, RecheckAfter: left - notice - warningLead}
	case warned == nil || !warned.End.Equal(end):
		until := end
		if left < notice {
			until = now.Add(notice + time.Second).Truncate(time.Second)
		}
		return Decision{Warn, &Warning{End: end, Until: until}, until, until.Sub(now)}
	}
	if again := max(warned.Until.Sub(now), notice-warned.Age); again > 0 {
		return Decision{Wait, warned, warned.Until, again}
	}
	return Decision{Expire, warned, warned.Until, 0}
}
