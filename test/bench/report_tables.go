package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// table renders Markdown whose columns also line up in a terminal.
func table(header []string, rows [][]string) string {
	rows = slices.Concat([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows)
	widths := make([]int, len(header))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			fmt.Fprintf(&out, "| %-*s ", widths[i], cell)
		}
		out.WriteString("|\n")
	}
	return out.String()
}

// number gives about three digits, and nothing for what was not measured.
func number(x float64) string {
	decimals := 2
	switch {
	case math.IsNaN(x):
		return ""
	case math.IsInf(x, 1):
		return "∞"
	case math.Abs(x) >= 100 || x == 0:
		decimals = 0
	case math.Abs(x) >= 10:
		decimals = 1
	case math.Abs(x) < 0.1:
		decimals = 3
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

func wholeNumber(x float64) string { return strconv.FormatFloat(x, 'f', 0, 64) }

// medianAndRange gives the median and, in brackets, the least and the greatest value.
func (s series) medianAndRange(format func(float64) string) string {
	if len(s) == 0 {
		return ""
	}
	least, most := format(slices.Min(s)), format(slices.Max(s))
	if least == most {
		return least
	}
	return fmt.Sprintf("%s (%s–%s)", format(s.median()), least, most)
}

func verdictTable(verdicts []verdict) string {
	var rows [][]string
	for _, v := range verdicts {
		withUnit := func(x float64, text string) string {
			if math.IsNaN(x) {
				return ""
			}
			return strings.TrimSpace(text + " " + v.unit)
		}
		figure := number(v.figure)
		if v.unit == "" {
			figure = wholeNumber(v.figure)
		}
		rows = append(rows, []string{v.measure, withUnit(v.figure, figure), withUnit(v.limit, fmt.Sprint("≤ ", v.limit)), v.String()})
	}
	return table([]string{"Measure", "Allotment", "Target", "Verdict"}, rows)
}

// details has a section for each set of results that were taken under the same conditions.
func (all results) details() string {
	sorted := slices.SortedFunc(slices.Values(all), func(a, b *result) int {
		return cmp.Or(
			cmp.Compare(slices.Index(scenarioNames(), a.Scenario), slices.Index(scenarioNames(), b.Scenario)),
			cmp.Compare(a.Kubernetes, b.Kubernetes),
		)
	})
	var sections []string
	shown := map[*result]bool{}
	for _, r := range sorted {
		if shown[r] {
			continue
		}
		group := all.group(r)
		for _, member := range group {
			shown[member] = true
		}
		sections = append(sections, fmt.Sprintf("## Scenario `%s`: %s, Kubernetes %s\n\nMeasured on %s, with %s.\n\n%s\n%s",
			r.Scenario, r.Size, r.Kubernetes, r.Taken.Format(time.DateOnly), r.Machine, group.phaseTable(), r.listTable()+group.runTable()))
	}
	return strings.Join(sections, "\n")
}

// group returns r and the results that are comparable to it, in the contenders' order.
func (all results) group(r *result) (group results) {
	for _, name := range contenderNames {
		if other := all.comparableTo(r, name); other != nil {
			group = append(group, other)
		}
	}
	return group
}

func (all results) labels() (labels []string) {
	// Some phases also make samples of the phase restart, when they start the controller with new flags.
	for _, step := range slices.Concat(all[0].Phases, []string{restart}) {
		for _, r := range all {
			for _, s := range r.Runs[0].Samples {
				if s.Phase == step && !slices.Contains(labels, s.label()) {
					labels = append(labels, s.label())
				}
			}
		}
	}
	return labels
}

// phaseTable leaves out the columns that none of the phases has a figure for.
func (all results) phaseTable() string {
	base := all.comparableTo(all[0], baselineName)
	var rows [][]string
	for _, label := range all.labels() {
		for _, r := range all {
			if len(r.valuesOf(label, seconds)) > 0 && !strings.HasPrefix(label, countLists) {
				rows = append(rows, r.phaseRow(label, base))
			}
		}
	}
	header := []string{
		"Phase", "Program", "Seconds", "× baseline", "Idle after, s", "Requests", "CPU, s",
		"Rotations", "CPU for each, ms", "Cluster-wide lists", "Added, MiB", "Peak, MiB", "Printed, MiB", "Writes",
	}
	for column := range slices.Backward(header) {
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[column] != "" }) {
			header = slices.Delete(header, column, column+1)
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	return table(header, rows)
}

func (r *result) phaseRow(label string, base *result) []string {
	phase, _, _ := strings.Cut(label, ", ")
	var took, ratio, idle, asked, used, rotations, each, listed, added, most, printed, written string
	if strings.HasSuffix(label, quotaWrites) || strings.HasSuffix(label, statusWrites) {
		return []string{label, r.Contender, "", "", "", r.valuesOf(label, writes).medianAndRange(wholeNumber), "", "", "", "", "", "", "", ""}
	}
	if phase == peak || phase == askAboutPods || phase == findValue || phase == dumpCluster || phase == makeReports {
		most = r.valuesOf(label, peakMiB).medianAndRange(number)
	}
	if phase == makeReports {
		printed = r.valuesOf(label, printedMiB).medianAndRange(number)
	}
	if r.Scenario == agesScenario {
		written = r.valuesOf(label, writes).medianAndRange(wholeNumber)
	}
	if phase == hoard {
		added = r.valuesOf(label, grownMiB).medianAndRange(number)
	} else if phase != peak {
		took = r.valuesOf(label, seconds).medianAndRange(number)
		if r != base {
			ratio = number(r.valuesOf(label, seconds).median() / base.valuesOf(label, seconds).median())
		}
	}
	// A new tenant's work is counted in the rotation that it happens during. The other phases here do not count
	// requests and CPU for each sample.
	countsItsWork := phase != newTenant && stressPhases[phase] == nil && workloadPhases[phase] == nil && podPhases[phase] == nil && reportPhases[phase] == nil
	if countsItsWork {
		idle = number(r.valuesOf(label, func(s sample) float64 { return s.UntilIdle }).median())
		asked, used = r.valuesOf(label, requests).medianAndRange(wholeNumber), r.valuesOf(label, cpu).medianAndRange(number)
	}
	if phase == rotateOften || phase == rotateApart {
		rotations, listed = r.valuesOf(label, copyCount).medianAndRange(wholeNumber), r.valuesOf(label, lists).medianAndRange(wholeNumber)
		each = r.valuesOf(label, func(s sample) float64 { return 1000 * cpuPerCopy(s) }).medianAndRange(number)
	}
	return []string{label, r.Contender, took, ratio, idle, asked, used, rotations, each, listed, added, most, printed, written}
}

// listTable has a row for each resource that `report` has read. It is empty for the other scenarios.
func (r *result) listTable() string {
	var rows [][]string
	for _, label := range (results{r}).labels() {
		if resource, counted := strings.CutPrefix(label, countLists+", "); counted {
			row := []string{resource}
			for _, measure := range []func(sample) float64{lists, requests, objectCount, mostListed} {
				row = append(row, r.valuesOf(label, measure).medianAndRange(wholeNumber))
			}
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return ""
	}
	return table([]string{"Read by `report`", "Lists begun", "Requests", "Objects listed", "Most times for one object"}, rows) + "\n"
}

func (all results) runTable() string {
	var rows [][]string
	for _, r := range all {
		name := r.Contender
		if r.Setting != "" && r.Scenario != writersScenario {
			name += " (" + r.Setting + ")"
		}
		mapped := r.perRun(func(run runResult) float64 { return run.MappedMiB })
		rows = append(rows, []string{name, strconv.Itoa(len(r.Runs)), r.cpu().medianAndRange(number), r.peak().medianAndRange(number), number(mapped.median())})
	}
	return table([]string{"Whole run", "Runs", "CPU, s", "Peak memory, MiB", "Of which files"}, rows)
}
