package text

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestGroupAlikeMergesOnlyWhatDiffersInItsOwnName(t *testing.T) {
	var lines []string
	items := []string{"a: a lacks db", "b: b lacks db", "c: all is lost", "ab: ab lacks db", "d: d lacks db", "e: e lacks tls", "f: f lacks tls", "g: all is lost", "h: a lacks db"}
	name := func(item string) string { name, _, _ := strings.Cut(item, ": "); return name }
	words := func(item string) string { return strings.TrimPrefix(item, name(item)+": ") }
	for _, g := range GroupAlike(items, func(item string) (string, []string) { return words(item), []string{name(item)} }) {
		lines = append(lines, g.Join(name)+" | "+g.Words(words(g.Items[0])))
	}
	want := []string{"a, ab, b, and 1 more | such as: a lacks db", "c, g | all is lost", "e | e lacks tls", "f | f lacks tls", "h | a lacks db"}
	if diff := cmp.Diff(want, lines); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}
