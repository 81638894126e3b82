package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var (
	audienceAnnotations = []string{v1alpha1.AnnotationTenants, v1alpha1.AnnotationNamespaces, v1alpha1.AnnotationNamespaceSelector}
	shareAnnotations    = append(slices.Clone(audienceAnnotations), v1alpha1.AnnotationKeys, v1alpha1.AnnotationRename, v1alpha1.AnnotationSubstitute)
	sourceAnnotations   = append(slices.Clone(shareAnnotations), v1alpha1.AnnotationRequired, v1alpha1.AnnotationDeletionPolicy,
		v1alpha1.AnnotationOnConflict, v1alpha1.AnnotationImagePullSecretFor, v1alpha1.AnnotationPaused, v1alpha1.AnnotationProtected,
		v1alpha1.AnnotationWaves, v1alpha1.AnnotationSoak, v1alpha1.AnnotationMaxAge, v1alpha1.AnnotationExpiresAt, v1alpha1.AnnotationUnset)
	gardenOnly = []string{
		v1alpha1.AnnotationNamespaces, v1alpha1.AnnotationNamespaceSelector, v1alpha1.AnnotationRequired, v1alpha1.AnnotationOnConflict,
		v1alpha1.AnnotationProtected, v1alpha1.AnnotationWaves, v1alpha1.AnnotationSoak,
	}
	// leftOnSources are annotations that Allotment may have put on an object before it became a source. They are not mistakes.
	leftOnSources = []string{v1alpha1.AnnotationRetainedFrom, v1alpha1.AnnotationAddedPullSecrets}
)

// maxCause leaves room in an Event for the source's name.
const maxCause = 700

// parser reads the annotations of one source. It stops at the first error, which makes the whole source invalid.
type parser struct {
	rules    *settings.Rules
	source   *Source
	kindName string
	meta     object.Metadata
	content  kinds.Content
	shared   kinds.MergedFields
	pulledBy []string
	// seed is nil unless the source is a seeded Secret. content is then without it.
	seed []byte
	// templates caches the two templates that shares start from: under true that for all keys, and under false that for
	// some keys.
	templates map[bool]object.Template
}

func (p *parser) read() error {
	if what := p.source.Kind.NeverCopied(p.source.Name, p.content, p.meta.Labels); what != "" {
		return text.Cause("%s is never copied", what).WithRemedy("remove the label %s", p.rules.RoleLabel)
	}
	if err := cmp.Or(p.checkLabels(), p.takeSeed()); err != nil {
		return err
	}
	shares := map[string]map[string]string{"": {}}
	for _, key := range slices.Sorted(maps.Keys(p.meta.Annotations)) {
		if err := p.readAnnotation(key, shares); err != nil {
			return text.AdviceOf(err).WithPrefix("annotation %s: ", key)
		}
	}
	if len(shares) > maxTenantShares+1 && p.source.Namespace != p.rules.Garden {
		return text.Cause("it is over the limit of %d suffixes for a source outside the garden", maxTenantShares).WithRemedy("remove some")
	}
	for _, suffix := range slices.Sorted(maps.Keys(shares)) {
		if err := p.addShare(suffix, shares[suffix], len(shares) == 1); err != nil {
			return err
		}
	}
	return cmp.Or(p.readWaves(), p.checkPrefixesAndUnset(), p.checkGenerated())
}

func (p *parser) checkLabels() error {
	if p.source.Role == "" {
		return text.Cause("label %s is empty", p.rules.RoleLabel).WithRemedy("give it a role, such as registry")
	}
	for _, key := range slices.Sorted(maps.Keys(p.meta.Labels)) {
		expected := key == p.rules.RoleLabel || key == v1alpha1.LabelRole || strings.HasPrefix(key, v1alpha1.VaultPrefix)
		if expected || !LooksLikeOurs(key) {
			continue
		}
		return text.Cause("label %s means nothing on a source", key).WithRemedy("did you mean the annotation %q?", nearestAnnotation(key))
	}
	return nil
}

// cutSuffix splits "allotment.dev/keys.ca" into "allotment.dev/keys" and "ca".
func cutSuffix(key string) (base, suffix string) {
	domain, name, _ := strings.Cut(key, "/")
	name, suffix, _ = strings.Cut(name, ".")
	return domain + "/" + name, suffix
}

// readAnnotation sets what concerns the whole source, and sorts the rest into shares by suffix.
func (p *parser) readAnnotation(key string, shares map[string]map[string]string) error {
	if !LooksLikeOurs(key) || strings.HasPrefix(key, v1alpha1.VaultPrefix) || slices.Contains(leftOnSources, key) {
		return nil
	}
	value := p.meta.Annotations[key]
	base, suffix := cutSuffix(key)
	switch badValue := parse.CheckValue(value); {
	case key == v1alpha1.LabelRole:
		return text.Cause("the role is a label, not an annotation").WithRemedy("remove this one")
	case !slices.Contains(sourceAnnotations, base), strings.HasSuffix(key, "."):
		return text.Cause("Allotment does not know it").WithRemedy("did you mean %q?", nearestAnnotation(key))
	case badValue != nil:
		return badValue
	case slices.Contains(gardenOnly, base) && p.source.Namespace != p.rules.Garden:
		return text.Cause("it is honoured in the garden only").WithRemedy("remove it")
	case slices.Contains(shareAnnotations, base):
		if shares[suffix] == nil {
			shares[suffix] = map[string]string{}
		}
		shares[suffix][base] = value
		return nil
	case suffix != "":
		return text.Cause("only the audience, keys, rename and substitute take a suffix").WithRemedy("did you mean %q?", base)
	default:
		return p.readPolicy(key, value)
	}
}

// readPolicy reads an annotation that applies to the whole source, and not to one share.
func (p *parser) readPolicy(key, value string) (err error) {
	var word string
	switch s := p.source; key {
	case v1alpha1.AnnotationRequired:
		s.Required, err = parse.Bool(value)
	case v1alpha1.AnnotationPaused:
		s.Paused, err = parse.Bool(value)
	case v1alpha1.AnnotationProtected:
		s.Protected, err = parse.Bool(value)
	case v1alpha1.AnnotationDeletionPolicy:
		word, err = parse.Word(value, "Delete", "Retain")
		s.Retain = word == "Retain"
	case v1alpha1.AnnotationOnConflict:
		word, err = parse.Word(value, string(Skip), string(Adopt), string(Overwrite))
		s.OnConflict = OnConflict(word)
	case v1alpha1.AnnotationImagePullSecretFor:
		p.pulledBy, err = p.parseAccounts(value)
	}
	return err
}

func (p *parser) parseAccounts(value string) ([]string, error) {
	if p.source.Kind != kinds.Secrets {
		return nil, text.Cause("only a Secret can be an image pull secret").WithRemedy("remove it")
	}
	names := parse.Names(value)
	if len(names) == 0 {
		return nil, parse.ErrEmpty
	}
	for _, name := range names {
		if name != "*" && len(validation.IsDNS1123Subdomain(name)) > 0 {
			return nil, fmt.Errorf("%q is neither a ServiceAccount's name nor *", text.OneLine(name, 80))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), nil
}
