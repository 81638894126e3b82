package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/prometheus/procfs"
)

// result is one contender's runs of one scenario on one version of Kubernetes: one JSON file.
type result struct {
	Scenario, Contender string
	// Setting is the baseline's concurrency, or Allotment's flags beyond the usual.
	Setting    string `json:",omitempty"`
	Size       size
	Phases     []string
	Kubernetes string
	Machine    string
	Taken      time.Time
	Runs       []runResult
}

type runResult struct {
	CPU, PeakMiB, MappedMiB float64
	Samples                 []sample
}

// sample is the measurement of one phase. Seconds ends with the last copy, while the counts go on until the contender
// has finished. Condition says what was unusual about the cluster, or which part of the phase was measured.
type sample struct {
	Phase                    string
	Condition                string `json:",omitempty"`
	Copies, Requests, Writes int
	Seconds, UntilIdle       float64
	CPU, GrownMiB            float64
	// Lists counts the cluster-wide lists, by anyone.
	Lists int `json:",omitempty"`
	// PeakMiB is the peak memory of a single process, in the phases that measure one.
	PeakMiB float64 `json:",omitempty"`
	// ReceivedKiB is all that a process has read since it started, in the phases that measure that.
	ReceivedKiB float64 `json:",omitempty"`
	// PrintedMiB is the size of a command's output, in the phases that measure that.
	PrintedMiB float64 `json:",omitempty"`
	// Objects counts the different objects that a command has listed, and MostListed is how often it got the same one.
	Objects    int `json:",omitempty"`
	MostListed int `json:",omitempty"`
	// Never says that the benchmark gave up waiting after Seconds.
	Never bool `json:",omitempty"`
}

func (s sample) label() string { return labelOf(s.Phase, s.Condition) }

func labelOf(phase, condition string) string {
	if condition == "" {
		return phase
	}
	return phase + ", " + condition
}

func seconds(s sample) float64 {
	if s.Never {
		return math.Inf(1)
	}
	return s.Seconds
}

func lists(s sample) float64          { return float64(s.Lists) }
func peakMiB(s sample) float64        { return s.PeakMiB }
func printedMiB(s sample) float64     { return s.PrintedMiB }
func objectCount(s sample) float64    { return float64(s.Objects) }
func mostListed(s sample) float64     { return float64(s.MostListed) }
func grownMiB(s sample) float64       { return s.GrownMiB }
func requests(s sample) float64       { return float64(s.Requests) }
func writes(s sample) float64         { return float64(s.Writes) }
func copyCount(s sample) float64      { return float64(s.Copies) }
func cpu(s sample) float64            { return s.CPU }
func secondsPerCopy(s sample) float64 { return s.Seconds / float64(s.Copies) }
func cpuPerCopy(s sample) float64     { return s.CPU / float64(s.Copies) }

// series is the values of one measure. Its statistics are NaN if it has none, as is all that is computed from them.
type series []float64

func (s series) median() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[len(s)/2] + sorted[(len(s)-1)/2]) / 2
}

func (s series) worst() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return slices.Max(s)
}

func (r *result) runs() []runResult {
	if r == nil {
		return nil
	}
	return r.Runs
}

// valuesOf returns a measure of every sample with the label. A nil result has none.
func (r *result) valuesOf(label string, measure func(sample) float64) series {
	return r.valuesWhere(func(s sample) bool { return s.label() == label }, measure)
}

func (r *result) valuesWhere(matches func(sample) bool, measure func(sample) float64) (values series) {
	for _, run := range r.runs() {
		for _, s := range run.Samples {
			if matches(s) {
				values = append(values, measure(s))
			}
		}
	}
	return values
}

func (r *result) perRun(measure func(runResult) float64) (values series) {
	for _, run := range r.runs() {
		values = append(values, measure(run))
	}
	return values
}

func (r *result) cpu() series { return r.perRun(func(run runResult) float64 { return run.CPU }) }

func (r *result) peak() series { return r.perRun(func(run runResult) float64 { return run.PeakMiB }) }

func (r *result) file() string {
	return fmt.Sprintf("%s-%s-%s.json", r.Scenario, r.Contender, r.Kubernetes)
}

func (r *result) save(dir string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err := errors.Join(err, os.MkdirAll(dir, 0o750)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, r.file()), append(text, '\n'), 0o600)
}

type results []*result

// add appends a run to the result of the same scenario, contender and version, and returns that result.
func (all *results) add(next *result) *result {
	for _, r := range *all {
		if r.file() == next.file() {
			r.Runs = append(r.Runs, next.Runs...)
			return r
		}
	}
	*all = append(*all, next)
	return next
}

func loadResults(dir string) (all results, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		path, r := filepath.Join(dir, entry.Name()), &result{}
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, r)
		}
		if err == nil && (len(r.Runs) == 0 || !slices.Contains(scenarioNames(), r.Scenario)) {
			err = errors.New("it has no runs of a known scenario")
		}
		if err != nil {
			return nil, fmt.Errorf("%s is not a result of this benchmark; move it away: %w", path, err)
		}
		all = append(all, r)
	}
	return all, nil
}

// newest returns the last result taken that matches, or nil.
func (all results) newest(matches func(*result) bool) (found *result) {
	for _, r := range all {
		if matches(r) && (found == nil || r.Taken.After(found.Taken)) {
			found = r
		}
	}
	return found
}

// comparableTo returns another contender's result that was taken under the same conditions as r, or nil.
func (all results) comparableTo(r *result, contender string) *result {
	return all.newest(func(other *result) bool {
		if r == nil || other.Contender != contender {
			return false
		}
		sameLoad := other.Scenario == r.Scenario && other.Size == r.Size && slices.Equal(other.Phases, r.Phases)
		return sameLoad && other.Kubernetes == r.Kubernetes && other.Machine == r.Machine
	})
}

func (all results) bestConcurrency() concurrency {
	swept := all.newest(func(r *result) bool { return r.Scenario == writersScenario })
	took := func(p concurrency) float64 { return swept.valuesOf(labelOf(sweep, p.String()), seconds).median() }
	best := slices.MinFunc(concurrencies, func(a, b concurrency) int { return cmp.Compare(took(a), took(b)) })
	if math.IsNaN(took(best)) {
		return defaultConcurrency
	}
	return best
}

func describeMachine() (string, error) {
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return "", err
	}
	memory, err := proc.Meminfo()
	if err != nil {
		return "", err
	}
	model := runtime.GOARCH
	if cpus, err := proc.CPUInfo(); err == nil && len(cpus) > 0 {
		model = cmp.Or(cpus[0].ModelName, model)
	}
	return fmt.Sprintf("%d cores (%s), %d GiB", runtime.NumCPU(), model, *memory.MemTotal>>20), nil
}
