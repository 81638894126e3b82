package report

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

func TestNoCellBecomesAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t=1": "' =1", "\r\n=1": "'  =1", "＝1": "'＝1",
		`a;=1;"+2`: `a;'=1;'"+2`, "tenant-shop": "tenant-shop", "User a@example.com": "User a@example.com", "2027-03-01T00:00:00Z": "2027-03-01T00:00:00Z",
	} {
		var out strings.Builder
		if err := writeCSV(&out, &inventory.Report{Sources: []inventory.Source{{Role: cell}}}); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		if got := rows[2][slices.Index(columns, "role")]; got != want {
			t.Errorf("%q is written as %q, want %q", cell, got, want)
		}
	}
}
