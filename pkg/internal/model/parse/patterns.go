package parse

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Patterns match whole namespace names.
type Patterns struct {
	// Literals are the plain names.
	Literals []string
	patterns []*regexp.Regexp
}

// OnlyLiterals says whether Literals has every name that matches.
func (p Patterns) OnlyLiterals() bool { return len(p.patterns) == 0 }

// String lists the names and then the compiled patterns.
func (p Patterns) String() string { return fmt.Sprint(p.Literals, p.patterns) }

// Match says whether a name is listed, or fits a pattern.
func (p Patterns) Match(name string) bool {
	return slices.Contains(p.Literals, name) ||
		slices.ContainsFunc(p.patterns, func(re *regexp.Regexp) bool { return re.MatchString(name) })
}

var (
	// globLike is a name with stars, which means something else as a regular expression.
	globLike = regexp.MustCompile(`^[-a-z0-9]*(\*[-a-z0-9]*)+$`)
	// templateDebris matches what a broken template leaves behind: a printed list, an unexpanded variable, or a dash
	// beside a value that was not set.
	templateDebris = regexp.MustCompile(`^(map)?\[[^\]]*\]$|\$[\w(]|^-|-$`)
	// strayStar finds a space before a wildcard. Lists are split at spaces, so "team .*" would mean "team" and every namespace.
	strayStar = regexp.MustCompile(`[^\s,|(] +\.?[*+]`)
	spacing   = regexp.MustCompile(`\s*([|,(){}])\s*`)
)

// Namespaces parses a list of names and regular expressions.
func Namespaces(value string) (p Patterns, err error) {
	items := Names(value)
	if len(items) == 0 {
		return p, ErrEmpty
	}
	if strayStar.MatchString(Tidy(value)) {
		return p, text.Cause("a space before a wildcard would make it match every namespace").
			WithRemedy("remove the space, or put a comma there")
	}
	for _, item := range items {
		if item != "*" && globLike.MatchString(item) {
			return p, text.Cause("%q is read as a regular expression, not a glob", item).
				WithRemedy("did you mean %q?", strings.ReplaceAll(item, "*", ".*"))
		}
		if err := p.add(item); err != nil {
			return p, err
		}
	}
	return p, nil
}

// Excluded is Namespaces for a list of exclusions. It also takes globs, because excluding too much does no harm.
func Excluded(items []string) (p Patterns, err error) {
	for _, item := range items {
		if globLike.MatchString(item) {
			item = strings.ReplaceAll(item, "*", ".*")
		}
		if err := p.add(item); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (p *Patterns) add(item string) error {
	if len(validation.IsDNS1123Label(item)) == 0 {
		p.Literals = append(p.Literals, item)
		return nil
	}
	if item == "*" {
		item = ".*"
	}
	expression := spacing.ReplaceAllString(item, "$1")
	// We parse the item alone before we anchor it. An item such as "a)|(.*" is invalid alone, but would compile
	// inside the anchors and match everything.
	tree, err := syntax.Parse(expression, syntax.Perl)
	var re *regexp.Regexp
	if err == nil {
		re, err = regexp.Compile(`^(?:` + expression + `)$`)
	}
	switch {
	case templateDebris.MatchString(item), err == nil && (spellsNoName(tree) || isTooLongForAName(tree)):
		return text.Cause("%q can match no namespace", text.OneLine(item, 80)).
			WithRemedy("give lower-case names or regular expressions, separated by commas")
	case err != nil:
		return fmt.Errorf("%q is not a regular expression: %w", text.OneLine(item, 80), err)
	}
	p.patterns = append(p.patterns, re)
	return nil
}

func isTooLongForAName(re *syntax.Regexp) bool {
	return re.Op == syntax.OpLiteral && len(re.Rune) > validation.DNS1123LabelMaxLength
}

// spellsNoName says whether an expression asks for a character that no namespace has, such as a quote or a capital.
func spellsNoName(re *syntax.Regexp) bool {
	if re.Op != syntax.OpLiteral {
		return slices.ContainsFunc(re.Sub, spellsNoName)
	}
	literal := string(re.Rune)
	if re.Flags&syntax.FoldCase != 0 {
		literal = strings.ToLower(literal)
	}
	return strings.Trim(literal, "-abcdefghijklmnopqrstuvwxyz0123456789") != ""
}

// Globs matches a whole text against any of the patterns, in which * stands for any text.
func Globs(patterns []string) *regexp.Regexp {
	quoted := make([]string, len(patterns))
	for i, p := range patterns {
		quoted[i] = strings.ReplaceAll(regexp.QuoteMeta(p), `\*`, ".*")
	}
	return regexp.MustCompile("^(?:" + strings.Join(quoted, "|") + ")$")
}
