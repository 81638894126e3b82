package text

import (
	"fmt"
	"slices"
	"strings"
)

// Suggest returns `; did you mean "x"?`, or nothing if no candidate is near.
func Suggest(word string, candidates []string) string {
	if near, ok := Near(word, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// Near returns the candidate of which word is a likely typo, if there is one.
func Near(word string, candidates []string) (string, bool) {
	likely := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return !isTypo(strings.ToLower(word), strings.ToLower(c)) })
	nearest, _ := Nearest(word, likely)
	return nearest, len(likely) > 0
}

// isTypo allows one edit in a short word, and two in a longer one. Leading parts that both have, such as "tenant-", do
// not make a word longer; otherwise all short names with that prefix would be typos of each other.
func isTypo(a, b string) bool {
	const longestShortWord = 5
	for {
		end := strings.IndexAny(a, "-./ ") + 1
		if end == 0 || !strings.HasPrefix(b, a[:end]) {
			break
		}
		a, b = a[end:], b[end:]
	}
	switch length, slips := max(len(a), len(b)), distance(a, b, true); {
	case length <= 1:
		return slips == 0
	case length <= longestShortWord:
		return slips <= 1
	default:
		return slips <= 2
	}
}

// Nearest returns the candidate that is spelled most like word, however far that is, and how many edits lie between them.
func Nearest(word string, candidates []string) (nearest string, edits int) {
	edits = -1
	for _, c := range slices.Sorted(slices.Values(candidates)) {
		if d := Distance(strings.ToLower(word), strings.ToLower(c)); edits < 0 || d < edits {
			nearest, edits = c, d
		}
	}
	return nearest, edits
}

// Distance counts the insertions, deletions and substitutions that turn a into b.
func Distance(a, b string) int { return distance(a, b, false) }

// distance is the Levenshtein distance. With swaps, two neighbouring letters that have changed places count as one
// edit.
func distance(a, b string, swaps bool) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	beforeLast, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		beforeLast, last, row = last, row, beforeLast
		row[0] = i + 1
		for j := range len(b) {
			substituted := last[j]
			if a[i] != b[j] {
				substituted++
			}
			row[j+1] = min(substituted, row[j]+1, last[j+1]+1)
			if swaps && i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], beforeLast[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
