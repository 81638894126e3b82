package page

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

// step is a distance from now that can be a tick of the axis. It is in seconds, because a certificate may end in the
// year 9999, and a time.Duration holds only 292 years.
type step struct {
	seconds int64
	label   string
}

const (
	hour = 3600
	day  = 24 * hour
	year = 365*day + day/4
)

var steps = []step{
	{hour, "1 hour"},
	{day, "1 day"},
	{7 * day, "7 days"},
	{30 * day, "30 days"},
	{90 * day, "90 days"},
	{year, "1 year"},
	{3 * year, "3 years"},
	{10 * year, "10 years"},
	{30 * year, "30 years"},
	{100 * year, "100 years"},
	{10000 * year, "10,000 years"},
}

// mostTicks is how many labels fit on each side of now.
const mostTicks = 4

// axis is the scale of the time line. On an even scale, a CA of ten years would squeeze a lease of an hour into one
// pixel. So the ticks are evenly spaced, but each is many times as far from now as the one before.
type axis struct {
	now time.Time
	// past and future are the ticks on each side, from the nearest.
	past, future []step
}

func newAxis(r *inventory.Report) axis {
	var past, future []int64
	for _, s := range r.Sources {
		for _, at := range []time.Time{s.ChangedAt, s.OverdueAt, s.ExpiresAt, earlierExpiry(s)} {
			switch distance := at.Unix() - r.MadeAt.Unix(); {
			case at.IsZero():
			case distance > 0:
				future = append(future, distance)
			default:
				past = append(past, -distance)
			}
		}
	}
	return axis{now: r.MadeAt, past: stepsFor(past), future: stepsFor(future)}
}

// stepsFor chooses ticks that reach from the nearest distance to the farthest.
func stepsFor(distances []int64) []step {
	if len(distances) == 0 {
		distances = []int64{30 * day}
	}
	first, last := stepBeyond(steps, slices.Min(distances)), stepBeyond(steps, slices.Max(distances))
	if first == last && first > 0 {
		first-- // One tick alone would not show how the scale runs.
	}
	if last-first < mostTicks {
		return steps[first : last+1]
	}
	chosen := make([]step, mostTicks)
	for i := range chosen {
		chosen[i] = steps[first+int(math.Round(float64(i*(last-first))/(mostTicks-1)))]
	}
	return chosen
}

// stepBeyond returns the index of the first step that reaches the distance, or else of the last.
func stepBeyond(among []step, distance int64) int {
	if i := slices.IndexFunc(among, func(s step) bool { return s.seconds >= distance }); i >= 0 {
		return i
	}
	return len(among) - 1
}

// ticksAway says how many ticks from now a distance is. The scale is logarithmic between two ticks. Up to the first
// it is a square root, which begins at zero but still shows a few minutes.
func ticksAway(side []step, distance int64) float64 {
	i := stepBeyond(side, distance)
	d, outer := float64(min(distance, side[i].seconds)), float64(side[i].seconds)
	if i == 0 {
		return math.Sqrt(d / outer)
	}
	inner := float64(side[i-1].seconds)
	return float64(i) + math.Log(d/inner)/math.Log(outer/inner)
}

// position is a place on the axis, in percent from its left end.
type position float64

func (p position) String() string { return fmt.Sprintf("%.1f%%", float64(p)) }

func (a axis) positionOf(at time.Time) position {
	ticks := float64(len(a.past))
	if distance := at.Unix() - a.now.Unix(); distance > 0 {
		ticks += ticksAway(a.future, distance)
	} else {
		ticks -= ticksAway(a.past, -distance)
	}
	return position(100 * ticks / float64(len(a.past)+len(a.future)))
}

// tick is a labelled place on the axis.
type tick struct {
	At          position
	Label, Date string
	IsNow       bool
	// IsOdd marks every other tick, counted from now. A narrow window leaves their labels out.
	IsOdd bool
}

// Ticks returns the ticks from left to right.
func (a axis) Ticks() []tick {
	var all []tick
	for i, s := range slices.Backward(a.past) {
		all = append(all, a.tick(i, -s.seconds, "−"+s.label))
	}
	all = append(all, tick{At: a.positionOf(a.now), Label: "now", Date: date(a.now), IsNow: true})
	for i, s := range a.future {
		all = append(all, a.tick(i, s.seconds, "+"+s.label))
	}
	return all
}

func (a axis) tick(index int, seconds int64, label string) tick {
	at := time.Unix(a.now.Unix()+seconds, 0)
	t := tick{At: a.positionOf(at), Label: label, Date: date(at), IsOdd: index%2 == 0}
	if -day < seconds && seconds < day {
		t.Date = at.UTC().Format("15:04")
	}
	return t
}

// track is one source on the axis. A mark is nil if the source does not have it.
type track struct {
	Ticks                                    []tick
	Now                                      position
	Changed, MaxAge, Expires, EarlierExpires *position
}

func (a axis) track(s inventory.Source) track {
	mark := func(at time.Time) *position {
		if at.IsZero() {
			return nil
		}
		return new(a.positionOf(at))
	}
	return track{
		Ticks: a.Ticks(), Now: a.positionOf(a.now),
		Changed: mark(s.ChangedAt), MaxAge: mark(s.OverdueAt), Expires: mark(s.ExpiresAt), EarlierExpires: mark(earlierExpiry(s)),
	}
}
