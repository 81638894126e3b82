package tree

import (
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
)

// quotaWords reads "cpu 12/120" for a budget, and "cpu 2" for one namespace's limit. As in a ResourceQuota, cpu is short for requests.cpu.
func quotaWords(q *v1alpha1.QuotaAmounts) string {
	if q == nil {
		return ""
	}
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(q.Granted)) {
		words := snapshot.AmountWords(snapshot.AmountIn(q.Granted, key))
		if _, isBudget := q.Free[key]; isBudget {
			words = snapshot.AmountWords(snapshot.AmountIn(q.Used, key)) + "/" + words
		}
		parts = append(parts, strings.TrimPrefix(string(key), "requests.")+" "+words)
	}
	return strings.Join(parts, ", ")
}

// drawLines gives a tenant a row for each resource and cluster.
func (d *drawing) drawLines(n *Node, branch, trunk string) {
	if len(n.Lines) == 0 {
		d.rows = append(d.rows, console.Row(branch+n.Name, "", "", "", "", "", "", ""))
	}
	name := branch + n.Name
	for _, l := range n.Lines {
		free := ""
		if l.Budget {
			free = snapshot.AmountWords(l.Free)
		}
		row := console.Row(name, l.Cluster.MemberName(), string(l.Resource), snapshot.AmountWords(l.Asked), snapshot.AmountWords(l.Granted), snapshot.AmountWords(l.Used), free)
		d.rows = append(d.rows, append(row, console.Red.Of(l.Reason)))
		// Only the first row has the name. The others continue the lines of the tree.
		name = trunk
		if len(n.Children) > 0 {
			name += "│"
		}
	}
}

func (t Tree) chargeRows() (rows [][]console.Text) {
	for _, c := range t.Charges {
		rows = append(rows, console.Row("Namespace "+snapshot.Place(c.Cluster, c.Namespace), budget.Format(c.Hard), "counts until the namespace, or its ResourceQuota, is gone"))
	}
	return rows
}

func (b *builder) addBudgets() {
	if !b.selection.Quota {
		return
	}
	b.lines, b.Charges = b.QuotaLines()
	b.Charges = slices.DeleteFunc(b.Charges, func(c snapshot.LeftoverCharge) bool {
		return !slices.ContainsFunc(c.ChargedTo, func(name string) bool {
			return b.World.Tree.Tenants[name] != nil && (b.shownTenants == nil || b.shownTenants.Has(name))
		})
	})
}
