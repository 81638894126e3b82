// Package substitute makes a copy differ by tenant. It replaces the tokens that a source declares, and nothing else.
// There is no template language, and a value can only ever become part of a string. It does no I/O.
//
// Parse reads the annotation, New finds the tokens in a source, and Substitution.Render makes the copy for one tenant.
package substitute

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const maxTokens = 32

// VariableKind is what a variable stands for.
type VariableKind string

// The variables. Label, Annotation and Generated take an argument after a colon.
const (
	Tenant     VariableKind = "tenant"
	Parent     VariableKind = "parent"
	Namespace  VariableKind = "namespace"
	Label      VariableKind = "label"
	Generated  VariableKind = "generated"
	Annotation VariableKind = "annotation"
	Epoch      VariableKind = "epoch"
)

// Variable is what a token is replaced with.
type Variable struct {
	Kind     VariableKind
	Argument string
}

func (v Variable) String() string { return strings.TrimSuffix(string(v.Kind)+":"+v.Argument, ":") }

// Token is a text in a source, and the variable that takes its place.
type Token struct {
	Text string
	Variable
}

var spacedColon = regexp.MustCompile(`(?i)=(label|annotation|generated) *: *`)

// Parse reads the annotation, and returns the longest token first. A token has no space, comma or equals sign.
func Parse(value string) (tokens []Token, err error) {
	value = spacedColon.ReplaceAllString(parse.TidyPairs(value), "=$1:")
	for _, item := range strings.FieldsFunc(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		token, err := parseToken(item)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(tokens, func(other Token) bool { return other.Text == token.Text }); i < 0 {
			tokens = append(tokens, token)
		} else if tokens[i] != token {
			return nil, text.Cause("the token %q is given twice", text.OneLine(token.Text, 80)).WithRemedy("keep one")
		}
	}
	switch {
	case len(tokens) == 0:
		return nil, parse.ErrEmpty
	case len(tokens) > maxTokens:
		return nil, text.Cause("it is over the limit of %d tokens", maxTokens).WithRemedy("use fewer, or split the source")
	}
	slices.SortFunc(tokens, func(a, b Token) int { return cmp.Or(len(b.Text)-len(a.Text), cmp.Compare(a.Text, b.Text)) })
	return tokens, nil
}

func parseToken(item string) (Token, error) {
	token, spelled, _ := strings.Cut(item, "=")
	if token == "" || spelled == "" {
		return Token{}, text.Cause("%q is not TOKEN=VARIABLE", text.OneLine(item, 80)).WithRemedy("write my-team=label:team; a token has no space, comma or equals sign")
	}
	kind, argument, hasArgument := strings.Cut(spelled, ":")
	v := Variable{VariableKind(strings.ToLower(kind)), argument}
	switch v.Kind {
	case Tenant, Parent, Namespace, Epoch:
		if !hasArgument {
			return Token{token, v}, nil
		}
	case Label:
		if len(validation.IsQualifiedName(argument)) > 0 {
			return Token{}, text.Cause("%q names no label", text.OneLine(spelled, 80)).WithRemedy("write label:KEY, as in label:team")
		}
		return Token{token, v}, nil
	case Annotation:
		if len(validation.IsQualifiedName(strings.ToLower(argument))) > 0 {
			return Token{}, text.Cause("%q names no annotation", text.OneLine(spelled, 80)).WithRemedy("write annotation:KEY, as in annotation:example.com/owner")
		}
		// Some of our marks follow a Subtenant, and the controller does not keep what kubectl has last applied.
		if object.IsOurs(argument) || argument == corev1.LastAppliedConfigAnnotation {
			return Token{}, text.Cause("the annotation %s is reserved", argument).WithRemedy("use one of your own, or the variable epoch")
		}
		return Token{token, v}, nil
	case Generated:
		if len(validation.IsConfigMapKey(argument)) > 0 {
			return Token{}, text.Cause("%q gives the value no name", text.OneLine(spelled, 80)).WithRemedy("write generated:NAME, with letters, digits, '-', '_' and '.'")
		}
		return Token{token, v}, nil
	}
	return Token{}, text.Cause("there is no variable %q", text.OneLine(spelled, 80)).WithRemedy("use tenant, parent, namespace, epoch, label:KEY, annotation:KEY or generated:NAME")
}
