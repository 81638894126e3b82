package page

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

// view is a report, with all that the templates cannot work out themselves.
type view struct {
	*inventory.Report
	Concerns   []concern
	Gaps       foldedNotes
	TenantRows []tenantRow
	SourceRows []sourceRow
	Axis       axis
	Copies     int
	Holdings   holdings
}

func newView(r *inventory.Report) view {
	v := view{Report: r, Concerns: concerns(r), Gaps: fold(gaps(r)), TenantRows: tenantRows(r), Axis: newAxis(r), Holdings: pack(r)}
	for i, s := range r.Sources {
		v.SourceRows = append(v.SourceRows, newSourceRow(i, s, r.MadeAt, v.Axis))
		v.Copies += len(s.Copies)
	}
	return v
}

// IsNarrowed says that a flag has left out part of the estate.
func (v view) IsNarrowed() bool { return v.Tenant != "" || v.OlderThan != "" }

// A row's anchor has its index in the report, and not its name, which could be anything. The script uses the same anchors.
func sourceAnchor(index int) string { return fmt.Sprint("source-", index) }

func tenantAnchor(index int) string { return fmt.Sprint("tenant-", index) }
