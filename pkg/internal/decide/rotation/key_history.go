package rotation

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"reflect"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// A foreign object has no stamp, and we must not write one on it. This file works the stamps out instead, by comparing
// digests of the keys with those that were seen before. Where there are none, it goes by managedFields.

// maxRemovedKeys is how many removed keys keep a time of their own.
const maxRemovedKeys = 32

// KeyHistory says when the keys of one foreign Secret or ConfigMap last changed. It is not changed once it is shared.
// Its JSON is part of the Digests.
type KeyHistory struct {
	// Keys is sorted by name.
	Keys []KeyChange `json:"keys,omitempty"`
	// Others stands for every key that Keys lacks.
	Others KeyChange `json:"others,omitzero"`
	// Missing says that the object does not exist at present.
	Missing bool `json:"missing,omitempty"`
	// BackAt is when it was last made again after it had been missing.
	BackAt world.Stamp `json:"backAt,omitempty"`
	// WasImmutable says that an object of this name is or has been immutable.
	WasImmutable bool `json:"wasImmutable,omitempty"`
}

// KeyChange is the last change of one key.
type KeyChange struct {
	Name string `json:"name,omitempty"`
	// Digest is empty for a key that has been removed.
	Digest string              `json:"digest,omitempty"`
	At     world.Stamp         `json:"at"`
	Change world.ContentChange `json:"change,omitzero"`
}

// WithoutObject returns the history after the object was found not to exist. The digests stay, so that an object which
// comes back with the same content is no change. h may be nil.
func (h *KeyHistory) WithoutObject() *KeyHistory {
	next := ptr.Deref(h, KeyHistory{})
	next.Missing = true
	return &next
}

// With returns the history after the object was read at the time now. h is nil if it has never been read.
func (h *KeyHistory) With(kind kinds.Kind, obj kinds.Object, salt string, now time.Time) *KeyHistory {
	before := ptr.Deref(h, KeyHistory{})
	content, _ := kind.Read(obj)
	next := &KeyHistory{Others: before.Others, BackAt: before.BackAt, WasImmutable: before.WasImmutable || content.Immutable}
	writes := writeTimes{created: obj.GetCreationTimestamp().Time, byKey: world.LastWrites(obj), now: now}
	firstRead := before.Others.At == 0
	if firstRead {
		next.Others = KeyChange{At: world.StampOf(writes.created)}
	} else if before.Missing {
		next.BackAt = world.StampOf(writes.created.Add(time.Second))
	}

	for _, name := range content.Keys() {
		key, digest := before.key(name), digestOf(content, name, salt)
		switch {
		case firstRead:
			key = writes.ofUnknownKey(name)
		case key.Digest != digest:
			key = writes.ofChangedKey(name, key.At)
		}
		key.Name, key.Digest = name, digest
		next.Keys = append(next.Keys, key)
	}
	next.addRemoved(before.Keys, now)
	return next
}

// addRemoved adds the earlier keys that the object no longer has. The oldest removals are merged into Others, which can
// only make a key look changed later than it was.
func (h *KeyHistory) addRemoved(earlier []KeyChange, now time.Time) {
	var removed []KeyChange
	for _, key := range earlier {
		if h.key(key.Name).Digest != "" {
			continue
		}
		if key.Digest != "" {
			// The server notes no time for a removal.
			key = KeyChange{Name: key.Name, At: key.At.After(now), Change: world.Updated}
		}
		removed = append(removed, key)
	}
	slices.SortStableFunc(removed, func(a, b KeyChange) int { return cmp.Compare(b.At, a.At) })
	if len(removed) > maxRemovedKeys {
		h.Others = KeyChange{At: max(h.Others.At, removed[maxRemovedKeys].At), Change: world.Updated}
		removed = removed[:maxRemovedKeys]
	}
	h.Keys = slices.Concat(h.Keys, removed)
	slices.SortFunc(h.Keys, func(a, b KeyChange) int { return cmp.Compare(a.Name, b.Name) })
}

func (h *KeyHistory) key(name string) KeyChange {
	if i, found := slices.BinarySearchFunc(h.Keys, name, func(key KeyChange, name string) int { return cmp.Compare(key.Name, name) }); found {
		return h.Keys[i]
	}
	return h.Others
}

func digestOf(content kinds.Content, key, salt string) string {
	mac := hmac.New(sha256.New, []byte(salt))
	mac.Write(content.Binary[key])
	mac.Write([]byte(content.Text[key]))
	return base64.RawStdEncoding.EncodeToString(mac.Sum(nil)[:12])
}

// writeTimes is what the API server has noted about the writes to an object. It rounds its times down to seconds.
type writeTimes struct {
	created, now time.Time
	byKey        map[string]time.Time
}

// latest returns a time by which a key certainly had its value, or zero if the server has noted none that can be right.
func (w writeTimes) latest(key string) world.Stamp {
	written, noted := w.byKey[key]
	if !noted || written.After(w.now.Add(maxClockSkew)) {
		return 0
	}
	// An object from a backup brings the times of its earlier life.
	return world.StampOf(later(written, w.created).Add(time.Second))
}

// ofUnknownKey is for a key whose earlier values were never seen.
func (w writeTimes) ofUnknownKey(name string) KeyChange {
	switch latest := w.latest(name); {
	case latest == 0:
		return KeyChange{At: world.StampOf(w.now), Change: world.Written}
	case w.byKey[name].After(w.created):
		return KeyChange{At: latest, Change: world.Written}
	default:
		return KeyChange{At: world.StampOf(w.created), Change: world.Created}
	}
}

// ofChangedKey prefers the server's time to the present. The change may have been made while no controller ran, and the
// pods that have started since then need no restart.
func (w writeTimes) ofChangedKey(name string, previous world.Stamp) KeyChange {
	if latest := w.latest(name); latest > previous {
		return KeyChange{At: latest, Change: world.Updated}
	}
	return KeyChange{At: previous.After(w.now), Change: world.Updated}
}

// For returns the stamps of the last change that matters to one way of reading the object.
func (h *KeyHistory) For(use Use) (stamps world.Stamps) {
	consider := func(key KeyChange) {
		if key.At > stamps.ChangedAt || (key.At == stamps.ChangedAt && key.Change == world.Updated) {
			stamps = world.Stamps{ChangedAt: key.At, Change: key.Change}
		}
	}
	for _, name := range use.Keys {
		consider(h.key(name))
	}
	if use.Keys == nil {
		consider(h.Others)
		for _, key := range h.Keys {
			consider(key)
		}
	}
	// A pod that can start without the object may have done so while that was missing.
	if !use.Required {
		consider(KeyChange{At: h.BackAt, Change: world.Written})
	}
	return stamps
}

// Equal says whether two histories are the same. Either may be nil.
func (h *KeyHistory) Equal(other *KeyHistory) bool { return reflect.DeepEqual(h, other) }

// BytesPerObject is about what the controller needs to follow an object without keys.
const BytesPerObject = 768

// Size is about how many bytes the controller needs to follow the object. It is 0 for nil.
func (h *KeyHistory) Size() int {
	if h == nil {
		return 0
	}
	size := BytesPerObject
	for _, key := range h.Keys {
		size += 64 + len(key.Name) + len(key.Digest)
	}
	return size
}
