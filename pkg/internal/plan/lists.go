package plan

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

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

// checkValue refuses what no annotation can mean, though it might parse.
func checkValue(value string) error {
	switch tidied := tidy(value); {
	case len(value) > maxAnnotationSize:
		return errors.New("the value is over the limit of 4 KiB; shorten it, or use a pattern or selector")
	// The selector parser takes a NUL for the end, and would drop the terms after it.
	case strings.ContainsFunc(tidied, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }):
		return errors.New("the value has control characters; if it comes from a file, save that as UTF-8")
	case tidied == "null":
		return errors.New("the value is null, as a template prints one that is not set; give one or remove the annotation")
	default:
		return nil
	}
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
	// The word nearest to "no" is "true", so only a slip gets a suggestion.
	suggestion := ""
	if _, edits := text.Nearest(value, words); edits <= 2 {
		suggestion = text.Suggest(value, words)
	}
	return "", fmt.Errorf("%q is not one of %s%s", text.Line(value, 80), strings.Join(words, ", "), suggestion)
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
