package parse

import (
	"strings"
	"testing"
)

func TestPatternsMatchWholeNames(t *testing.T) {
	for _, c := range []struct{ value, matches, misses string }{
		{"test", "test", "test1 my-test"},
		{"a|b", "a b", "ab xa bx"},
		{"*", "a kube-system", ""},
		{"^team-.+$", "team-a", "team my-team-a"},
		{`n\d{1,2},dev`, "n1 n22 dev", "n n333 2"},
		{"team-[a,b]", "team-a team-b", "team-c b"},
		{"[a-z]{1,3}-eu-west-[0-9]", "app-eu-west-1", "shop-eu-west-1"},
		{"(?i)Dev, [^x]+-prod", "dev a-prod", "x-prod"},
	} {
		patterns, err := Namespaces(c.value)
		if err != nil {
			t.Errorf("%q: %v", c.value, err)
		}
		for want, names := range map[bool]string{true: c.matches, false: c.misses} {
			for name := range strings.FieldsSeq(names) {
				if patterns.Match(name) != want {
					t.Errorf("%q matches %q: want %t", c.value, name, want)
				}
			}
		}
	}
}
