// Package page draws a report as one HTML file, which opens from disk and loads nothing.
package page

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

//go:embed page.html
var markup string

// Write writes the page.
func Write(w io.Writer, r *inventory.Report) error {
	page, err := template.New("page").Parse(markup)
	if err != nil {
		return err
	}
	return page.Execute(w, r)
}
