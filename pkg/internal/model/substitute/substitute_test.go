package substitute

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

func TestParseTakesTheAnnotationAsItIsTyped(t *testing.T) {
	want := []Token{{"PASSWORD", Variable{Generated, "db"}}, {"my-team", Variable{Label, "example.com/team"}}, {"{{ns}}", Variable{Kind: Namespace}}}
	for _, typed := range []string{
		"my-team=label:example.com/team,{{ns}}=namespace,PASSWORD=generated:db",
		" my-team = label: example.com/team ,\r\n {{ns}}= Namespace,\r\n\tPASSWORD =generated : db,\r\n",
		"\uFEFFmy-team=label:example.com/team\u00a0{{ns}}=namespace\nPASSWORD=generated:db my-team=label:example.com/team",
	} {
		if got, err := Parse(typed); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
}

func TestParseRefusals(t *testing.T) {
	var many []string
	for i := range maxTokens + 1 {
		many = append(many, fmt.Sprintf("t%d=tenant", i))
	}
	for value, want := range map[string]string{
		" ,\n": "empty", "TOKEN": "is not TOKEN=VARIABLE", "=tenant": "is not TOKEN=VARIABLE", "my team=tenant": `"my" is not`,
		"a=tennant": `no variable "tennant"`, "a=tenant:x": "no variable", "a=label": "names no label", "a=generated:": "gives the value no name",
		"a=tenant, a=parent": "given twice", "a=tenant; b=parent": "no variable", strings.Join(many, ","): "limit of 32",
	} {
		if _, err := Parse(value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", value, err, want)
		}
	}
}

// The manual's vectors were made by another implementation, so they also show that its description is enough.
func TestGenerateGivesTheManualsVectors(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/reference/format.md")
	rows := regexp.MustCompile("(?m)^\\| `(\\w{32})` \\| `(.+)` \\| `(.+)` \\| (?:`(.+)`)? ?\\| `(\\w{32})` \\|$").FindAllStringSubmatch(string(manual), -1)
	if len(rows) < 4 {
		t.Fatalf("found %d vectors: %v", len(rows), err)
	}
	for _, row := range rows {
		if got := generate([]byte(row[1]), row[2], row[3], row[4]); got != row[5] {
			t.Errorf("%s gives %s", row[0], got)
		}
	}
}

// strings.Replacer also makes one pass, and prefers what it was given first.
func TestRenderAgreesWithTheStandardReplacer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := func(label string) string { return rapid.StringMatching(`[ab]{1,3}`).Draw(t, label) }
		target := Inputs{Tenant: word("tenant"), Parent: word("parent"), Namespace: word("namespace")}
		texts := rapid.SliceOfNDistinct(rapid.StringMatching(`[ab]{1,3}`), 3, 3, rapid.ID).Draw(t, "tokens")
		tokens, err := Parse(fmt.Sprintf("%s=tenant,%s=parent,%s=namespace", texts[0], texts[1], texts[2]))
		if err != nil {
			t.Fatal(err)
		}
		var pairs []string
		for _, token := range tokens {
			pairs = append(pairs, token.Text, map[VariableKind]string{Tenant: target.Tenant, Parent: target.Parent, Namespace: target.Namespace}[token.Kind])
		}
		value := string(rapid.SliceOf(rapid.SampledFrom([]byte("ab\n-"))).Draw(t, "value")) + "-" + strings.Join(texts, "-")
		template := object.NewTemplate(kinds.Secrets, object.Metadata{}, kinds.Content{Binary: map[string][]byte{"ab": []byte(value)}})
		s, err := New(tokens, kinds.Secrets, template, object.Metadata{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		got, err := s.Render(template, target)
		want := strings.NewReplacer(pairs...).Replace(value)
		if err != nil || string(got.Content.Binary["ab"]) != want || got.Size-template.Size != len(want)-len(value) || string(template.Content.Binary["ab"]) != value {
			t.Fatalf("got %q of size %d and %v, want %q", got.Content.Binary, got.Size, err, want)
		}
	})
}

func TestWhatIsTooLargeIsNeverBuilt(t *testing.T) {
	template := object.NewTemplate(kinds.Secrets, object.Metadata{}, kinds.Content{Binary: map[string][]byte{"key": bytes.Repeat([]byte("@"), maxData/4)}})
	s, err := New([]Token{{"@", Variable{Kind: Namespace}}}, kinds.Secrets, template, object.Metadata{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Render(template, Inputs{Namespace: "four"}); err != nil {
		t.Errorf("exactly the limit is refused: %v", err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = s.Render(template, Inputs{Namespace: "seven"})
	runtime.ReadMemStats(&after)
	if err == nil || after.TotalAlloc-before.TotalAlloc > maxData/4 {
		t.Errorf("got %v, after %d bytes were allocated", err, after.TotalAlloc-before.TotalAlloc)
	}
}
