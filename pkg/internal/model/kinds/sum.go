package kinds

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"hash"
	"io"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Sum is a digest that the cache keeps in place of content. It must never be stored or printed, because a weak
// password can be guessed from its digest.
type Sum struct {
	all [16]byte
	// fixed covers the fields that the API server will not change.
	fixed     [8]byte
	immutable bool
}

// Sum digests content of this kind.
func (id ID) Sum(c Content) Sum {
	sum := Sum{immutable: c.Immutable}
	fixed := sha256.Sum256(id.fixedPart(c))
	copy(sum.fixed[:], fixed[:])

	h := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(c.Binary)) {
		writeKey(h, 'b', key, len(c.Binary[key]))
		h.Write(c.Binary[key])
	}
	for _, key := range slices.Sorted(maps.Keys(c.Text)) {
		writeKey(h, 't', key, len(c.Text[key]))
		_, _ = io.WriteString(h, c.Text[key])
	}
	if len(c.Fields) > 0 {
		h.Write(encode(c.Fields))
	}
	copy(sum.all[:], h.Sum(nil))
	return sum
}

func writeKey(h hash.Hash, section byte, key string, size int) {
	h.Write(binary.AppendVarint(append(append([]byte{section}, key...), 0), int64(size)))
}

func (id ID) fixedPart(c Content) []byte {
	switch id {
	case RoleBindings:
		return encode(c.Fields["roleRef"])
	case ResourceQuotas:
		scopes, _, _ := unstructured.NestedStringSlice(c.Fields, "spec", "scopes")
		slices.Sort(scopes)
		return encode(scopes)
	default:
		return []byte(c.Type)
	}
}

// encode cannot fail on what was decoded from JSON, and sorts the keys of maps.
func encode(value any) []byte {
	encoded, _ := json.Marshal(value)
	return encoded
}

// CanBecome says whether an update can turn this content into the other.
func (s Sum) CanBecome(other Sum) bool {
	return s == other || (s.fixed == other.fixed && !s.immutable)
}

// Immutable says whether the content has the immutable flag.
func (s Sum) Immutable() bool { return s.immutable }

// SameData says whether two contents are equal apart from the immutable flag.
func (s Sum) SameData(other Sum) bool { return s.all == other.all && s.fixed == other.fixed }

// String keeps the digest out of whatever prints a value that holds one.
func (Sum) String() string { return "[digest]" }
