package world

import (
	"cmp"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// ContentChange says how a copy came by its content.
type ContentChange uint8

const (
	// Created means that the copy has the content with which it was made.
	Created ContentChange = iota
	// Updated means that the copy has had other content, or was created so soon after another object of its name that a
	// kubelet may still serve that object.
	Updated
	// Replaced means that it has taken the place of an immutable copy, which a kubelet may still serve.
	Replaced
	// Adopted means that it was an object of somebody else's, which had this content already.
	Adopted
	// Written means that somebody wrote a foreign object then, which may or may not have changed its content.
	Written
)

var changeWords = []string{Created: "", Updated: "updated", Replaced: "replaced", Adopted: "adopted", Written: "written"}

// MarshalText returns the word that is stored.
func (c ContentChange) MarshalText() ([]byte, error) { return []byte(changeWords[c]), nil }

// UnmarshalText reads what MarshalText has written.
func (c *ContentChange) UnmarshalText(word []byte) error {
	*c = parseChange(string(word))
	return nil
}

// Stamp is the time of a change to a copy, in milliseconds, which is the precision of the annotation changed-at. The
// zero value means that the time is unknown.
type Stamp int64

// StampOf rounds up, so that a stamp is never before the moment that it stands for.
func StampOf(t time.Time) Stamp { return Stamp(t.Add(time.Millisecond - 1).UnixMilli()) }

// ParseStamp returns the zero Stamp for what is not a time.
func ParseStamp(value string) Stamp {
	t, err := time.Parse(time.RFC3339, value)
	if err != nil {
		return 0
	}
	return StampOf(t)
}

// Time returns the zero time for the zero Stamp.
func (s Stamp) Time() time.Time {
	if s == 0 {
		return time.Time{}
	}
	return time.UnixMilli(int64(s)).UTC()
}

func (s Stamp) String() string { return s.Time().Format("2006-01-02T15:04:05.000Z07:00") }

// After returns the stamp for a change that is made now. It is later than s even if a predecessor's clock ran a
// little ahead, because a workload is restarted only for a stamp that is newer than its last.
func (s Stamp) After(now time.Time) Stamp {
	if s.Time().After(now.Add(time.Minute)) {
		return StampOf(now)
	}
	return max(StampOf(now), s+1)
}

// Stamps say when and how a copy came by its content.
type Stamps struct {
	// ChangedAt is zero if the time is unknown. The copies that the release d096084 has stored have none until their
	// content changes.
	ChangedAt Stamp
	// keysChangedAt is the annotation keys-changed-at, which has a time for each key. It is empty if all keys count as
	// changed at ChangedAt.
	keysChangedAt string
	Change        ContentChange
}

func parseChange(word string) ContentChange {
	return ContentChange(max(slices.Index(changeWords, word), 0)) //nolint:gosec // An index into a few words.
}

// ChangeOnUpdate returns the ContentChange that an object has once it gets other content. replaces says that an immutable
// object is deleted for that. Replaced stays for good, because a kubelet may serve the immutable object for any length
// of time.
func (o *Object) ChangeOnUpdate(replaces bool) ContentChange {
	if o.Change == Replaced || replaces {
		return Replaced
	}
	return Updated
}

// StampAgain writes annotations that move the time of the copy's last change to now.
func (o *Object) StampAgain(annotations map[string]string, now time.Time) {
	next, all := o.Stamps, o.keyStamps()
	next.ChangedAt = o.ChangedAt.After(now)
	for key, at := range all.byKey {
		if at == o.ChangedAt {
			all.byKey[key] = next.ChangedAt
		}
	}
	// Somebody else has changed the content. We do not know which keys, so all count as changed.
	if o.Unstamped {
		all = keyStamps{}
		next.Change = o.ChangeOnUpdate(false)
	}
	next.withKeys(all).Annotate(annotations)
}

// Annotate replaces the stamps in a copy's annotations.
func (s Stamps) Annotate(annotations map[string]string) {
	removeStamps(annotations)
	if s.ChangedAt != 0 {
		annotations[v1alpha1.AnnotationChangedAt] = s.ChangedAt.String()
	}
	if s.keysChangedAt != "" {
		annotations[v1alpha1.AnnotationKeysChangedAt] = s.keysChangedAt
	}
	if s.Change != Created {
		annotations[v1alpha1.AnnotationChange] = changeWords[s.Change]
	}
}

func removeStamps(annotations map[string]string) {
	delete(annotations, v1alpha1.AnnotationChangedAt)
	delete(annotations, v1alpha1.AnnotationKeysChangedAt)
	delete(annotations, v1alpha1.AnnotationChange)
}

func readStamps(annotations map[string]string) Stamps {
	s := Stamps{ChangedAt: ParseStamp(annotations[v1alpha1.AnnotationChangedAt]), Change: parseChange(annotations[v1alpha1.AnnotationChange])}
	if keys := annotations[v1alpha1.AnnotationKeysChangedAt]; len(keys) <= maxKeyStamps {
		s.keysChangedAt = keys
	}
	return s
}

// ContentSince returns the earliest time from which a copy is known to have had its content, in this cluster or in
// the one that it was restored from. It is zero if nothing is known.
func (o *Object) ContentSince() Stamp {
	if o.Unstamped {
		return 0
	}
	return cmp.Or(o.Attached().BackedUp, o.ChangedAt)
}
