package main

import (
	"errors"
	"fmt"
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

// writePage puts the targets into docs/reference/performance.md, draws its chart, and writes the full tables beside the results.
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
		os.WriteFile(filepath.Join(root, "test", "bench", "results", "README.md"), []byte(detailsHead+all.details()), 0o600),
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
	return text + verdictTable(all.verdicts())
}
