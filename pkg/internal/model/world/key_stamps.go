package world

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// otherKeys is the entry of the annotation keys-changed-at for all keys that it does not name.
const otherKeys = "*"

// maxKeyStamps bounds the bytes of the annotation keys-changed-at, since the cache keeps it for each copy.
const maxKeyStamps = 2 << 10

// keyStamps is the annotation keys-changed-at, parsed.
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

// keyStamps parses the annotation keys-changed-at. Its latest time must be ChangedAt. If not, somebody has moved
// ChangedAt without updating the list, and all keys count as changed at ChangedAt.
func (s Stamps) keyStamps() keyStamps {
	all, newest := keyStamps{byKey: map[string]Stamp{}}, Stamp(0)
	for item := range strings.SplitSeq(s.keysChangedAt, ",") {
		key, value, _ := strings.Cut(item, "=")
		value, change, _ := strings.Cut(value, "/")
		if at := cmp.Or(ParseStamp(value), s.ChangedAt); key == otherKeys {
			all.others = Stamps{ChangedAt: at, Change: parseChange(change)}
		} else {
			all.byKey[key] = at
			newest = max(newest, at)
		}
	}
	if newest != s.ChangedAt || all.others.ChangedAt == 0 {
		return keyStamps{map[string]Stamp{}, Stamps{ChangedAt: s.ChangedAt, Change: s.Change}}
	}
	return all
}

// withKeys returns the stamps with a time for each key. If the annotation would be too long, the oldest times are
// merged. That can only make a key look changed later than it was, which is the safe error.
func (s Stamps) withKeys(all keyStamps) Stamps {
	for {
		items := []string{strings.TrimSuffix(otherKeys+"="+all.others.ChangedAt.String()+"/"+changeWords[all.others.Change], "/")}
		oldest := s.ChangedAt
		for _, key := range slices.Sorted(maps.Keys(all.byKey)) {
			if at := all.byKey[key]; at > all.others.ChangedAt {
				items = append(items, key+"="+at.String())
				oldest = min(oldest, at)
			}
		}
		s.keysChangedAt = ""
		if len(items) > 1 {
			s.keysChangedAt = strings.Join(items, ",")
		}
		if len(s.keysChangedAt) <= maxKeyStamps {
			return s
		}
		all.others = Stamps{ChangedAt: oldest, Change: Updated}
	}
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
