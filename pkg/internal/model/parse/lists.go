// Package parse reads the values of annotations and flags as people really type them: lists, words, selectors and
// patterns. It forgives what has only one meaning, such as stray spaces. A value that could be meant in two ways is an
// error that names the fix. Start reading at Tidy and Names.
package parse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// MaxValueSize is the most bytes that the value of an annotation may have.
const MaxValueSize = 4 << 10

// ErrEmpty says that a value has nothing in it.
var ErrEmpty error = text.Cause("the value is empty").WithRemedy("give one or remove the annotation")

// Tidy drops what editors add unseen: byte-order marks, odd spaces, carriage returns.
func Tidy(value string) string {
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

// CheckValue refuses values that are a mistake in any annotation, even where they could be parsed.
func CheckValue(value string) error {
	switch tidied := Tidy(value); {
	case len(value) > MaxValueSize:
		return text.Cause("the value is over the limit of 4 KiB").WithRemedy("shorten it, or use a pattern or selector")
	// The selector parser takes a NUL for the end, and would drop the terms after it.
	case strings.ContainsFunc(tidied, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }):
		return text.Cause("the value has control characters").WithRemedy("if it comes from a file, save that as UTF-8")
	case tidied == "null":
		return text.Cause("the value is null, as a template prints one that is not set").WithRemedy("give one or remove the annotation")
	default:
		return nil
	}
}

// split cuts a list at the separators that stand outside brackets, and drops empty items.
func split(value, separators string) (items []string) {
	value = Tidy(value)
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

// Names splits a list at commas and new lines. It also cuts at spaces, which is what YAML's folded style makes of new lines.
func Names(value string) []string { return split(value, ", \n") }

// SemicolonList splits a list at semicolons and new lines, so that its items can have commas and spaces.
func SemicolonList(value string) []string {
	return slices.DeleteFunc(split(value, ";\n"), func(item string) bool { return strings.Trim(item, ", ") == "" })
}

var spacedEquals = regexp.MustCompile(` *= *`)

// TidyPairs is Tidy for a list of NAME=VALUE. It also drops the spaces around each equals sign, where the list would be split.
func TidyPairs(value string) string { return spacedEquals.ReplaceAllString(Tidy(value), "=") }

// AllNames is Names for a flag that may be given several times.
func AllNames(values []string) []string { return Names(strings.Join(values, ",")) }

// Word matches a value against the allowed words, in any letter case, and returns the word as it is listed.
func Word(value string, words ...string) (string, error) {
	value = strings.TrimRight(Tidy(value), ", \n")
	if value == "" {
		return "", ErrEmpty
	}
	for _, word := range words {
		if strings.EqualFold(value, word) {
			return word, nil
		}
	}
	return "", text.Cause("%q is not one of %s", text.OneLine(value, 80), strings.Join(words, ", ")).Suggest(value, words)
}

// Bool reads the word true or false.
func Bool(value string) (bool, error) {
	word, err := Word(value, "true", "false")
	return word == "true", err
}

// EitherOrBoth is Word for a list that has one of two words, or both.
func EitherOrBoth(value, first, second string) (chosen []string, err error) {
	for _, name := range Names(value) {
		word, err := Word(name, first, second)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, word)
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("name %s, %s or both", first, second)
	}
	return chosen, nil
}
