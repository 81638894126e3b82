package text

import "testing"

func TestFewNamesThreeAndCountsTheRest(t *testing.T) {
	for want, items := range map[string][]string{"": nil, "a, b, c": {"c", "a", "b", "a"}, "a, b, c, and 2 more": {"e", "d", "c", "b", "a"}} {
		if got := JoinFew(items, ", "); got != want {
			t.Errorf("%q: %q, want %q", items, got, want)
		}
	}
}

func TestLineIsSafeForATerminal(t *testing.T) {
	for in, want := range map[string]string{
		"ten bytes.":   "ten bytes.",
		"eleven bytes": "eleven ...",
		"a\r\nb":       "a  b",
		"\x1b[2Ja":     " [2Ja",
		"a\u202eb":     "a b",
		"a\xffb":       "a\ufffdb",
		"éééééé":       "ééé...",
	} {
		if got := OneLine(in, 10); got != want {
			t.Errorf("%q: %q, want %q", in, got, want)
		}
	}
}

func TestShellWord(t *testing.T) {
	for word, want := range map[string]string{"role/system:view": "role/system:view", "": "''", "a $b": "'a $b'", "it's": `'it'\''s'`} {
		if got := ShellWord(word); got != want {
			t.Errorf("ShellWord(%q) = %s, want %s", word, got, want)
		}
	}
}
