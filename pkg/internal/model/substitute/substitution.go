package substitute

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Substitution is the tokens of one share, and where in its template they occur. It keeps no result, so its
// memory does not grow with the tenants.
type Substitution struct {
	// Tokens has the longest first.
	Tokens []Token
	kind   kinds.ID
	seed   []byte
	// starts says which bytes a token can begin with.
	starts [256]bool
	// inContent and inMetadata count the occurrences of each token.
	inContent, inMetadata []int
	// labels and annotations are the keys whose values have a token.
	labels, annotations []string
	// contentSize is that of the template.
	contentSize int
}

// New finds the tokens in a template. Of its metadata, it looks only at what is passed on, and never at our own marks.
// seed is nil unless the source has one.
func New(tokens []Token, kind kinds.ID, t object.Template, passedOn object.Metadata, seed []byte) (*Substitution, error) {
	s := &Substitution{Tokens: tokens, kind: kind, seed: seed, inContent: make([]int, len(tokens)), inMetadata: make([]int, len(tokens)), contentSize: t.Content.Size()}
	for _, token := range tokens {
		s.starts[token.Text[0]] = true
	}
	countIn := func(counts []int, value string) (found bool) {
		scan(s, value, func(_, token int) { counts[token]++; found = true })
		return found
	}
	_, _ = mapContent(t.Content, func(text string) string { countIn(s.inContent, text); return text }) // No key changes, so none can collide.
	for _, key := range t.Content.Keys() {
		if value := t.Content.Binary[key]; isOtherEncoding(value) && countIn(s.inContent, string(value)) {
			return nil, text.Cause("the key %q has a token, but its text is not UTF-8", key).WithRemedy("convert the value to UTF-8, or choose a token that it does not have")
		}
	}
	for _, name := range t.PullSecrets {
		countIn(s.inContent, name)
	}
	for key, value := range passedOn.Labels {
		if countIn(s.inMetadata, value) {
			s.labels = append(s.labels, key)
		}
	}
	for key, value := range passedOn.Annotations {
		if countIn(s.inMetadata, value) {
			s.annotations = append(s.annotations, key)
		}
	}
	for i, token := range tokens {
		switch quoted := text.OneLine(token.Text, 80); {
		case s.inContent[i]+s.inMetadata[i] == 0:
			return nil, text.Cause("the token %q occurs nowhere in what is copied", quoted).WithRemedy("correct its spelling, or remove it; a value that is not text is never searched")
		case token.Kind == Generated && seed == nil:
			return nil, text.Cause("%s needs a Secret of type %s", token.Variable, v1alpha1.SecretTypeSeeded).
				WithRemedy("make the source again with that type, and at least %d random bytes under the key %s", MinSeed, v1alpha1.SeedKey)
		// Metadata shows in lists, logs and deployment tools, to people who may not read the Secret.
		case token.Kind == Generated && s.inMetadata[i] > 0:
			return nil, text.Cause("the token %q is in a label or annotation, which would give the generated value away", quoted).WithRemedy("use it in the data only")
		}
	}
	return s, nil
}

// Occurs says whether a token appears anywhere in a content where it could be replaced.
func Occurs(token string, content kinds.Content) (found bool) {
	_, _ = mapContent(content, func(text string) string { found = found || strings.Contains(text, token); return text }) // No key changes, so none can collide.
	return found
}

// Sum digests the tokens and the seed, which decide a copy's content beside its template.
func (s *Substitution) Sum() kinds.Sum {
	inputs := kinds.Content{Binary: map[string][]byte{v1alpha1.SeedKey: s.seed}, Text: map[string]string{}}
	for _, token := range s.Tokens {
		inputs.Text[token.Text] = token.String()
	}
	return kinds.Secrets.Sum(inputs)
}

// Occurrences counts the replacements that each copy takes.
func (s *Substitution) Occurrences() (n int) {
	for i := range s.Tokens {
		n += s.inContent[i] + s.inMetadata[i]
	}
	return n
}

// scan goes through a value once, from the left, and reports each token. Where several begin, the longest counts.
func scan(s *Substitution, value string, found func(at, token int)) {
	for at := 0; at < len(value); at++ {
		if !s.starts[value[at]] {
			continue
		}
		for i, token := range s.Tokens {
			if end := at + len(token.Text); end <= len(value) && value[at:end] == token.Text {
				found(at, i)
				at = end - 1
				break
			}
		}
	}
}

// replace puts the text with[i] in the place of token i. It allocates nothing for a value without a token.
func replace(s *Substitution, value string, with []string) string {
	var out []byte
	done := 0
	scan(s, value, func(at, token int) {
		if out == nil {
			out = make([]byte, 0, len(value)+2*len(with[token]))
		}
		out = append(out, value[done:at]...)
		out = append(out, with[token]...)
		done = at + len(s.Tokens[token].Text)
	})
	if done == 0 {
		return value
	}
	return string(append(out, value[done:]...))
}
