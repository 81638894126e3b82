package page

import (
	"math"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

// tenantRow is one row of the tree.
type tenantRow struct {
	inventory.Tenant
	Anchor string
	// IsUnknown says that the tenant's status could not be read. One that is known not to be ready has a finding.
	IsUnknown bool
	// Sources counts the sources of which the tenant has a copy, in any cluster.
	Sources int
	Bars    []bar
	// Fullest is the highest Percent of the bars. The column is sorted by it.
	Fullest int
}

// bar is one line of a budget.
type bar struct {
	inventory.BudgetLine
	Percent int
}

func tenantRows(r *inventory.Report) []tenantRow {
	held := sourcesHeld(r.Sources)
	hasFinding := map[string]bool{}
	for _, f := range r.Attention {
		hasFinding[f.Tenant] = true
	}
	rows := make([]tenantRow, len(r.Tenants))
	for i, t := range r.Tenants {
		row := tenantRow{Tenant: t, Anchor: tenantAnchor(i), IsUnknown: !t.Ready && !hasFinding[t.Name], Sources: held[t.Name]}
		for _, line := range t.Budget {
			b := bar{BudgetLine: line, Percent: percent(line.Share)}
			row.Bars, row.Fullest = append(row.Bars, b), max(row.Fullest, b.Percent)
		}
		rows[i] = row
	}
	return rows
}

func sourcesHeld(sources []inventory.Source) map[string]int {
	held := map[string]int{}
	counted := map[string]bool{}
	for _, s := range sources {
		clear(counted)
		for _, c := range s.Copies {
			if !counted[c.Tenant] {
				counted[c.Tenant] = true
				held[c.Tenant]++
			}
		}
	}
	return held
}

// percent also copes with a grant of zero, whose share is infinite or no number.
func percent(share float64) int {
	if math.IsNaN(share) {
		return 0
	}
	return int(math.Round(100 * min(max(share, 0), 1000)))
}

// Width is how much of the bar is filled, in percent.
func (b bar) Width() int { return min(b.Percent, 100) }

// IsOver says that the subtree uses more than it is granted.
func (b bar) IsOver() bool { return b.Share > 1 }
