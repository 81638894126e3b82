package main

import (
	"slices"
	"strings"
	"testing"
)

func rotations(contender string, took ...float64) *result {
	r := &result{Scenario: defaultScenario, Contender: contender, Size: size{500, 10, 4, 1}, Kubernetes: "1.34"}
	for _, s := range took {
		r.Runs = append(r.Runs, runResult{Samples: []sample{{Phase: rotateOne, Seconds: s}}})
	}
	return r
}

func TestVerdictRestsOnlyOnComparableResults(t *testing.T) {
	for name, c := range map[string]struct {
		change func(ours, base *result)
		want   string
	}{
		"medians, not outliers":  {func(_, _ *result) {}, "met"},
		"slower than the target": {func(ours, _ *result) { *ours = *rotations(allotmentName, 2.2) }, "**missed**"},
		"another size":           {func(ours, base *result) { ours.Size.Tenants, base.Size.Tenants = 5, 5 }, "not measured"},
		"further flags":          {func(ours, _ *result) { ours.Setting = "--max-concurrent-writes=64" }, "not measured"},
		"another version":        {func(_, base *result) { base.Kubernetes = "1.37" }, "not measured"},
		"another machine":        {func(_, base *result) { base.Machine = "faster" }, "not measured"},
	} {
		t.Run(name, func(t *testing.T) {
			ours, base := rotations(allotmentName, 1, 9, 1.9), rotations(baselineName, 2, 2, 0.1)
			c.change(ours, base)
			if got := (results{ours, base}).verdicts()[0]; got.String() != c.want {
				t.Errorf("%s: %v is %s, want %s", got.measure, got.figure, got, c.want)
			}
		})
	}
}

func TestOneBadSampleUnderStressMissesItsTarget(t *testing.T) {
	var usual []sample
	for _, wait := range probeWaits {
		usual = append(usual, sample{Phase: "flood", Condition: wait, Seconds: 0.2})
	}
	often := sample{Phase: rotateOften, Copies: 200, CPU: 1}
	for _, c := range []struct {
		scenario, measure string
		good              []sample
		bad               sample
	}{
		{noiseScenario, "refused Subtenants", usual, sample{Phase: "flood", Condition: "preview", Seconds: 1.3}},
		{narrowScenario, "cluster-wide lists", []sample{often}, sample{Phase: rotateApart, Condition: manySources, Lists: 1}},
		{
			narrowScenario, "back to back",
			[]sample{often, {Phase: rotateOften, Condition: manySources, Copies: 200, CPU: 1.9}},
			sample{Phase: rotateOften, Condition: manySources, Copies: 5, CPU: 1},
		},
		{reportScenario, "lists begun", []sample{{Phase: countLists, Condition: "pods", Lists: 1}}, sample{Phase: countLists, Condition: "secrets", Lists: 50}},
		{reportScenario, "one object", []sample{{Phase: countLists, Condition: "pods", MostListed: 1}}, sample{Phase: countLists, Condition: "secrets", MostListed: 2}},
		{hoardScenario, "one team adds", []sample{{Phase: hoard, GrownMiB: 31}}, sample{Phase: hoard, Condition: "large Subtenants", GrownMiB: 33}},
		{
			blindScenario, "red status",
			[]sample{{Phase: loseWatchRights, Condition: redStatus, Seconds: 45}},
			sample{Phase: loseWatchRights, Condition: redStatus, Never: true},
		},
	} {
		standard := scenarios[slices.Index(scenarioNames(), c.scenario)].size
		for want, samples := range map[string][]sample{"met": c.good, "**missed**": append(slices.Clone(c.good), c.bad)} {
			verdicts := results{
				{Scenario: c.scenario, Contender: allotmentName, Size: standard, Runs: []runResult{{Samples: samples}}},
				{Scenario: c.scenario, Contender: baselineName, Size: standard, Runs: []runResult{{Samples: c.good}}},
			}.verdicts()
			got := verdicts[slices.IndexFunc(verdicts, func(v verdict) bool { return strings.Contains(v.measure, c.measure) })]
			if got.String() != want {
				t.Errorf("%s: %v is %s, want %s", got.measure, got.figure, got, want)
			}
		}
	}
}

func TestBadOptionsAreNamedBeforeAnyRun(t *testing.T) {
	for args, want := range map[string]string{
		"-scenario huge":                                      `"huge" is none of`,
		"-tenants -1":                                         "negative",
		"-contenders gardener":                                "-gardener must name",
		"-contenders baseline -sources 1":                     "raise -sources",
		"-contenders baseline -phases new-tenant":             "during rotate-all",
		"-contenders baseline -phases member-dies":            "needs -scenario members",
		"-contenders baseline -scenario members,burst":        "only allotment has members",
		"-contenders baseline -phases open-page":              "needs -scenario report",
		"-contenders baseline -scenario ages":                 "only allotment keeps ages",
		"-contenders baseline-with-status -scenario burst":    "runs only the scenario default",
		"-contenders baseline -phases adopt":                  "needs -scenario adopt",
		"-contenders baseline -scenario adopt -phases repair": "neither -phases nor peers",
		"-contenders baseline -scenario adopt -tenants 16":    "raise -tenants",
		"-contenders baseline -phases share-rest":             "narrow has phases of its own",
		"-contenders baseline -phases flood,repair":           "must come before flood",
		"-contenders baseline -scenario narrow -tenants 5":    "a tenant for each source",
	} {
		if _, _, err := parseOptions(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", args, err, want)
		}
	}
}
