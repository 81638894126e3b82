package join

import (
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
)

// Report says how far the command has got.
type Report struct {
	Member string `json:"member"`
	Steps  []Step `json:"steps"`
	DryRun bool   `json:"dryRun,omitempty"`
	// Ready says that the hub was seen to be connected.
	Ready bool `json:"ready"`
	// Notes say where the outcome differs from what the user may expect.
	Notes []string `json:"notes,omitempty"`
}

const resultDeleted controllerutil.OperationResult = "deleted"

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Step is one object that is now as it should be.
type Step struct {
	// Cluster is hub or member.
	Cluster string `json:"cluster"`
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	// Result is created, updated, unchanged or deleted.
	Result controllerutil.OperationResult `json:"result"`
}

// Print lists the steps.
func (r Report) Print(c *console.Console) {
	var rows [][]console.Text
	for _, step := range r.Steps {
		rows = append(rows, console.Row(step.Cluster, step.Kind+" "+step.Name, string(step.Result)))
	}
	c.Table("", rows)
	for _, note := range r.Notes {
		c.Note("note: %s", note)
	}
	switch {
	case r.DryRun:
		c.Note("This was a dry run; nothing was changed.")
	case r.Ready:
		c.Say(console.Green, "MemberCluster %s is Ready.", r.Member)
	}
}
