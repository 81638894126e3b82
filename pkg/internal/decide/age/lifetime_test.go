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
	l := LifetimeOf(endingIn(3*time.Hour), Age{Since: noon}, Lease{}, v1alpha1.DeliveryLifetime{}, false)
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

func TestEndOfTheEarlierCertificateOutlastsOtherChanges(t *testing.T) {
	first, renewed := endingIn(time.Hour), endingIn(90*text.Day)
	l := LifetimeOf(first, Age{Since: noon}, Lease{}, v1alpha1.DeliveryLifetime{}, false)
	if l.EarlierExpiresAt != nil {
		t.Errorf("a first certificate has a predecessor: %s", l.EarlierExpiresAt)
	}
	// The renewal, an edit of the metadata, and a change to another key.
	for _, same := range []bool{false, true, false} {
		l = LifetimeOf(renewed, Age{Since: noon}, Lease{}, l, same)
		if !TimeOf(l.EarlierExpiresAt).Equal(first.Lifetime.Expiry.At) {
			t.Fatalf("the earlier certificate ends at %v, want %s", l.EarlierExpiresAt, first.Lifetime.Expiry.At)
		}
	}
}
