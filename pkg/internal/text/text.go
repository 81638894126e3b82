// Package text helps to word messages: suggestions, short lists, and other
// people's text made safe to show.
package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Nearest returns the candidate that is spelled most like word, and how many edits lie between them.
func Nearest(word string, candidates []string) (nearest string, edits int) {
	edits = -1
	for _, c := range slices.Sorted(slices.Values(candidates)) {
		if d := Distance(strings.ToLower(word), strings.ToLower(c)); edits < 0 || d < edits {
			nearest, edits = c, d
		}
	}
	return nearest, edits
}

// Suggest returns `; did you mean "x"?`, or nothing if there are no candidates.
func Suggest(word string, candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	nearest, _ := Nearest(word, candidates)
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// Distance counts the insertions, deletions and substitutions that turn a into b.
func Distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Few joins the first three items, in sorted order, and counts the rest.
func Few(items []string, separator string) string {
	const shown = 3
	items = slices.Compact(slices.Sorted(slices.Values(items)))
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:shown], separator), separator, len(items)-shown)
}

// Line makes s one printable line of at most limit bytes.
func Line(s string, limit int) string {
	s = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, s)
	if len(s) > limit {
		s = strings.ToValidUTF8(s[:limit-len("...")], "") + "..."
	}
	return s
}
