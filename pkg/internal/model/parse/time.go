package parse

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var (
	// amountWithUnit is one term of a duration such as "1d 12h" or "90 days".
	amountWithUnit = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(\pL+) ?`)
	units          = map[string]time.Duration{
		"w": 7 * text.Day, "week": 7 * text.Day, "weeks": 7 * text.Day, "d": text.Day, "day": text.Day, "days": text.Day,
		"h": time.Hour, "hour": time.Hour, "hours": time.Hour, "m": time.Minute, "min": time.Minute, "s": time.Second,
	}
	// timeLayouts has RFC 3339, and what `date`, OpenSSL and Helm print. A zone's abbreviation can be ambiguous, so only UTC
	// and GMT are understood.
	timeLayouts = []string{
		time.DateOnly, time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04",
		"2006-01-02T15:04:05 Z07:00", "2006-01-02T15:04:05 Z0700", "2006-01-02T15:04:05 -0700 MST", "2006-01-02T15:04:05 UTC", "2006-01-02T15:04 UTC",
		"Jan _2 15:04:05 2006 GMT", "Mon Jan _2 15:04:05 UTC 2006",
	}
	spaceBeforeClock = regexp.MustCompile(`^(\d{4}-\d\d-\d\d) `)
)

// longestAge is far from where a duration would overflow.
const longestAge = 200 * 365 * text.Day

func tidyWords(value string) string {
	return strings.Join(strings.Fields(strings.TrimRight(Tidy(value), ", \n")), " ")
}

// Age reads a positive duration in which days and weeks are allowed, such as 90d or 2160h. Months and years are refused,
// since they have no fixed length.
func Age(value string) (time.Duration, error) {
	value = tidyWords(value)
	if value == "" {
		return 0, ErrEmpty
	}
	var sum float64
	for rest := value; rest != ""; {
		term := amountWithUnit.FindStringSubmatch(rest)
		// People mean months by a capital M, and Go's durations mean minutes by a small one.
		if term == nil || term[2] == "M" || units[strings.ToLower(term[2])] == 0 {
			return 0, text.Cause("%q is not a duration", text.OneLine(value, 80)).WithRemedy("write days or hours, as in 90d or 2160h")
		}
		amount, _ := strconv.ParseFloat(term[1], 64) // The pattern lets only numbers through, and too large a one is infinite.
		sum += amount * float64(units[strings.ToLower(term[2])])
		rest = rest[len(term[0]):]
	}
	if sum < float64(time.Second) || sum > float64(longestAge) {
		return 0, text.Cause("%q is not between a second and 200 years", text.OneLine(value, 80)).WithRemedy("write days or hours, as in 90d or 2160h")
	}
	return time.Duration(sum), nil
}

// Moment reads a date or a full time. Without a zone it is in UTC, and a date stands for the start of that day.
func Moment(value string) (time.Time, error) {
	value = tidyWords(value)
	if value == "" {
		return time.Time{}, ErrEmpty
	}
	spelled := spaceBeforeClock.ReplaceAllString(strings.ToUpper(value), "${1}T")
	for _, layout := range timeLayouts {
		// The API can store years of four digits only, and an unset time prints as the year 1.
		if t, err := time.Parse(layout, spelled); err == nil && t.Year() >= 1970 && t.UTC().Year() <= 9999 {
			return t.UTC().Truncate(time.Second), nil
		}
	}
	return time.Time{}, text.Cause("%q is neither a date nor a time", text.OneLine(value, 80)).WithRemedy("write 2027-03-01 or 2027-03-01T12:00:00Z")
}
