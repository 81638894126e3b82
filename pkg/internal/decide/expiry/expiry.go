// Package expiry decides when a self-made tenant is warned, and when it ends. It has no client, clock or I/O.
package expiry

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// lead is how much sooner than needed a warning is given, so that writing it does not put off the end.
const lead = 2 * time.Second

// TTL returns how long a Subtenant in the namespace of the chain's first tenant lasts. It is 0 for no limit.
func TTL(home tenancy.Chain, sub *v1alpha1.Subtenant) (ttl time.Duration) {
	// The maximum counts also during a hold, which would otherwise be a way around it.
	if sub.Spec.TTL != nil && !Hold(sub).IsSet() {
		ttl = sub.Spec.TTL.Duration
	}
	for _, t := range home {
		if most := t.Spec.MaxSubtenantTTL; most != nil && ttl != 0 {
			return min(ttl, most.Duration)
		} else if most != nil {
			return most.Duration
		}
	}
	return ttl
}

// Notice is the least time between the warning and the end.
func Notice(ttl time.Duration) time.Duration { return min(ttl/10, time.Hour) }

// Expired says whether a Subtenant has been found to be expired. Only a renewal undoes that, so that
// raising a maximum does not bring back every preview that there ever was.
func Expired(sub *v1alpha1.Subtenant) bool {
	return condition.Ready(sub.Status.Conditions).Reason == v1alpha1.ReasonExpired
}

// Finished says that a Subtenant has expired, and that nothing has been asked of it since.
func Finished(sub *v1alpha1.Subtenant) bool {
	return Expired(sub) && sub.Status.ObservedGeneration == sub.Generation && !hasNewRenewal(sub)
}

// Problem is the condition of a Subtenant that has expired.
func Problem(sub *v1alpha1.Subtenant) condition.Condition {
	return condition.New(v1alpha1.ReasonExpired, "The tenant was not renewed in time").
		WithRemedy("to make it again, run `%s`", RenewCommand(sub))
}

// RenewCommand is the command that renews a Subtenant.
func RenewCommand(sub *v1alpha1.Subtenant) string { return RenewCommandFor(sub.Namespace, sub.Name) }

// RenewCommandFor is RenewCommand for a caller that has only the name.
func RenewCommandFor(namespace, name string) string {
	return "allotment renew " + name + " -n " + namespace
}

// RenewedAt returns the annotation as a status records it.
func RenewedAt(sub metav1.Object) string {
	return text.Line(strings.TrimSpace(sub.GetAnnotations()[v1alpha1.AnnotationRenewedAt]), 64)
}

// Start returns the moment from which a Subtenant's TTL counts.
func Start(sub *v1alpha1.Subtenant) time.Time {
	if sub.Status.Renewal != nil {
		return sub.Status.Renewal.At.Time
	}
	return sub.CreationTimestamp.Time
}

// Renewal returns what a Subtenant's status should record of its annotation. A time in the future counts as the
// moment at which it is first seen, and so does a value that is no time, for which readable is false. The start
// never moves back, so a tool that removes the annotation takes no renewal away.
func Renewal(sub *v1alpha1.Subtenant, now time.Time) (renewal *v1alpha1.Renewal, readable bool) {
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

// WithRenewal returns a copy of a Subtenant whose status has taken in the annotation, and says whether spec.ttl is held.
func WithRenewal(sub *v1alpha1.Subtenant, now time.Time) (next *v1alpha1.Subtenant, readable bool) {
	if sub == nil {
		return nil, true
	}
	next = sub.DeepCopy()
	next.Status.Renewal, readable = Renewal(sub, now)
	switch renewed := Start(next).After(Start(sub)); {
	case !renewed && mustHold(sub, now):
		condition.SetReady(&next.Status.Conditions, sub.Generation, holding(sub))
	case Hold(sub).IsSet(), Expired(sub) && renewed:
		next.Status.Conditions = nil
	}
	return next, readable
}

func hasNewRenewal(sub *v1alpha1.Subtenant) bool {
	value, old := RenewedAt(sub), sub.Status.Renewal
	return value != "" && (old == nil || old.Value != value)
}

// Warning is one that was given.
type Warning struct {
	// End is the end that it warned of, and Until the time that it named. That is later if the warning was late.
	End, Until time.Time
	// Age must come from a clock that does not jump.
	Age time.Duration
}

// Action is what is due.
type Action int

// The actions.
const (
	Wait Action = iota
	Warn
	Expire
)

// Verdict is what to do about a tenant that exists.
type Verdict struct {
	Action Action
	// Warning is the one to give, or the one that stands. It is nil while none is due.
	Warning *Warning
	// At is when the tenant ends, as far as is known now.
	At time.Time
	// Again is how soon something is due, unless Action is Expire.
	Again time.Duration
}

// Decide never lets a tenant expire until a warning of this very end has had its full notice. warned may be nil.
func Decide(start time.Time, ttl time.Duration, warned *Warning, now time.Time) Verdict {
	end, notice := start.Add(ttl), Notice(ttl)
	left := end.Sub(now)
	switch {
	case left > notice+lead:
		return Verdict{At: end, Again: left - notice - lead}
	case warned == nil || !warned.End.Equal(end):
		until := end
		if left < notice {
			until = now.Add(notice + time.Second).Truncate(time.Second)
		}
		return Verdict{Warn, &Warning{End: end, Until: until}, until, until.Sub(now)}
	}
	if again := max(warned.Until.Sub(now), notice-warned.Age); again > 0 {
		return Verdict{Wait, warned, warned.Until, again}
	}
	return Verdict{Expire, warned, warned.Until, 0}
}
