package parse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var (
	commaBeforeClose = regexp.MustCompile(`,\s*\)`)
	setOperator      = regexp.MustCompile(`(?i)\s(not)?in\s*\(`)
)

// JoinTerms respells a selector that was written over several lines, so that labels.Parse takes it.
func JoinTerms(selector string) string {
	terms := strings.Join(split(selector, ",\n"), ",")
	return setOperator.ReplaceAllStringFunc(commaBeforeClose.ReplaceAllString(terms, ")"), strings.ToLower)
}

// Selector parses a label selector, or "*". It also refuses a selector that is valid but is surely a mistake, such as
// tier=a,tier=b. Such a selector matches nothing, which would delete every copy, or in its negated form matches
// everything.
func Selector(value string) (labels.Selector, error) {
	terms := JoinTerms(value)
	switch strings.ToLower(terms) {
	case "":
		return nil, ErrEmpty
	case "*":
		return labels.Everything(), nil
	case "all", "any", "true", "false", "none":
		return nil, text.Cause("%q would select a label of that name", terms).WithRemedy(`give a selector such as tier=gold, or "*" for all`)
	}
	selector, err := labels.Parse(terms)
	if err != nil {
		return nil, fmt.Errorf("%q is not a label selector such as tier=gold, or *: %w", text.OneLine(terms, 80), err)
	}
	requirements, _ := selector.Requirements()
	for i, r := range requirements {
		if r.Values().Has("") {
			return nil, text.Cause("the term for %q has an empty value", r.Key()).WithRemedy("give one")
		}
		if slices.ContainsFunc(requirements[:i], func(other labels.Requirement) bool { return contradict(r, other) }) {
			return nil, text.Cause("every term must match, and %q cannot have two values", r.Key()).
				WithRemedy("for either, write %s in (a, b)", r.Key())
		}
	}
	return selector, nil
}

// AsksForValue says whether a term matches only the values that it lists.
func AsksForValue(r labels.Requirement) bool {
	return slices.Contains([]selection.Operator{selection.Equals, selection.DoubleEquals, selection.In}, r.Operator())
}

// contradict says whether no labels can match both terms.
func contradict(a, b labels.Requirement) bool {
	return a.Key() == b.Key() && AsksForValue(a) && AsksForValue(b) && !a.Values().HasAny(b.ValuesUnsorted()...)
}
