package substitute

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// FuzzTokens checks that Parse takes what the manual allows, and that the way of typing it makes no difference.
func FuzzTokens(f *testing.F) {
	for _, value := range []string{
		"a=tenant,", "a=tenant,ab=parent,{{ns}}=namespace,my-team=label:team,pw=generated:db,", "a=tenant,a=tenant,", "a=tenant,a=parent,",
		"\ufeff a = Label : example.com/team ,\r\n b=GENERATED:x.y\r\n", "label:=tenant\u00a0a:b=parent",
		"", " ,\n", "a", "=tenant", "a==tenant", "a=tenant;b=parent", "a=label:", "a=tenant:", "\x1b[2J", "a=\x00\xff",
	} {
		f.Add(value)
	}
	plain := regexp.MustCompile(`^([-a-z{}]+=(tenant|parent|namespace|(label|generated):[a-z]{1,9}),){1,32}$`)
	f.Fuzz(func(t *testing.T, value string) {
		tokens, err := Parse(value)
		if plain.MatchString(value) {
			checkPlain(t, value, tokens)
		}
		if err != nil {
			message := err.Error()
			if !utf8.ValidString(message) || strings.ContainsFunc(message, func(r rune) bool { return !unicode.IsPrint(r) }) || !strings.Contains(message, "; ") {
				t.Errorf("%q is not one printable line with a remedy", message)
			}
			return
		}
		if len(tokens) == 0 || len(tokens) > maxTokens || !slices.IsSortedFunc(tokens, func(a, b Token) int { return len(b.Text) - len(a.Text) }) {
			t.Fatalf("got %#v", tokens)
		}
		for _, format := range []string{"%s=%s,", " %s = %s ,\r\n", "\ufeff%s=%s\r\n", "%s\t=\t%s "} {
			var typed strings.Builder
			for _, token := range slices.Backward(tokens) {
				fmt.Fprintf(&typed, format, token.Text, token.Variable)
			}
			if again, err := Parse(typed.String()); !slices.Equal(again, tokens) {
				t.Errorf("%q gives %#v and %v, want %#v", typed.String(), again, err, tokens)
			}
		}
	})
}

// checkPlain is for a value that has nothing but "TOKEN=VARIABLE,". Only a token with two variables makes it invalid.
func checkPlain(t *testing.T, value string, tokens []Token) {
	t.Helper()
	got, want := map[string]string{}, map[string]string{}
	for _, token := range tokens {
		got[token.Text] = token.String()
	}
	for item := range strings.SplitSeq(strings.TrimSuffix(value, ","), ",") {
		token, variable, _ := strings.Cut(item, "=")
		if before, has := want[token]; has && before != variable {
			want = nil
			break
		}
		want[token] = variable
	}
	if !maps.Equal(got, want) || len(tokens) != len(want) {
		t.Errorf("got %#v, want %q", tokens, want)
	}
}

// FuzzReplace holds Render against strings.Replacer, which also makes one pass and prefers what it was given first.
func FuzzReplace(f *testing.F) {
	f.Add("a=tenant,ab=parent,abb=namespace", "abb-ab-a-aabbb", "ab")
	f.Add("a=tenant,b=label:team", "ab\x01ba", "a")
	f.Add("aa=label:team", "aaaaa", "")
	f.Add("é=namespace,{{t}}=tenant", "{{{t}}}\r\né", "{{t}}")
	f.Add("a=tenant,b=parent", "only a", "b")
	f.Add("ab=tenant,a=parent", "ab", "x")
	f.Fuzz(func(t *testing.T, annotation, value, name string) {
		tokens, err := Parse(annotation)
		isSeeded := func(token Token) bool { return token.Kind == Generated }
		if err != nil || slices.ContainsFunc(tokens, isSeeded) || len(value) > 1<<10 || len(name) > 63 || !isText([]byte(value)) || strings.Contains(value, authField) {
			t.Skip()
		}
		set := labels.Set{}
		var pairs, numbered []string
		for i, token := range slices.SortedFunc(slices.Values(tokens), func(a, b Token) int { return len(b.Text) - len(a.Text) }) {
			set[token.Argument] = name
			pairs = append(pairs, token.Text, map[VariableKind]string{Tenant: name + "t", Parent: "p" + name, Namespace: name + name, Label: name}[token.Kind])
			numbered = append(numbered, token.Text, fmt.Sprintf("=%d,", i))
		}
		// No token has an equals sign or a comma, so these marks show which tokens are replaced at all.
		marked, allOccur := strings.NewReplacer(numbered...).Replace(strings.ReplaceAll(value, "=", ",")), true
		for i := range tokens {
			allOccur = allOccur && strings.Contains(marked, fmt.Sprintf("=%d,", i))
		}

		original := kinds.Content{Binary: map[string][]byte{"a": []byte(value)}, Text: map[string]string{"b": value}}
		template := object.NewTemplate(kinds.ConfigMaps, object.Metadata{}, original)
		s, err := New(tokens, kinds.ConfigMaps, template, object.Metadata{}, nil)
		if (err == nil) != allOccur {
			t.Fatalf("got %v, and all tokens occur: %t", err, allOccur)
		} else if err != nil {
			return
		}
		got, err := s.Render(template, Inputs{Tenant: name + "t", Parent: "p" + name, Namespace: name + name, Labels: set})
		replaced := strings.NewReplacer(pairs...).Replace(value)
		want := object.NewTemplate(kinds.ConfigMaps, object.Metadata{}, kinds.Content{Binary: map[string][]byte{"a": []byte(replaced)}, Text: map[string]string{"b": replaced}})
		if err != nil || string(got.Content.Binary["a"]) != replaced || got.Content.Text["b"] != replaced || got.Sum != want.Sum || got.Size != want.Size {
			t.Errorf("got %q of size %d and %v, want %q of size %d", got.Content.Binary, got.Size, err, replaced, want.Size)
		}
		if !bytes.Equal(original.Binary["a"], []byte(value)) || original.Text["b"] != value {
			t.Error("the template has been changed")
		}
	})
}
