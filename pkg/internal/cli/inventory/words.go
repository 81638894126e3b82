package inventory

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Age words the age of a source's content, as in "at least 94 days".
func (s Source) Age(now time.Time) string {
	switch age := text.Span(now.Sub(s.ChangedAt)); {
	case s.ChangedAt.IsZero():
		return "unknown"
	case s.MayBeOlder:
		return "at least " + age
	default:
		return age
	}
}

// Expiry words when a source ends, as in "in 2 days" or "3 hours ago". It is empty if the source does not end.
func (s Source) Expiry(now time.Time) string {
	if s.ExpiresAt.IsZero() {
		return ""
	}
	return text.Relative(s.ExpiresAt, now)
}
