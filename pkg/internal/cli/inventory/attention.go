package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

func (b *builder) addAttention() {
	r := b.report
	for _, s := range r.Sources {
		r.Attention = append(r.Attention, s.findings(r.MadeAt)...)
	}
	for _, id := range b.World.MemberIDs() {
		if ready := condition.Ready(b.World.Members[id.MemberName()].Status.Conditions); ready.Reason != v1alpha1.ReasonConnected {
			r.Attention = append(r.Attention, Finding{Concern: NotReady, Member: id.MemberName(), Message: explain(cmp.Or(ready.Reason, notObserved), ready.Message)})
		}
	}
	for _, t := range r.Tenants {
		if !t.Ready && t.Reason != notPermitted {
			r.Attention = append(r.Attention, Finding{Concern: concernOf(t.Reason), Tenant: t.Name, Message: explain(t.Reason, t.Message)})
		}
	}
	slices.SortStableFunc(r.Attention, func(a, b Finding) int { return slices.Index(Concerns, a.Concern) - slices.Index(Concerns, b.Concern) })
}

func explain(reason, message string) string { return strings.TrimSuffix(reason+": "+message, ": ") }

// concernOf sorts the reasons of a Delivery or a Tenant that is not ready.
func concernOf(reason string) Concern {
	switch reason {
	case v1alpha1.ReasonHalted:
		return Halted
	case v1alpha1.ReasonInvalidSource, v1alpha1.ReasonPaused, v1alpha1.ReasonRemovalHeld, v1alpha1.ReasonFieldDropped:
		return Held
	default:
		return NotReady
	}
}

func (s Source) findings(now time.Time) (all []Finding) {
	add := func(concern Concern, format string, args ...any) {
		all = append(all, Finding{Concern: concern, Source: s.Label, Message: fmt.Sprintf(format, args...)})
	}
	if s.Overdue {
		add(Overdue, "It is %s old, and its max-age is %s", s.Age(now), text.Span(s.OverdueAt.Sub(s.ChangedAt)))
	}
	if age.Expiring(s.lifetime, now).IsSet() {
		what := map[v1alpha1.ExpiresBy]string{v1alpha1.ExpiresByCertificate: "Its certificate", v1alpha1.ExpiresByLease: "Its lease", v1alpha1.ExpiresByAnnotation: "It"}
		add(Expiring, "%s %s", what[s.lifetime.ExpiresBy], ends(s.ExpiresAt, now))
	}
	// What is wrong with a team's own copy shows on its Tenant, and the rest may be about other teams.
	isAboutOthers := s.isFromAbove && (concernOf(s.Reason) == NotReady && s.Reason != notObserved || s.Reason == v1alpha1.ReasonRemovalHeld)
	if s.Reason != "" && s.Reason != v1alpha1.ReasonDelivered && s.Reason != SourceGone && !isAboutOthers {
		add(concernOf(s.Reason), "%s", explain(s.Reason, s.Message))
	}
	switch holders := s.holdersOfOldValue(); {
	case holders == "":
	case s.isGone:
		add(OldValue, "The source is gone, and %s may still hold its value", holders)
	case s.earlierEndsSoon(now):
		add(Expiring, "%s may still hold the earlier value, which %s", holders, ends(s.EarlierExpiresAt, now))
	case !s.EarlierExpiresAt.IsZero():
		add(OldValue, "%s may still hold the earlier value, which %s", holders, ends(s.EarlierExpiresAt, now))
	default:
		add(OldValue, "%s may still hold an earlier value", holders)
	}
	return all
}

// ends reads "ends in 2 days, on 2027-03-01".
func ends(at, now time.Time) string {
	verb := "ends"
	if !at.After(now) {
		verb = "ended"
	}
	return fmt.Sprintf("%s %s, on %s", verb, text.Relative(at, now), at.Format(time.DateOnly))
}

// holdersOfOldValue reads "1 copy and 2 workloads". It is empty if there are none.
func (s Source) holdersOfOldValue() string {
	var parts []string
	if n := s.OldCopies(); n > 0 {
		parts = append(parts, console.Count(n, "copy"))
	}
	if n := len(s.OldWorkloads); n > 0 {
		parts = append(parts, console.Count(n, "workload"))
	}
	return strings.Join(parts, " and ")
}

// OldCopies counts the copies that are known not to have the present value, or that no longer get new ones.
func (s Source) OldCopies() (n int) {
	for _, c := range s.Copies {
		if c.isOld() {
			n++
		}
	}
	return n
}

// earlierEndsSoon says that the source has been renewed, but that the renewal may not reach every pod in time.
func (s Source) earlierEndsSoon(now time.Time) bool {
	return !s.EarlierExpiresAt.IsZero() && s.EarlierExpiresAt.Sub(now) <= source.ExpiryNotice && s.holdersOfOldValue() != ""
}

// Has says whether anything in the report has this concern.
func (r *Report) Has(concern Concern) bool {
	return slices.ContainsFunc(r.Attention, func(f Finding) bool { return f.Concern == concern })
}
