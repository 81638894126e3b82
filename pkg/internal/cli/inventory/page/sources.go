package page

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// sourceRow is one row of the sources.
type sourceRow struct {
	inventory.Source
	Anchor string
	// Number stands for the source on paper, where a namespace has too many sources to name.
	Number int
	Now    time.Time
	Track  track
	// Unknown counts the copies that could not be compared with the source.
	Unknown int
}

func newSourceRow(index int, s inventory.Source, now time.Time, a axis) sourceRow {
	row := sourceRow{Source: s, Anchor: sourceAnchor(index), Number: index + 1, Now: now, Track: a.track(s)}
	for _, c := range s.Copies {
		row.Unknown += oneIf(c.State == rotation.Unknown)
	}
	return row
}

// Trouble is the reason of a source that is not simply delivered.
func (s sourceRow) Trouble() string {
	if s.Reason == v1alpha1.ReasonDelivered {
		return ""
	}
	return s.Reason
}

// IsInvalid says that the source's annotations may not have been understood.
func (s sourceRow) IsInvalid() bool { return s.Reason == v1alpha1.ReasonInvalidSource }

// AgeSeconds is what the column of ages is sorted by.
func (s sourceRow) AgeSeconds() int64 { return s.Now.Unix() - s.ChangedAt.Unix() }

// HasExpired says that the source's end has passed.
func (s sourceRow) HasExpired() bool { return !s.ExpiresAt.IsZero() && !s.ExpiresAt.After(s.Now) }

// EarlierEnd words when the earlier value ends. It is empty if nobody can have that value, or if it does not end.
func (s sourceRow) EarlierEnd() string { return earlierEnd(s.Source, s.Now) }

func earlierEnd(s inventory.Source, now time.Time) string {
	switch at := earlierExpiry(s); {
	case at.IsZero():
		return ""
	case at.After(now):
		return "ends " + text.Relative(at, now)
	default:
		return "ended " + text.Relative(at, now)
	}
}

// earlierExpiry is zero once no copy or workload can have the earlier value, since its end then troubles nobody.
func earlierExpiry(s inventory.Source) time.Time {
	if len(s.OldWorkloads) == 0 && !s.WorkloadsUnknown && s.OldCopies() == 0 {
		return time.Time{}
	}
	return s.EarlierExpiresAt
}
