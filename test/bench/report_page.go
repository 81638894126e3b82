package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

const (
	beginMarker = "<!-- The benchmark writes what follows; do not edit it. -->\n"
	endMarker   = "<!-- End of what the benchmark writes. -->\n"
	chartFile   = "performance.svg"

	detailsHead = `# Results

<!-- The benchmark writes this file; do not edit it. -->

Sizes read tenants × Secrets × the size of each. A cell has the median and, in brackets, the least and the greatest value.
[The benchmark's page](../README.md) explains the phases and the columns.

`
)

// writePage puts the figures that users ask for into docs/reference/performance.md, and draws its chart. The targets and
// the full tables go beside the results.
func writePage(all results) error {
	if len(all) == 0 {
		return errors.New("-report found no results in -out")
	}
	root, err := controlplane.Root()
	if err != nil {
		return err
	}
	path := filepath.Join(root, "docs", "reference", "performance.md")
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	headline := all.group(all.forTarget(defaultScenario, ""))
	page, err := replaceFigures(string(old), all.figures(len(headline) > 0))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(headline) > 0 {
		if err := os.WriteFile(filepath.Join(root, "docs", "reference", chartFile), []byte(headline.chart()), 0o600); err != nil {
			return err
		}
	}
	return errors.Join(
		os.WriteFile(path, []byte(page), 0o600),
		os.WriteFile(filepath.Join(root, "test", "bench", "results", "README.md"), []byte(detailsHead+"## Targets\n\n"+verdictTable(all.verdicts())+"\n"+all.details()), 0o600),
	)
}

func replaceFigures(page, figures string) (string, error) {
	before, rest, _ := strings.Cut(page, beginMarker)
	_, after, found := strings.Cut(rest, endMarker)
	if !found {
		return "", fmt.Errorf("the figures go between the lines %q and %q; put those back", beginMarker, endMarker)
	}
	return before + beginMarker + "\n" + figures + "\n" + endMarker + after, nil
}

func (all results) figures(withChart bool) string {
	var machines []string
	for _, r := range all {
		if !slices.Contains(machines, r.Machine) {
			machines = append(machines, r.Machine)
		}
	}
	last := all.newest(func(*result) bool { return true })
	text := fmt.Sprintf("Last measured on %s, on Linux with %s.\n\n", last.Taken.Format(time.DateOnly), strings.Join(machines, "; and with "))
	if withChart {
		text += "![Time, CPU and memory of each program in the default scenario](" + chartFile + ")\n\n"
	}
	return text + all.userFigures()
}

// userFigures is a short table, in a user's words and units. It leaves out what has not been measured.
func (all results) userFigures() string {
	usual, most := all.forTarget(defaultScenario, ""), all.forTarget(mostScenario, "")
	took := func(r *result, label string) float64 { return r.valuesOf(label, seconds).median() }
	var rows [][]string
	for _, f := range []struct {
		what   string
		figure float64
		unit   string
	}{
		{"500 new Tenants have their namespaces and all their copies", took(usual, provision), "s"},
		{"One rotated Secret has reached every tenant", took(usual, rotateOne), "s"},
		{"All ten Secrets, rotated at once, have reached every tenant", took(usual, rotateAll), "s"},
		{"A Tenant that is made during that rotation has its copies", took(usual, newTenant), "s"},
		{"A deleted Secret has left every tenant, with no prune delay", took(usual, revoke), "s"},
		{"An edited copy is repaired", took(usual, repair), "s"},
		{"A restarted controller has checked every copy", took(usual, restart), "s"},
		{"The controller's peak memory", usual.peak().median(), "MiB"},
		{"The most that one team can add to it", all.forTarget(hoardScenario, "").valuesWhere(func(s sample) bool { return s.Phase == hoard }, grownMiB).worst(), "MiB"},
		{"With 10,000 tenants: one rotated Secret has reached them all", took(most, rotateOne), "s"},
		{"With 10,000 tenants: the controller's peak memory", most.peak().median(), "MiB"},
		{"`wait --unused` has checked 10,000 pods", took(all.forTarget(podsScenario, ""), labelOf(askAboutPods, unusedCommand)), "s"},
		{"`report` has covered 100,000 copies and 10,000 pods", took(all.forTarget(reportScenario, ""), labelOf(makeReports, htmlFormat)), "s"},
	} {
		if !math.IsNaN(f.figure) {
			rows = append(rows, []string{f.what, number(f.figure) + " " + f.unit})
		}
	}
	return table([]string{"What", "Measured"}, rows)
}
