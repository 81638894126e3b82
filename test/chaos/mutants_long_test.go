//go:build long

package chaos

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestBrokenRulesAreCaught(t *testing.T) {
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			r := newRun(t, m.build(t), chooseSeed())
			r.faultEnabled = func(f fault) bool { return f.nameContainsAny(m.faults) }
			violations := r.play(10*changesPerRound, 20*len(faults))
			caught := slices.IndexFunc(violations, func(v violation) bool { return v.rule == m.breaks })
			if caught < 0 {
				t.Fatalf("no violation of %q was seen\n%s", m.breaks, r.failureReport(violations))
			}
			headline, _, _ := strings.Cut(violations[caught].detail, "\n")
			t.Logf("caught after %d changes and %d faults: %q: %s", r.changes.total(), r.faults.total(), m.breaks, headline)
		})
	}
}

// build builds the mutant without touching the checkout. The change is in a copy of the chart, or in an overlay for the
// compiler.
func (m mutant) build(t *testing.T) build {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	if inChart, found := strings.CutPrefix(filepath.Join(root, m.file), chartDir); found {
		must(os.CopyFS(dir, os.DirFS(chartDir)))
		must(os.WriteFile(filepath.Join(dir, inChart), m.mutate(t), 0o600))
		return build{harness.Binary(t), dir}
	}
	original, err := filepath.Abs(filepath.Join(root, m.file))
	must(err)
	mutated, overlay, binary := filepath.Join(dir, "mutated.go"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "allotment")
	must(os.WriteFile(mutated, m.mutate(t), 0o600))
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {original: mutated}})
	must(err)
	must(os.WriteFile(overlay, replacements, 0o600))
	must(controlplane.BuildAllotment(t.Context(), binary, "-overlay="+overlay, "-ldflags=-w"))
	return build{binary, chartDir}
}
