package source

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// addShare reads the annotations with one suffix into a share. values has them by their key without the suffix. alone
// says that the source uses no suffix at all.
func (p *parser) addShare(suffix string, values map[string]string, alone bool) error {
	share := &Share{Source: p.source, Suffix: suffix, Name: p.source.Name}
	share.audienceText = v1alpha1.DeliveryShare{
		Suffix: suffix, Tenants: values[v1alpha1.AnnotationTenants], Namespaces: values[v1alpha1.AnnotationNamespaces],
		NamespaceSelector: values[v1alpha1.AnnotationNamespaceSelector], Rename: values[v1alpha1.AnnotationRename],
	}
	share.shape = Shape{Keys: values[v1alpha1.AnnotationKeys], Substitute: values[v1alpha1.AnnotationSubstitute]}
	var keys map[string]string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		var err error
		switch value := values[key]; key {
		case v1alpha1.AnnotationTenants:
			share.Tenants, err = parseTenants(value)
		case v1alpha1.AnnotationNamespaceSelector:
			share.NamespaceSelector, err = parse.Selector(value)
		case v1alpha1.AnnotationNamespaces:
			share.Namespaces = &parse.Patterns{}
			*share.Namespaces, err = parse.Namespaces(value)
		case v1alpha1.AnnotationKeys:
			keys, err = p.parseKeys(value)
		case v1alpha1.AnnotationRename:
			share.Name, err = p.parseName(value)
		}
		if err != nil {
			return text.AdviceOf(err).WithPrefix("annotation %s: ", share.Annotation(key))
		}
	}
	if p.source.Kind == kinds.RoleBindings && strings.HasPrefix(share.Name, object.AccessPrefix) {
		return text.Cause("names that start with %q are kept for spec.access", object.AccessPrefix).WithRemedy("choose another")
	}
	if share.Tenants == nil && share.Namespaces == nil && share.NamespaceSelector == nil {
		switch {
		case suffix != "":
			return text.Cause("the share %q names no audience", suffix).WithRemedy("add %s", share.Annotation(v1alpha1.AnnotationTenants))
		// Here keys or rename has no suffix while the audience has one. Most likely the suffix was forgotten, and
		// ignoring that would send every key to that audience.
		case !alone && len(values) > 0:
			return text.Cause("annotation %s: it has no effect on shares with a suffix", slices.Min(slices.Collect(maps.Keys(values)))).
				WithRemedy("give it their suffix, or add %s", v1alpha1.AnnotationTenants)
		case !alone:
			return nil
		case p.rules.RequireAudience:
			return text.Cause("it names no audience, and the controller requires one").
				WithRemedy(`add %s with a selector or "*"`, v1alpha1.AnnotationTenants)
		}
		share.Tenants = labels.Everything()
	}
	share.SomeKeys = keys != nil
	share.Template = p.template(keys)
	if value, given := values[v1alpha1.AnnotationSubstitute]; given {
		var err error
		share.Substitution, err = p.substitution(share, value)
		if err != nil {
			return text.AdviceOf(err).WithPrefix("annotation %s: ", share.Annotation(v1alpha1.AnnotationSubstitute))
		}
	}
	p.source.Shares = append(p.source.Shares, share)
	return nil
}

// keysIn yields each key of the copy that a keys annotation lists, with the source's key that it comes from.
func keysIn(value string) iter.Seq2[string, string] {
	return func(yield func(name, old string) bool) {
		for _, item := range parse.Names(parse.TidyPairs(value)) {
			name, old, renamed := strings.Cut(item, "=")
			if !renamed {
				old = name
			}
			if !yield(name, old) {
				return
			}
		}
	}
}

// NamedKeys returns the keys that a source with these annotations must have, in no fixed order.
func NamedKeys(annotations map[string]string) (keys []string) {
	for key, value := range annotations {
		if base, _ := cutSuffix(key); base == v1alpha1.AnnotationKeys {
			for _, old := range keysIn(value) {
				keys = append(keys, old)
			}
		}
	}
	return keys
}

// parseKeys maps each key of the copy to a key of the source.
func (p *parser) parseKeys(value string) (map[string]string, error) {
	if !p.source.Kind.HasKeys() {
		return nil, text.Cause("only Secrets and ConfigMaps have keys").WithRemedy("remove it")
	}
	present, keys := p.content.Keys(), map[string]string{}
	for name, old := range keysIn(value) {
		switch {
		case old == v1alpha1.SeedKey && p.seed != nil:
			return nil, text.Cause("the key %s is never copied", old).WithRemedy("leave it out")
		case !slices.Contains(present, old):
			return nil, text.Cause("the source has no key %q", text.OneLine(old, 80)).Suggest(old, present)
		case len(validation.IsConfigMapKey(name)) > 0:
			return nil, text.Cause("%q cannot be a key", text.OneLine(name, 80)).WithRemedy("use letters, digits, '-', '_' and '.'")
		case keys[name] != "" && keys[name] != old:
			return nil, text.Cause("the key %q is given twice", name).WithRemedy("keep one")
		}
		keys[name] = old
	}
	if len(keys) == 0 {
		return nil, parse.ErrEmpty
	}
	return keys, nil
}

// rbacName matches the names that we allow for a Role or RoleBinding. The API server is laxer, and would even take the
// "<nil>" that a broken template prints.
var rbacName = regexp.MustCompile(`^\w[-\w.:@]*$`)

func (p *parser) parseName(value string) (string, error) {
	names := parse.Names(value)
	if len(names) == 0 {
		return "", parse.ErrEmpty
	}
	valid := len(validation.IsDNS1123Subdomain(names[0])) == 0
	if kind := p.source.Kind; kind == kinds.Roles || kind == kinds.RoleBindings {
		valid = rbacName.MatchString(names[0]) && len(names[0]) <= validation.DNS1123SubdomainMaxLength
	}
	if len(names) > 1 || !valid {
		return "", text.Cause("%q is not one object's name", text.OneLine(parse.Tidy(value), 80)).
			WithRemedy("use lower-case letters, digits, '-' and '.'")
	}
	if what := p.source.Kind.NeverCopied(names[0], kinds.Content{}, nil); what != "" {
		return "", text.Cause("%s has that name", what).WithRemedy("choose another")
	}
	return names[0], nil
}
