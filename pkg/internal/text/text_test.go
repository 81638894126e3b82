package text

import "testing"

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"", ""}: 0, {"", "keys"}: 4, {"keys", "keys"}: 0, {"tenant", "tenants"}: 1, {"retain", "retian"}: 2, {"kitten", "sitting"}: 3,
	} {
		if there, back := Distance(pair[0], pair[1]), Distance(pair[1], pair[0]); there != want || back != want {
			t.Errorf("%q: %d there and %d back, want %d", pair, there, back, want)
		}
	}
}

func TestSuggestIgnoresCaseAndOrder(t *testing.T) {
	for _, c := range []struct {
		word       string
		candidates []string
		want       string
	}{
		{"RETIAN", []string{"Delete", "Retain"}, `; did you mean "Retain"?`},
		{"x", []string{"b", "a"}, `; did you mean "a"?`},
		{"x", nil, ""},
	} {
		if got := Suggest(c.word, c.candidates); got != c.want {
			t.Errorf("%q among %q: %q, want %q", c.word, c.candidates, got, c.want)
		}
	}
}

func TestFewNamesThreeAndCountsTheRest(t *testing.T) {
	for want, items := range map[string][]string{"": nil, "a, b, c": {"c", "a", "b", "a"}, "a, b, c, and 2 more": {"e", "d", "c", "b", "a"}} {
		if got := Few(items, ", "); got != want {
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
		if got := Line(in, 10); got != want {
			t.Errorf("%q: %q, want %q", in, got, want)
		}
	}
}
