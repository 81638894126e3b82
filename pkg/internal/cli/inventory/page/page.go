// Package page draws a report as one HTML file, which opens from disk and loads nothing.
//
// The file has two parts. The overview is plain markup, and can be read without JavaScript: view.go prepares it for the
// templates in markup/. Who has what would be too large as markup, so holdings.go packs it into tables of numbers, and
// the files in script/ draw the rows that the reader asks for. Start with Write, and then script/start.js.
package page

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

//go:embed markup style script
var files embed.FS

// document is what the outermost template draws.
type document struct {
	Policy string
	Style  template.CSS
	Script template.JS
	View   view
}

// Write writes the page.
func Write(w io.Writer, r *inventory.Report) error {
	markup, err := join("markup/*.html")
	if err != nil {
		return err
	}
	style, err := join("style/base.css", "style/sections.css", "style/timeline.css", "style/narrow.css", "style/print.css")
	if err != nil {
		return err
	}
	script, err := join("script/elements.js", "script/estate.js", "script/table.js", "script/tree.js", "script/folds.js",
		"script/columns.js", "script/details.js", "script/panel.js", "script/overview.js", "script/start.js")
	if err != nil {
		return err
	}
	page, err := template.New("").Funcs(wording).Parse(indentation.ReplaceAllString(markup, ""))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(w)
	err = page.ExecuteTemplate(buffered, "page", document{
		Policy: policy(style, script),
		Style:  template.CSS(style), //nolint:gosec // This is the embedded style sheet, with nothing of the report in it.
		Script: template.JS(script), //nolint:gosec // This is the embedded script, with nothing of the report in it.
		View:   newView(r),
	})
	if err != nil {
		return err
	}
	return buffered.Flush()
}

// The templates' indentation is left out, since thousands of rows would repeat it.
var indentation = regexp.MustCompile(`(?m)^[ \t]+`)

// join returns the text of the embedded files, in the order of the patterns.
func join(patterns ...string) (string, error) {
	var all strings.Builder
	for _, pattern := range patterns {
		names, err := fs.Glob(files, pattern)
		if err != nil {
			return "", err
		}
		for _, name := range names {
			content, err := files.ReadFile(name)
			if err != nil {
				return "", err
			}
			all.WriteString("\n")
			all.Write(content)
		}
	}
	// A checkout on Windows may have other line ends. A browser drops them before it checks the policy's hashes.
	return strings.ReplaceAll(all.String(), "\r\n", "\n"), nil
}

// policy lets the page use its own style sheet and script, and nothing else. Trusted Types make the browser refuse
// innerHTML and its kin, so that a later change to the script cannot turn a name into markup.
func policy(style, script string) string {
	return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'; "+
		"require-trusted-types-for 'script'; trusted-types 'none'", hashSource(style), hashSource(script))
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
