package report

import (
	"bufio"
	"io"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
)

// writeJSON encodes one source at a time. The encoder holds its whole output in memory twice, and a large estate's is
// tens of megabytes.
func writeJSON(out io.Writer, r *inventory.Report) error {
	const placeholder = `"sources": []`
	rest := *r
	rest.Sources = []inventory.Source{}
	var frame strings.Builder
	if err := output.WriteJSON(&frame, rest); err != nil {
		return err
	}
	// No text can be mistaken for the placeholder, since its quotes would be escaped.
	before, after, _ := strings.Cut(frame.String(), placeholder)
	w := bufio.NewWriter(out)
	_, _ = w.WriteString(before + `"sources": [`) // The writer keeps its first error.
	for i, s := range r.Sources {
		if i > 0 {
			_ = w.WriteByte(',')
		}
		if err := output.WriteJSON(w, s); err != nil {
			return err
		}
	}
	_, _ = w.WriteString("]" + after)
	return w.Flush()
}
