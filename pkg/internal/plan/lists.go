package plan

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

var errEmpty = errors.New("the value is empty; give one or remove the annotation")

// tidy drops what editors add unseen: byte-order marks, odd spaces, carriage returns.
func tidy(value string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r':
			return '\n'
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsSpace(r):
			return ' '
		default:
			return r
		}
	}, value))
}

// split cuts a list at the separators that stand outside brackets, and drops empty items.
func split(value, separators string) (items []string) {
	value = tidy(value)
	depth, start := 0, 0
	add := func(end int) {
		if item := strings.TrimSpace(value[start:end]); item != "" {
			items = append(items, item)
		}
		start = end + 1
	}
	for i, r := range value {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth = max(depth-1, 0)
		case depth == 0 && strings.ContainsRune(separators, r):
			add(i)
		}
	}
	add(len(value))
	return items
}

// splitNames also cuts at spaces, which is what YAML's folded style makes of new lines.
func splitNames(value string) []string { return split(value, ", \n") }

func splitAll(values []string) []string { return splitNames(strings.Join(values, ",")) }

var commaBeforeClose = regexp.MustCompile(`,\s*\)`)

func joinTerms(selector string) string {
	return commaBeforeClose.ReplaceAllString(strings.Join(split(selector, ",\n"), ","), ")")
}

func parseSelector(value string) (labels.Selector, error) {
	terms := joinTerms(value)
	switch terms {
	case "":
		return nil, errEmpty
	case "*":
		return labels.Everything(), nil
	}
	selector, err := labels.Parse(terms)
	if err != nil {
		return nil, fmt.Errorf("%q is not a label selector such as tier=gold, or *: %w", text.Line(terms, 80), err)
	}
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		if err := checkRequirement(r); err != nil {
			return nil, err
		}
	}
	return selector, nil
}

// checkRequirement refuses terms that parse but cannot be meant. Negated, they would match everyone.
func checkRequirement(r labels.Requirement) error {
	known := []string{v1alpha1.LabelTenant, v1alpha1.LabelSelfMade}
	takesValues := r.Operator() != selection.Exists && r.Operator() != selection.DoesNotExist
	switch key := r.Key(); {
	case takesValues && slices.Contains(r.ValuesUnsorted(), ""):
		return fmt.Errorf("the term for %q has an empty value; give one", key)
	case slices.Contains(known, key), strings.HasSuffix(key, v1alpha1.LabelDepthSuffix):
		return nil
	case strings.HasPrefix(key, v1alpha1.Prefix), nearlyOurs(key):
		return fmt.Errorf("no target has the label %q%s", key, text.Suggest(key, known))
	default:
		return nil
	}
}

// namePatterns match whole namespace names.
type namePatterns struct {
	literals []string
	patterns []*regexp.Regexp
}

func (p namePatterns) match(name string) bool {
	return slices.Contains(p.literals, name) ||
		slices.ContainsFunc(p.patterns, func(re *regexp.Regexp) bool { return re.MatchString(name) })
}

var (
	// globLike is a name with stars, which means something else as a regular expression.
	globLike = regexp.MustCompile(`^[-a-z0-9]*(\*[-a-z0-9]*)+$`)
	// strayText cannot match a namespace: quotes, a template's <no value>, a printed list, a name in capitals.
	strayText = regexp.MustCompile(`["'<>;=/]|[^ -~]|^(map)?\[(.*[, ].*|[a-z0-9]*|.*[a-z]{2}-[a-z]{2}.*)\]$|^[-\w]+$`)
)

func parseNamespaces(value string) (p namePatterns, err error) {
	items := splitNames(value)
	if len(items) == 0 {
		return p, errEmpty
	}
	for _, item := range items {
		if item != "*" && globLike.MatchString(item) {
			return p, fmt.Errorf("%q is read as a regular expression, not a glob; did you mean %q?", item, strings.ReplaceAll(item, "*", ".*")) //nolint:staticcheck // A question.
		}
		if err := p.add(item); err != nil {
			return p, err
		}
	}
	return p, nil
}

// parseExcluded takes globs as globs: there, guessing wide is the safe way.
func parseExcluded(items []string) (p namePatterns, err error) {
	for _, item := range items {
		if globLike.MatchString(item) {
			item = strings.ReplaceAll(item, "*", ".*")
		}
		if err := p.add(item); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (p *namePatterns) add(item string) error {
	switch {
	case item == "*":
		item = ".*"
	case len(validation.IsDNS1123Label(item)) == 0:
		p.literals = append(p.literals, item)
		return nil
	case strayText.MatchString(item):
		return fmt.Errorf("%q can match no namespace; give lower-case names or regular expressions, separated by commas", text.Line(item, 80))
	}
	item = strings.ReplaceAll(item, " ", "")
	// Alone first: an item such as "a)|(.*" would compile inside the anchors, and break out of them.
	re, err := regexp.Compile(item)
	if err == nil {
		re, err = regexp.Compile(`^(?:` + item + `)$`)
	}
	if err != nil {
		return fmt.Errorf("%q is not a regular expression: %w", text.Line(item, 80), err)
	}
	p.patterns = append(p.patterns, re)
	return nil
}

// parseWord returns the one of words that value spells, in any letter case.
func parseWord(value string, words ...string) (string, error) {
	value = strings.TrimSpace(strings.TrimSuffix(tidy(value), ","))
	if value == "" {
		return "", errEmpty
	}
	for _, word := range words {
		if strings.EqualFold(value, word) {
			return word, nil
		}
	}
	return "", fmt.Errorf("%q is not one of %s%s", text.Line(value, 80), strings.Join(words, ", "), text.Suggest(value, words))
}

// paused reads the annotation on a Tenant or the garden. In doubt, it holds.
func paused(annotations map[string]string) bool {
	value, set := annotations[v1alpha1.AnnotationPaused]
	if !set {
		return false
	}
	word, _ := parseWord(value, "false")
	return word != "false"
}
