package source

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Shape is how one share makes its copies' content from the source's: its annotations keys and substitute, as written.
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

// Content returns all that the source holds, its seed included.
func (s *Source) Content() kinds.Content { return s.content }

// Fingerprint is for a source that is valid.
func (s *Source) Fingerprint() Fingerprint {
	encoded, _ := json.Marshal(s.content) // It was decoded from the server's answer, so it encodes.
	digest := sha256.Sum256(encoded)
	f := Fingerprint{Digest: hex.EncodeToString(digest[:]), Shapes: map[string]Shape{}}
	for _, share := range s.Shares {
		f.Shapes[share.Suffix] = Shape{share.Name, share.shape.Keys, share.shape.Substitute}
	}
	return f
}

// Matches says whether the source has the content of a fingerprint, and gives no copy a value that that version would
// not. A new audience, a new share and a key that is taken away are therefore no difference.
func (s *Source) Matches(rules *settings.Rules, f Fingerprint) bool {
	if f.Digest == "" || f.Digest != s.Fingerprint().Digest {
		return false
	}
	for share, earlier := range s.SharesOf(rules, s.content, f.Shapes) {
		if earlier == nil || earlier.Template.Sum != share.Template.Sum || earlier.tokensSum() != share.tokensSum() {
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

// SharesOf returns, for each share of the source, the share that gives out an earlier content in its place. That has
// the present metadata, and no key that the present share has ceased to list. It is nil if the content does not fit it.
func (s *Source) SharesOf(rules *settings.Rules, content kinds.Content, shapes map[string]Shape) map[*Share]*Share {
	p := parser{rules: rules, source: s, content: content}
	seedErr, all := p.takeSeed(), map[*Share]*Share{}
	for _, share := range s.Shares {
		if all[share] = nil; seedErr == nil {
			all[share] = p.reshape(share, s.earlierShape(share, shapes))
		}
	}
	return all
}

// earlierShape returns the shape that a share's copies have had. A share that is new may have taken the place of one
// that had the same name for its copies. If it has not, it has always had the shape that it has now.
func (s *Source) earlierShape(share *Share, shapes map[string]Shape) Shape {
	if shape, existed := shapes[share.Suffix]; existed {
		return shape
	}
	for _, suffix := range slices.Sorted(maps.Keys(shapes)) {
		if shapes[suffix].Name == share.Name && !slices.ContainsFunc(s.Shares, func(other *Share) bool { return other.Suffix == suffix }) {
			return shapes[suffix]
		}
	}
	return share.shape
}

func (p *parser) reshape(present *Share, shape Shape) *Share {
	share := *present
	share.Template.Content, share.Substitution = p.content, nil
	keys := p.keysAtHand(shape.Keys)
	// Taking a key off the list is a revocation, so the present list applies at once. The keys that stay keep their values.
	losesKey := present.SomeKeys && !sets.New(present.Template.Content.Keys()...).IsSuperset(sets.KeySet(keys))
	if losesKey {
		// A key that is new on the list comes along only if it is another name for a value that the copy had.
		listed, had := p.keysAtHand(present.shape.Keys), sets.New(slices.Collect(maps.Values(keys))...)
		maps.DeleteFunc(listed, func(_, old string) bool { return !had.Has(old) })
		for _, name := range present.Template.Content.Keys() {
			if old, stays := keys[name]; stays {
				listed[name] = old
			}
		}
		keys = listed
	}
	if shape.Keys != "" || losesKey {
		share.Template.Content = p.content.Select(keys)
	}
	share.Template.Sum = p.source.Kind.Sum(share.Template.Content)
	share.Template.Size += share.Template.Content.Size() - present.Template.Content.Size()
	if shape.Substitute == "" {
		return &share
	}
	var err error
	if share.Substitution, err = p.substitution(&share, shape.Substitute); err != nil {
		return nil
	}
	return &share
}

// keysAtHand maps the keys of a copy to those of the content, and leaves out what the content lacks. An empty list
// stands for all keys.
func (p *parser) keysAtHand(list string) map[string]string {
	keys, present := maps.Collect(keysIn(list)), sets.New(p.content.Keys()...)
	if list == "" {
		for key := range present {
			keys[key] = key
		}
	}
	maps.DeleteFunc(keys, func(_, old string) bool { return !present.Has(old) })
	return keys
}
