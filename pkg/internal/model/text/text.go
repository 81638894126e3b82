// Package text helps to word messages: suggestions, short lists, and other people's text made safe to show. Start
// reading at Advice, which is the form of nearly every message.
package text

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// few is how many items a message lists before it counts the rest.
const few = 3

// JoinFew joins the first three items, in sorted order, and counts the rest.
func JoinFew(items []string, separator string) string {
	items = slices.Compact(slices.Sorted(slices.Values(items)))
	if len(items) <= few {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:few], separator), separator, len(items)-few)
}

// OneLine makes s one printable line of at most limit bytes.
func OneLine(s string, limit int) string {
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

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellWord quotes a word, if it needs that, for a command that the reader will paste into a shell.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
