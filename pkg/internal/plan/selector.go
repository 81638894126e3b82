package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

var (
	commaBeforeClose = regexp.MustCompile(`,\s*\)`)
	setOperator      = regexp.MustCompile(`(?i)\s(not)?in\s*\(`)
)

func joinTerms(selector string) string {
	terms := strings.Join(split(selector, ",\n"), ",")
	return setOperator.ReplaceAllStringFunc(commaBeforeClose.ReplaceAllString(terms, ")"), strings.ToLower)
}

// parseSelector also refuses what parses but cannot be meant. Matching nobody,
// that would delete every copy; negated, it would match everyone.
func parseSelector(value string) (labels.Selector, error) {
	terms := joinTerms(value)
	switch strings.ToLower(terms) {
	case "":
		return nil, errEmpty
	case "*":
		return labels.Everything(), nil
	case "all", "any", "true", "false", "none":
		return nil, fmt.Errorf(`%q would select a label of that name; give a selector such as tier=gold, or "*" for all`, terms)
	}
	selector, err := labels.Parse(terms)
	if err != nil {
		return nil, fmt.Errorf("%q is not a label selector such as tier=gold, or *: %w", text.Line(terms, 80), err)
	}
	requirements, _ := selector.Requirements()
	for i, r := range requirements {
		if r.Values().Has("") {
			return nil, fmt.Errorf("the term for %q has an empty value; give one", r.Key())
		}
		if slices.ContainsFunc(requirements[:i], func(other labels.Requirement) bool { return exclusive(r, other) }) {
			return nil, fmt.Errorf("every term must match, and %q cannot have two values; for either, write %[1]s in (a, b)", r.Key())
		}
	}
	return selector, nil
}

func asksForValue(r labels.Requirement) bool {
	return slices.Contains([]selection.Operator{selection.Equals, selection.DoubleEquals, selection.In}, r.Operator())
}

func exclusive(a, b labels.Requirement) bool {
	return a.Key() == b.Key() && asksForValue(a) && asksForValue(b) && !a.Values().HasAny(b.ValuesUnsorted()...)
}

// parseTenants is parseSelector for tenants, which show a selector only a few labels under our prefix.
func parseTenants(value string) (labels.Selector, error) {
	selector, err := parseSelector(value)
	if err != nil {
		return nil, err
	}
	known := []string{v1alpha1.LabelTenant, v1alpha1.LabelSelfMade}
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		switch key := r.Key(); {
		case key == v1alpha1.LabelSelfMade && r.Values().Delete("true").Len() > 0:
			return nil, fmt.Errorf("the label %s is true or absent; write %[1]s or !%[1]s", key)
		case nearlyOurs(key) && !slices.Contains(known, key) && !strings.HasSuffix(key, v1alpha1.LabelDepthSuffix):
			return nil, fmt.Errorf("no tenant has the label %q%s", key, text.Suggest(key, append(known, "NAME"+v1alpha1.LabelDepthSuffix)))
		}
	}
	return selector, nil
}
