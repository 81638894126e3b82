package kinds

import (
	"encoding/binary"
	"hash/maphash"
	"strings"
	"unique"

	"k8s.io/apimachinery/pkg/util/sets"
)

// maxKeySums bounds the memory for the keys of one content. It has room for a few thousand.
const maxKeySums = 128 << 10

var keySeed = maphash.MakeSeed()

// KeySums has the keys of a Secret or ConfigMap, each with a digest of its value. Copies with equal content share the
// memory for it. The digests mean nothing outside this process. The zero value stands for keys that are unknown, or too
// many to keep.
type KeySums struct {
	// packed has, for each key, its name, a zero byte and eight bytes of digest.
	packed unique.Handle[string]
}

// KeySums digests each key.
func (c Content) KeySums() KeySums {
	var packed []byte
	for _, key := range c.Keys() {
		sum := maphash.String(keySeed, c.Text[key])
		if value, isBinary := c.Binary[key]; isBinary {
			sum = maphash.Bytes(keySeed, value)
		}
		packed = append(packed, key...)
		packed = append(packed, 0)
		packed = binary.BigEndian.AppendUint64(packed, sum)
		if len(packed) > maxKeySums {
			return KeySums{}
		}
	}
	return KeySums{unique.Make(string(packed))}
}

// Known is false for the zero value.
func (k KeySums) Known() bool { return k != KeySums{} }

func (k KeySums) unpack() map[string]string {
	sums := map[string]string{}
	if !k.Known() {
		return sums
	}
	for rest := k.packed.Value(); rest != ""; {
		name, after, _ := strings.Cut(rest, "\x00")
		sums[name] = after[:8]
		rest = after[8:]
	}
	return sums
}

// Names returns the keys.
func (k KeySums) Names() sets.Set[string] { return sets.KeySet(k.unpack()) }

// Compare returns the keys that were added, removed or changed, and says whether any key stayed the same. Both values
// must be Known.
func (k KeySums) Compare(other KeySums) (changed []string, anySame bool) {
	before, after := k.unpack(), other.unpack()
	for _, name := range sets.List(sets.KeySet(before).Union(sets.KeySet(after))) {
		if before[name] == after[name] {
			anySame = true
		} else {
			changed = append(changed, name)
		}
	}
	return changed, anySame
}

// String keeps the digests out of whatever prints a value that holds them.
func (KeySums) String() string { return "[digests]" }
