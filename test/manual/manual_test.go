// Package manual_test checks the shape of the manual, and that its links lead somewhere.
package manual_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("../..")

var (
	codeBlock    = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan     = regexp.MustCompile("`[^`\n]*`")
	link         = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors = regexp.MustCompile(`[^-\w ]`)
)

func read(t *testing.T, page string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func pages(t *testing.T, patterns ...string) (all []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, err := fs.Glob(repository, pattern)
		if len(found) == 0 {
			t.Fatalf("no page matches %s (%v)", pattern, err)
		}
		all = append(all, found...)
	}
	return all
}

// linksOf returns a page's links within the repository, as paths from its root that may end in an anchor.
func linksOf(t *testing.T, page string) (targets []string) {
	t.Helper()
	prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(read(t, page), ""), "")
	for _, match := range link.FindAllStringSubmatch(prose, -1) {
		switch target := match[1]; {
		case strings.HasPrefix(target, "#"):
			targets = append(targets, page+target)
		case !strings.Contains(target, "://"):
			targets = append(targets, path.Join(path.Dir(page), target))
		}
	}
	return targets
}

func anchorsOf(t *testing.T, page string) (anchors []string) {
	t.Helper()
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, page), ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, page := range pages(t, "*.md", "docs/*.md", "docs/*/*.md", "docs/*/*/*.md", "hack/*.md", "test/*/*.md") {
		for _, target := range linksOf(t, page) {
			file, anchor, hasAnchor := strings.Cut(target, "#")
			if _, err := fs.Stat(repository, file); err != nil || hasAnchor && !slices.Contains(anchorsOf(t, file), anchor) {
				t.Errorf("%s links to %s, which is not there", page, target)
			}
		}
	}
}

func TestIndexHasEveryPage(t *testing.T) {
	indexed := linksOf(t, "docs/README.md")
	for _, page := range pages(t, "docs/*/*.md", "docs/*/*/*.md") {
		if !slices.Contains(indexed, page) {
			t.Errorf("docs/README.md lacks %s", page)
		}
	}
}

func TestConceptPageHasAnExampleAndThenOneRule(t *testing.T) {
	for _, page := range pages(t, "docs/concepts/*.md") {
		parts := strings.Split(read(t, page), "**The rule:**")
		if len(parts) != 2 || !codeBlock.MatchString(parts[0]) {
			t.Errorf("%s must have one rule, with an example in a code block before it", page)
		}
	}
}

func TestReadmeIsShort(t *testing.T) {
	if words := len(strings.Fields(read(t, "README.md"))); words > 900 {
		t.Errorf("the README has %d words, and may have 900", words)
	}
}
