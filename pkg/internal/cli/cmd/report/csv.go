package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// row is one line of the CSV, by the name of each column.
type row map[string]string

var columns = []string{
	"row", "source", "role", "changed at", "age in days", "at least", "overdue", "expires at", "earlier value expires at", "expiring", "reason",
	"member", "namespace", "tenant", "name", "state", "readers", "readers incomplete", "workloads incomplete", "note",
}

// writeCSV gives a row to each source, to each of its copies, and to each workload that may hold an earlier value. A
// cell could not hold thousands of them. The source's columns are repeated, so that a spreadsheet can filter by any.
func writeCSV(out io.Writer, r *inventory.Report) error {
	w := csv.NewWriter(out)
	write := func(parts ...row) {
		cells := make([]string, len(columns))
		for i, column := range columns {
			for _, part := range parts {
				cells[i] = cmp.Or(cells[i], asText(part[column]))
			}
		}
		_ = w.Write(cells) // The writer keeps its first error.
	}
	tenants := map[string]string{}
	for _, t := range r.Tenants {
		tenants[t.Namespace] = t.Name
	}
	_ = w.Write(columns)
	write(row{"row": "report", "note": headline(r)})
	for _, s := range r.Sources {
		common := sourceColumns(s, r.MadeAt)
		write(common, row{"row": "source", "namespace": s.Namespace, "name": s.Name, "note": s.Message, "workloads incomplete": strconv.FormatBool(s.WorkloadsUnknown)}, readerColumns(s.Readers, s.ReadersUnknown))
		for _, c := range s.Copies {
			write(common, readerColumns(c.Readers, c.ReadersUnknown),
				row{"row": "copy", "member": c.Cluster.MemberName(), "namespace": c.Namespace, "tenant": c.Tenant, "name": c.Name, "state": string(c.State)})
		}
		for _, old := range s.OldWorkloads {
			write(common, row{
				"row": "workload", "member": old.Cluster.MemberName(), "namespace": old.Namespace, "tenant": tenants[old.Namespace],
				"name": old.Kind + " " + old.Name, "state": string(old.State), "note": old.Why,
			})
		}
	}
	for _, in := range r.Clusters {
		for _, reader := range in.Readers {
			only := reader.Only
			if only == nil {
				only = []string{""}
			}
			for _, label := range only {
				write(row{"row": "cluster-wide reader", "source": label, "member": in.ID.MemberName()}, readerColumns([]readers.Reader{reader.Reader}, in.ReadersUnknown))
			}
		}
	}
	for _, gap := range r.Unseen {
		write(row{"row": "not seen", "member": gap.Cluster.MemberName(), "namespace": gap.Namespace, "note": gap.Message})
	}
	for _, caveat := range r.Caveats {
		write(row{"row": "caveat", "note": caveat})
	}
	w.Flush()
	return w.Error()
}

func sourceColumns(s inventory.Source, now time.Time) row {
	r := row{"source": s.Label, "role": s.Role, "overdue": strconv.FormatBool(s.Overdue), "expiring": strconv.FormatBool(s.Expiring), "reason": s.Reason}
	if !s.ChangedAt.IsZero() {
		r["changed at"] = s.ChangedAt.Format(time.RFC3339)
		r["age in days"] = strconv.Itoa(int(max(now.Sub(s.ChangedAt), 0) / text.Day))
		r["at least"] = strconv.FormatBool(s.MayBeOlder)
	}
	if !s.ExpiresAt.IsZero() {
		r["expires at"] = s.ExpiresAt.Format(time.RFC3339)
	}
	if !s.EarlierExpiresAt.IsZero() {
		r["earlier value expires at"] = s.EarlierExpiresAt.Format(time.RFC3339)
	}
	return r
}

func readerColumns(list []readers.Reader, unknown bool) row {
	names := readerNames(list)
	for i, name := range names {
		if strings.Contains(name, "|") {
			names[i] = strconv.Quote(name)
		}
	}
	return row{"readers": strings.Join(names, " | "), "readers incomplete": strconv.FormatBool(unknown)}
}

// formulaStart finds a character with which a spreadsheet begins a formula, at the start of a cell. Where the list
// separator is a semicolon, a spreadsheet also starts a cell after each of those, whatever the quotes say.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[=+\-@＝＋－＠])`)

// asText keeps a cell from being run as a formula, by the apostrophe that marks text. It also drops line ends and control characters.
func asText(cell string) string {
	cell = text.OneLine(cell, math.MaxInt)
	if !strings.ContainsAny(cell, "=+-@＝＋－＠") {
		return cell
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}
