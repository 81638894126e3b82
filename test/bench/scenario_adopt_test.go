package main

import (
	"slices"
	"testing"
)

func TestOnlyACountFromBeforeTheEndIsProgress(t *testing.T) {
	for output, shown := range map[string]bool{
		"1/40 namespaces adopted\nAdopted 40 namespaces.\n":  true,
		"40/40 namespaces adopted\nAdopted 40 namespaces.\n": false,
		"1/40 folders made\nAdopted 40 namespaces.\n":        false,
	} {
		if err := checkProgressShown(output, 40); (err == nil) != shown {
			t.Errorf("%q gave %v", output, err)
		}
	}
}

func TestAnyWriteToAWorkloadIsAChange(t *testing.T) {
	for name, after := range map[string]versions{"changed": {"a": "2"}, "deleted": {}, "replaced": {"b": "1"}, "added": {"a": "1", "b": "2"}} {
		if checkUnchanged(versions{"a": "1"}, after) == nil {
			t.Errorf("a workload was %s, and the check passed", name)
		}
	}
}

func TestAdoptionIsJudgedByItsMedianPair(t *testing.T) {
	adoptions := func(contender string, took ...float64) *result {
		r := &result{Scenario: adoptScenario, Contender: contender, Size: scenarios[slices.Index(scenarioNames(), adoptScenario)].size}
		for _, s := range took {
			r.Runs = append(r.Runs, runResult{Samples: []sample{{Phase: adopt, Seconds: s}}})
		}
		return r
	}
	for want, ours := range map[string][]float64{"met": {1.4, 9, 4}, "**missed**": {1.6, 2, 7}, "not measured": {1, 2}} {
		got := results{adoptions(allotmentName, ours...), adoptions(baselineName, 1, 2, 4)}.adoptVerdicts()[0]
		if got.String() != want {
			t.Errorf("with %v, %v is %s, want %s", ours, got.figure, got, want)
		}
	}
}
