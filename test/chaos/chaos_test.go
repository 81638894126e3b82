// Package chaos is the fault run. It makes random changes to a real hub and a real member, while it breaks what the two
// replicas of the controller depend on. A monitor reads every write from etcd, and a model that shares no code with the
// planner judges each one.
//
// Start reading at run.play in run_test.go. README.md says what each file is for.
package chaos

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

var (
	seedFlag    = flag.Uint64("seed", 949512, "The seed of the changes and faults; 0 draws one")
	changesFlag = flag.Int("changes", 300, "The least number of changes")
	faultsFlag  = flag.Int("faults", len(faults), "The least number of faults")
	withoutFlag = flag.String("without", "", "Faults to leave out, by parts of their names, separated by commas")
)

func TestMain(m *testing.M) {
	vaults.Find()
	harness.Main(m)
}

func TestPromisesHoldUnderFaults(t *testing.T) {
	r := newRun(t, build{harness.Binary(t), chartDir}, chooseSeed())
	r.faultEnabled = func(f fault) bool { return !f.nameContainsAny(*withoutFlag) }
	if violations := r.play(*changesFlag, *faultsFlag); len(violations) > 0 {
		t.Fatal(r.failureReport(violations))
	}
	t.Log(r.summary())
}

// nameContainsAny says whether a fault's name contains one of the parts, which are separated by commas.
func (f fault) nameContainsAny(parts string) bool {
	return slices.ContainsFunc(strings.Split(parts, ","), func(part string) bool { return part != "" && strings.Contains(f.name, part) })
}

func chooseSeed() uint64 {
	if *seedFlag != 0 {
		return *seedFlag
	}
	return 1 + rand.Uint64N(1_000_000)
}
