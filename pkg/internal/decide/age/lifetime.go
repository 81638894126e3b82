package age

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Lease is what is known of the Vault lease of a source.
type Lease struct {
	// Known is false until the VaultSecret has been reconciled, and once it has gone.
	Known bool
	// End is zero for a value without a lease.
	End time.Time
}

// LifetimeOf returns the status of a content with some age, without contentSeenAt. before is the status as it has been
// so far. replacedAt is zero if that is about this content, and is otherwise when this one was seen to take its place.
func LifetimeOf(src *source.Source, a Age, lease Lease, before v1alpha1.DeliveryLifetime, replacedAt time.Time) v1alpha1.DeliveryLifetime {
	same := replacedAt.IsZero()
	if !lease.Known && same && before.ExpiresBy == v1alpha1.ExpiresByLease {
		lease.End = TimeOf(before.ExpiresAt)
	}
	end := src.Lifetime.Expiry
	if !lease.End.IsZero() && src.FromVault() {
		// A lease is renewed or replaced shortly before its end as a matter of course, so there is no notice.
		end = end.Or(source.Expiry{At: lease.End, By: v1alpha1.ExpiresByLease, NoticeAt: lease.End})
	}
	l := v1alpha1.DeliveryLifetime{
		ChangedAt: field(a.Since), MayBeOlder: a.MayBeOlder, ExpiresAt: field(end.At), ExpiresBy: end.By, ExpiringAt: field(end.NoticeAt),
		Earlier: before.Earlier,
	}
	if src.Lifetime.MaxAge > 0 {
		l.OverdueAt = field(a.Since.Add(src.Lifetime.MaxAge))
	}
	// Each new lease has a new end, but the controller keeps the earlier one alive for as long as it is needed.
	if !same && before.ExpiresAt != nil && before.ExpiresBy != v1alpha1.ExpiresByLease {
		l.Earlier = withEarlier(l.Earlier, v1alpha1.EarlierContent{ReplacedAt: *field(replacedAt), ExpiresAt: *before.ExpiresAt})
	}
	return l
}

// maxEarlier bounds status.earlier.
const maxEarlier = 4

// withEarlier has one entry for contents in a row that end alike. It makes room by merging the two oldest, so that no end is lost.
func withEarlier(list []v1alpha1.EarlierContent, added v1alpha1.EarlierContent) []v1alpha1.EarlierContent {
	list = slices.Clone(list)
	if last := len(list) - 1; last >= 0 && list[last].ExpiresAt.Equal(&added.ExpiresAt) {
		list = list[:last]
	}
	list = append(list, added)
	if len(list) <= maxEarlier {
		return list
	}
	if list[0].ExpiresAt.Before(&list[1].ExpiresAt) {
		list[1].ExpiresAt = list[0].ExpiresAt
	}
	return list[1:]
}

// EarliestEndSince returns the first end among the earlier contents that something which is there since a moment may
// hold. It is zero if there is none.
func EarliestEndSince(l v1alpha1.DeliveryLifetime, since time.Time) (end time.Time) {
	for _, c := range l.Earlier {
		// The time of the replacement has been rounded down.
		mayBeHeld := since.Before(c.ReplacedAt.Add(time.Second))
		// What lasts as long as the present content needs no warning of its own.
		endsSooner := l.ExpiresAt == nil || c.ExpiresAt.Before(l.ExpiresAt)
		if mayBeHeld && endsSooner && (end.IsZero() || c.ExpiresAt.Time.Before(end)) {
			end = c.ExpiresAt.UTC()
		}
	}
	return end
}

func field(t time.Time) *metav1.Time {
	if t.IsZero() {
		return nil
	}
	return new(metav1.NewTime(t.UTC().Truncate(time.Second)))
}

func hasCome(t *metav1.Time, now time.Time) bool { return t != nil && !now.Before(t.Time) }

// Overdue returns the warning about a content that is past its max-age, if it is. Its message does not change as time passes.
func Overdue(l v1alpha1.DeliveryLifetime, now time.Time) condition.Condition {
	if !hasCome(l.OverdueAt, now) {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ConditionOverdue, "The content has not changed since %s, and its max-age is %s",
		format(l.ChangedAt), text.Span(l.OverdueAt.Sub(TimeOf(l.ChangedAt)))).WithRemedy("rotate it")
}

// Expiring returns the warning about a content that ends soon or has ended, if it does. Its message changes only at that end.
func Expiring(l v1alpha1.DeliveryLifetime, now time.Time) condition.Condition {
	if !hasCome(l.ExpiringAt, now) {
		return condition.Condition{}
	}
	ends := "ends"
	if hasCome(l.ExpiresAt, now) {
		ends = "ended"
	}
	warn := func(what string) condition.Condition {
		return condition.New(v1alpha1.ConditionExpiring, "%s %s at %s", what, ends, format(l.ExpiresAt))
	}
	switch l.ExpiresBy {
	case v1alpha1.ExpiresByCertificate:
		return warn("A certificate in it").WithRemedy("renew it")
	case v1alpha1.ExpiresByLease:
		return warn("Its lease").WithRemedy("see the status of its VaultSecret")
	default:
		return warn("The content").WithRemedy("replace it, and move %s", v1alpha1.AnnotationExpiresAt)
	}
}

func format(t *metav1.Time) string { return TimeOf(t).Format(time.RFC3339) }

// UntilNextWarning says how long it is until Overdue or Expiring has another answer. It is 0 if neither ever will.
func UntilNextWarning(l v1alpha1.DeliveryLifetime, now time.Time) (wait time.Duration) {
	for _, t := range []*metav1.Time{l.OverdueAt, l.ExpiringAt, l.ExpiresAt} {
		if t != nil && t.After(now) && (wait == 0 || t.Sub(now) < wait) {
			wait = t.Sub(now)
		}
	}
	return wait
}
