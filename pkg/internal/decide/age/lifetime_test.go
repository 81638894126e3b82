package age

import (
	"slices"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var noon = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

func endingIn(d time.Duration) *source.Source {
	return &source.Source{Lifetime: source.Lifetime{
		MaxAge: time.Hour, Expiry: source.Expiry{At: noon.Add(d), By: v1alpha1.ExpiresByCertificate, NoticeAt: noon.Add(d - time.Hour)},
	}}
}

func TestWarningsComeAtTheirTimes(t *testing.T) {
	l := LifetimeOf(endingIn(3*time.Hour), Age{Since: noon}, Lease{}, v1alpha1.DeliveryLifetime{}, noon)
	var said []string
	for now, wait := noon, time.Second; wait > 0; now = now.Add(wait) {
		said = append(said, now.Format(time.Kitchen)+" "+Overdue(l, now).Reason+" "+Expiring(l, now).Advice().Cause)
		wait = UntilNextWarning(l, now)
	}
	want := []string{
		"12:00PM  ", "1:00PM Overdue ", "2:00PM Overdue A certificate in it ends at 2027-01-01T15:00:00Z",
		"3:00PM Overdue A certificate in it ended at 2027-01-01T15:00:00Z",
	}
	if !slices.Equal(said, want) {
		t.Errorf("got %q, want %q", said, want)
	}
}

func TestEachHolderHasTheFirstEndThatItMayHave(t *testing.T) {
	day := func(n int) time.Time { return noon.Add(time.Duration(n) * text.Day) }
	var l v1alpha1.DeliveryLifetime
	// A certificate for 90 days is renewed every 10, and each time its metadata and another key are edited too.
	for n := 0; n <= 60; n += 10 {
		for _, replacedAt := range []time.Time{day(n), {}, day(n + 1)} {
			l = LifetimeOf(endingIn(time.Duration(n+90)*text.Day), Age{Since: day(n)}, Lease{}, l, replacedAt)
		}
	}
	// The four entries start with the one replaced on day 40, which also stands for all before it.
	for since, want := range map[int]time.Time{5: day(90), 35: day(90), 45: day(130), 55: day(140), 61: {}} {
		if got := EarliestEndSince(l, day(since)); !got.Equal(want) {
			t.Errorf("a pod from day %d may hold what ends at %s, want %s", since, got, want)
		}
	}
}
