package text

import (
	"fmt"
	"time"
)

// Day is 24 hours, whatever the calendar says.
const Day = 24 * time.Hour

// Span words a duration in whole days, hours, minutes or seconds, rounded down. It counts in days from two days on, since
// people's rules for credentials do.
func Span(d time.Duration) string {
	switch d = max(d, 0); {
	case d > 100*365*Day:
		return "over 100 years" // A duration cannot hold the years up to 9999, which stands for never.
	case d >= 2*Day:
		return fmt.Sprintf("%d days", d/Day)
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d hours", d/time.Hour)
	case d >= 2*time.Minute:
		return fmt.Sprintf("%d minutes", d/time.Minute)
	case d/time.Second == 1:
		return "1 second"
	default:
		return fmt.Sprintf("%d seconds", d/time.Second)
	}
}

// Relative words a moment as seen from now, as in "in 2 days" or "3 hours ago".
func Relative(moment, now time.Time) string {
	if moment.After(now) {
		return "in " + Span(moment.Sub(now))
	}
	return Span(now.Sub(moment)) + " ago"
}
