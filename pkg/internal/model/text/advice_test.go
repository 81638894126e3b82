package text

import (
	"fmt"
	"testing"
)

func TestCauseAndRemedyStayApart(t *testing.T) {
	for sentence, c := range map[string]struct{ got, want Advice }{
		"a; b; c; d":                      {Cause("a; %s", "b").WithRemedy("c; d"), Advice{"a; b", "c; d"}},
		`in x, no y; did you mean "yes"?`: {AdviceOf(Cause("no y").Suggest("yse", []string{"yes", "never"})).WithPrefix("in %s, ", "x"), Advice{"in x, no y", `did you mean "yes"?`}},
		"no y":                            {Cause("no y").Suggest("y", nil), Advice{Cause: "no y"}},
		"no y; add it":                    {Cause("no y").WithRemedy("add it").Suggest("y", []string{"never"}), Advice{"no y", "add it"}},
		"outer: a; b":                     {AdviceOf(fmt.Errorf("outer: %w", Advice{"a", "b"})), Advice{Cause: "outer: a; b"}},
	} {
		if c.got != c.want || c.got.Error() != sentence {
			t.Errorf("got %#v, want %#v, which reads %q", c.got, c.want, sentence)
		}
	}
}
