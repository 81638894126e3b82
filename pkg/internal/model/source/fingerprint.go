package source

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Shape is how one share makes its copies from the source's content. It has the share's annotations keys and substitute
// as they were written.
type Shape struct {
	// Name is the copies' name.
	Name       string `json:"name"`
	Keys       string `json:"keys,omitempty"`
	Substitute string `json:"substitute,omitempty"`
}

// Fingerprint identifies what one version of a source gives its copies. It holds a digest of the content, so the only
// place where it may be stored is the data of a Secret.
type Fingerprint struct {
	Digest string `json:"digest"`
	// Shapes has the shape of each share, by suffix.
	Shapes map[string]Shape `json:"shapes"`
}

// String keeps the digest out of whatever prints a value that holds one.
func (Fingerprint) String() string { return "[digest]" }

// Equal says whether two fingerprints are of the same content and shapes.
func (f Fingerprint) Equal(other Fingerprint) bool {
	return f.Digest == other.Digest && maps.Equal(f.Shapes, other.Shapes)
}

// Fingerprint identifies the content and the shapes of this version. The source must be valid.
func (s *Source) Fingerprint() Fingerprint {
	encoded, _ := json.Marshal(s.content) // It was decoded from the server's answer, so it encodes.
	digest := sha256.Sum256(encoded)
	f := Fingerprint{Digest: hex.EncodeToString(digest[:]), Shapes: map[string]Shape{}}
	for _, share := range s.Shares {
		f.Shapes[share.Suffix] = Shape{share.Name, share.shape.Keys, share.shape.Substitute}
	}
	return f
}

// Matches says whether the source still gives its copies the values that it gave when a fingerprint was taken. If it
// does, an edit needs no rotation. A new audience, a new share or a key that is taken away changes no value, and so
// still matches.
func (s *Source) Matches(rules *settings.Rules, f Fingerprint) bool {
	if f.Digest == "" || f.Digest != s.Fingerprint().Digest {
		return false
	}
	for share, earlier := range s.EarlierShares(rules, s.content, f.Shapes) {
		sameValues := earlier != nil && earlier.Template.Sum == share.Template.Sum && earlier.tokensSum() == share.tokensSum()
		if !sameValues {
			return false
		}
	}
	return true
}

func (s *Share) tokensSum() kinds.Sum {
	if s.Substitution == nil {
		return kinds.Sum{}
	}
	return s.Substitution.Sum()
}
