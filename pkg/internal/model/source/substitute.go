package source

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/substitute"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// maxTeamOccurrences bounds how much a source outside the garden can grow in each copy. The limits on a team's
// sources count them as they are stored.
const maxTeamOccurrences = 256

// takeSeed removes the seed from the content, before any share can name it.
func (p *parser) takeSeed() error {
	switch kind := string(p.content.Type); {
	case kind == v1alpha1.SecretTypeSeeded:
	// A misspelt type would hand the seed to every tenant.
	case LooksLikeOurs(kind), strings.EqualFold(kind, "seeded"):
		return text.Cause("Allotment does not know the type %q", text.OneLine(kind, 80)).WithRemedy("did you mean %q?", v1alpha1.SecretTypeSeeded)
	default:
		return nil
	}
	p.seed = p.content.Binary[v1alpha1.SeedKey]
	p.content.Type = corev1.SecretTypeOpaque
	p.content.Binary = maps.Clone(p.content.Binary)
	delete(p.content.Binary, v1alpha1.SeedKey)
	if len(p.seed) < substitute.MinSeed {
		return text.Cause("a Secret of type %s needs at least %d bytes under the key %s", v1alpha1.SecretTypeSeeded, substitute.MinSeed, v1alpha1.SeedKey).
			WithRemedy("give it the output of `openssl rand -hex 32`")
	}
	return nil
}

// substitution reads a share's annotation substitute. The share's template must have been built.
func (p *parser) substitution(share *Share, value string) (*substitute.Substitution, error) {
	tokens, err := substitute.Parse(value)
	if err != nil {
		return nil, err
	}
	for _, token := range tokens {
		if key := token.Argument; token.Kind == substitute.Label && LooksLikeOurs(key) && !isTenantLabel(key) {
			return nil, text.Cause("no tenant has the label %q", key).WithRemedy("use the variable tenant or parent, or a label of your own")
		}
	}
	passed := object.Metadata{Labels: object.WithoutOurs(share.Template.Labels), Annotations: object.WithoutOurs(share.Template.Annotations)}
	delete(passed.Labels, p.rules.RoleLabel)
	s, err := substitute.New(tokens, p.source.Kind, share.Template, passed, p.seed)
	if err == nil && p.source.Namespace != p.rules.Garden && s.Occurrences() > maxTeamOccurrences {
		return nil, text.Cause("the tokens occur %d times, over the limit of %d for a source outside the garden", s.Occurrences(), maxTeamOccurrences).
			WithRemedy("choose tokens that occur only where they are meant")
	}
	return s, err
}

func (s *Share) generatedTokens() (tokens []string) {
	if s.Substitution == nil {
		return nil
	}
	for _, token := range s.Substitution.Tokens {
		if token.Kind == substitute.Generated {
			tokens = append(tokens, token.Text)
		}
	}
	return tokens
}

// checkGenerated refuses a source in which the placeholder for a password would reach a copy unreplaced. All tenants
// would then have that same placeholder for a password.
func (p *parser) checkGenerated() error {
	if p.seed != nil && !p.source.Generates() {
		return text.Cause("it has a seed, but no token is replaced with a generated value").
			WithRemedy("add the annotation %s, as in PASSWORD=generated:db", v1alpha1.AnnotationSubstitute)
	}
	for _, generating := range p.source.Shares {
		for _, token := range generating.generatedTokens() {
			if i := slices.IndexFunc(p.source.Shares, func(s *Share) bool { return s.leavesUnreplaced(token) }); i >= 0 {
				share := p.source.Shares[i]
				return text.Cause("the token %q stands for a generated value in one share, and would be copied as it is in another", text.OneLine(token, 80)).
					WithRemedy("name it in %s, or leave its key out of %s", share.Annotation(v1alpha1.AnnotationSubstitute), share.Annotation(v1alpha1.AnnotationKeys))
			}
		}
	}
	return nil
}

// leavesUnreplaced says whether a token occurs in the share's content, and would reach the copies as it is.
func (s *Share) leavesUnreplaced(token string) bool {
	if s.Substitution != nil && slices.ContainsFunc(s.Substitution.Tokens, func(t substitute.Token) bool { return strings.Contains(t.Text, token) }) {
		return false
	}
	return substitute.Occurs(token, s.Template.Content)
}
