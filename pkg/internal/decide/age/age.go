// Package age works out how old a source's content is, and whether the source is overdue or expiring.
//
// No digest of a value may be stored outside a Secret, so a new leader cannot simply compare the content with what its
// predecessor saw. It goes by evidence instead: the Delivery, the source's managedFields, and the stamps of the copies
// that have the present content. Start with OnFirstSight in age.go. copies.go gathers the stamps, and lifetime.go
// turns an age into a status and its warnings.
package age

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// Age says since when a source has had its content.
type Age struct {
	Since time.Time
	// MayBeOlder says that nobody saw the content come, so that it is at least that old.
	MayBeOlder bool
}

// Or returns the greater of two ages that are known of one content. Of two equal ones it takes the receiver.
func (a Age) Or(other Age) Age {
	other.Since = other.Since.Truncate(time.Second)
	if a.Since.IsZero() || (!other.Since.IsZero() && other.Since.Before(a.Since)) {
		return other
	}
	return a
}

func atLeast(since time.Time) Age { return Age{since.Truncate(time.Second), true} }

// OnFirstSight returns the age of a content that the caller has not seen come. stored is the source's Delivery, or nil.
// same says that the Delivery is about this content.
func OnFirstSight(src *source.Source, stored *v1alpha1.Delivery, oldest OldestCopies, seenAt time.Time) (a Age, same bool) {
	if isAbout(stored, src, oldest) {
		return Recorded(stored.Status.DeliveryLifetime).Confirmed(src), true
	}
	a = atLeast(seenAt).Or(atLeast(oldest.ofAllShares().since))
	// A Delivery that the release 5ab94ce has stored has no changedAt, but says since when the copies have this version.
	if stored != nil && stored.Status.SourceVersion == src.Version && stored.Status.DeliveredAt != nil {
		a = a.Or(atLeast(stored.Status.DeliveredAt.Time))
	}
	return a.Confirmed(src), false
}

// IsOnRecord says whether a Delivery has the age of this very version, so that the copies need not be looked at.
func IsOnRecord(stored *v1alpha1.Delivery, src *source.Source) bool {
	return stored != nil && stored.Status.ChangedAt != nil && stored.Status.SourceVersion == src.Version
}

// isAbout says whether a source still has the content whose age a Delivery has recorded.
func isAbout(stored *v1alpha1.Delivery, src *source.Source, oldest OldestCopies) bool {
	if IsOnRecord(stored, src) {
		return true
	}
	if stored == nil || stored.Status.ChangedAt == nil || stored.Status.ContentSeenAt == nil {
		return false
	}
	recordedAt, written, witness := stored.Status.ContentSeenAt.Time, src.Lifetime.WrittenAt, oldest.ofAllShares()
	// The server rounds its times down to seconds, so a write in the second of the record may have come after it.
	writtenBefore := !written.IsZero() && !written.Add(time.Second).After(recordedAt)
	writtenInThatSecond := !written.IsZero() && !written.After(recordedAt)
	restoredTogether := stored.CreationTimestamp.After(recordedAt) && src.Lifetime.CreatedAt.After(recordedAt) && !written.After(src.Lifetime.CreatedAt)
	switch {
	case !oldest.whole.adopted && !oldest.whole.since.IsZero() && oldest.whole.since.Before(stored.Status.ChangedAt.Time):
		return false // A copy has had this content since before the recorded one came, so that has been reverted.
	case writtenBefore, !witness.since.IsZero() && !witness.since.After(recordedAt):
		return true
	case witness.updated:
		return false // Even the oldest copy has had other content since the record.
	default:
		return writtenInThatSecond || restoredTogether
	}
}

// OnChange returns the age of a content that has taken the place of another. The earlier one was last seen in a version
// with the Lifetime before. A copy that was held back can show that the content is an old one which has come back.
func OnChange(src *source.Source, before source.Lifetime, oldest OldestCopies, seenAt time.Time) Age {
	a := Age{Since: seenAt.Truncate(time.Second)}
	// The watch may have lagged. The removal of a key moves no time in managedFields, though.
	if src.Lifetime.WrittenAt.After(before.WrittenAt) {
		a = a.Or(Age{Since: src.Lifetime.WrittenAt})
	}
	return a.Or(atLeast(oldest.whole.since)).Confirmed(src)
}

// Confirmed adds what a version of the source says of the content that has this age.
func (a Age) Confirmed(src *source.Source) Age {
	// A restore can put the original managedFields back after it has made the object.
	if a.MayBeOlder {
		a = a.Or(atLeast(src.Lifetime.WrittenAt))
	}
	if issued := src.Lifetime.IssuedAt; !issued.IsZero() {
		return Age{Since: issued.Truncate(time.Second)}.Or(a)
	}
	return a
}

// Recorded returns the age that a status has.
func Recorded(l v1alpha1.DeliveryLifetime) Age { return Age{TimeOf(l.ChangedAt), l.MayBeOlder} }

// TimeOf returns the zero time for a field that is absent.
func TimeOf(t *metav1.Time) time.Time { return ptr.Deref(t, metav1.Time{}).UTC() }
