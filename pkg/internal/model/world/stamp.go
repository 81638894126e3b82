package world

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// ContentChange says how a copy came by its content.
type ContentChange uint8

const (
	// Created means that the copy has the content with which it was made.
	Created ContentChange = iota
	// Updated means that it has had other content, or has closely followed an object that may have had.
	Updated
	// Replaced means that it has taken the place of an immutable copy, which a kubelet may still serve.
	Replaced
	// Adopted means that it was an object of somebody else's, which had this content already.
	Adopted
)

var changeWords = []string{Created: "", Updated: "updated", Replaced: "replaced", Adopted: "adopted"}

// Stamp is a moment in milliseconds, which is as fine as the annotations that hold one. The zero value is no moment.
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
	// ChangedAt is zero for a copy of which that is not known.
	ChangedAt Stamp
	// keysChangedAt is the annotation that tells the keys apart. It is empty if all count as changed at ChangedAt.
	keysChangedAt string
	Change        ContentChange
}

// otherKeys stands, in the annotation keys-changed-at, for all keys that it does not name.
const otherKeys = "*"

// maxKeyStamps bounds that annotation, since each copy has its own.
const maxKeyStamps = 2 << 10

// keyStamps is that annotation, parsed.
type keyStamps struct {
	byKey map[string]Stamp
	// others is when and how the keys that byKey lacks came by their values.
	others Stamps
}

// For returns the stamps of the last change to any of some keys. nil stands for all keys.
func (s Stamps) For(keys []string) Stamps {
	if keys == nil || s.keysChangedAt == "" {
		return Stamps{ChangedAt: s.ChangedAt, Change: s.Change}
	}
	all := s.keyStamps()
	newest := all.others
	for _, key := range keys {
		if at := all.byKey[key]; at > newest.ChangedAt {
			newest = Stamps{ChangedAt: at, Change: Updated}
		}
	}
	return newest
}

// keyStamps does not believe a list that ends before ChangedAt, since whoever moved that has not kept the list.
func (s Stamps) keyStamps() keyStamps {
	all, newest := keyStamps{byKey: map[string]Stamp{}}, Stamp(0)
	for item := range strings.SplitSeq(s.keysChangedAt, ",") {
		key, value, _ := strings.Cut(item, "=")
		value, change, _ := strings.Cut(value, "/")
		if at := cmp.Or(ParseStamp(value), s.ChangedAt); key == otherKeys {
			all.others = Stamps{ChangedAt: at, Change: parseChange(change)}
		} else {
			all.byKey[key], newest = at, max(newest, at)
		}
	}
	if newest != s.ChangedAt || all.others.ChangedAt == 0 {
		return keyStamps{map[string]Stamp{}, Stamps{ChangedAt: s.ChangedAt, Change: s.Change}}
	}
	return all
}

// withKeys notes the stamps of the keys. If they do not fit, the oldest are merged, which only makes keys look younger.
func (s Stamps) withKeys(all keyStamps) Stamps {
	for {
		items, oldest := []string{strings.TrimSuffix(otherKeys+"="+all.others.ChangedAt.String()+"/"+changeWords[all.others.Change], "/")}, s.ChangedAt
		for _, key := range slices.Sorted(maps.Keys(all.byKey)) {
			if at := all.byKey[key]; at > all.others.ChangedAt {
				items, oldest = append(items, key+"="+at.String()), min(oldest, at)
			}
		}
		if s.keysChangedAt = ""; len(items) > 1 {
			s.keysChangedAt = strings.Join(items, ",")
		}
		if len(s.keysChangedAt) <= maxKeyStamps {
			return s
		}
		all.others = Stamps{ChangedAt: oldest, Change: Updated}
	}
}

func parseChange(word string) ContentChange {
	return ContentChange(max(slices.Index(changeWords, word), 0)) //nolint:gosec // An index into four words.
}

// ChangeOnUpdate is the Change of an object that gets other content. Having replaced an immutable one is never forgotten.
func (o *Object) ChangeOnUpdate(replaces bool) ContentChange {
	if o.Change == Replaced || replaces {
		return Replaced
	}
	return Updated
}

// StampAgain moves the stamp of a copy's last change to now, on its annotations.
func (o *Object) StampAgain(annotations map[string]string, now time.Time) {
	next, all := o.Stamps, o.keyStamps()
	next.ChangedAt = o.ChangedAt.After(now)
	for key, at := range all.byKey {
		if at == o.ChangedAt {
			all.byKey[key] = next.ChangedAt
		}
	}
	// Nothing says which keys somebody else has changed.
	if o.Unstamped {
		all, next.Change = keyStamps{}, o.ChangeOnUpdate(false)
	}
	next.withKeys(all).Annotate(annotations)
}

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

// WithChangedKeys completes the stamps for new content, so that the keys which keep their values also keep their times.
func (o *Object) WithChangedKeys(next Stamps, want kinds.KeySums) Stamps {
	if !o.Keys.Known() || !want.Known() || o.ChangedAt == 0 {
		return next
	}
	changed, anySame := o.Keys.Compare(want)
	if !anySame || len(changed) == 0 {
		return next
	}
	all := o.keyStamps()
	for _, key := range changed {
		all.byKey[key] = next.ChangedAt
	}
	return next.withKeys(all)
}
