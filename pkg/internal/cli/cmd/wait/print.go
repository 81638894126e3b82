package wait

import (
	"cmp"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

// Print says what has been delivered, and names the first few targets that are behind.
func (r Report) Print(c *console.Console) {
	if r.Vault != nil && r.Vault.Version > 0 {
		c.Say(console.Green, "Vault was read, and has version %d.", r.Vault.Version)
	} else if r.Vault != nil {
		c.Say(console.Green, "Vault was read.")
	}
	if r.Delivered {
		c.Say(console.Green, "%s is delivered: %d of %s current.", r.Source, r.Current, console.Count(r.Wanted, "copy"))
	}
	if r.Unchecked != "" {
		c.Note("note: %s", r.Unchecked)
	}
	if r.done() && r.Unused != nil {
		c.Say(console.Green, "No pod has an earlier value (%s checked), so that may be revoked.", console.Count(r.Workloads.Total, "workload"))
		c.Note("note: %s", snapshot.UsageCaveat)
	}
	const most = 20
	var rows [][]console.Text
	for _, t := range r.Pending[:min(len(r.Pending), most)] {
		rows = append(rows, console.Row(snapshot.Place(cluster.Member(t.Member), cmp.Or(t.Namespace, "*")), cmp.Or(t.Message, "is still to be written")))
	}
	behind := max(r.Wanted-r.Current, len(r.Pending))
	if r.Wave != nil {
		behind -= int(r.Wave.Waiting)
	}
	if more := behind - len(rows); more > 0 && len(rows) > 0 {
		rows = append(rows, console.Row(fmt.Sprintf("and %d more", more)))
	}
	c.Section("Stragglers", rows)
	if r.Wave != nil {
		c.Section("What the waves did not prove", waveNotes(r.Wave))
	}
	if r.Search != nil {
		c.Gap()
		r.Search.Print(c)
	}
}

func waveNotes(w *v1alpha1.DeliveryWave) (rows [][]console.Text) {
	for _, n := range w.Unproven {
		rows = append(rows, console.Row(fmt.Sprint("wave ", n), "proved nothing, since no workload in it has run with the new value"))
	}
	for _, t := range w.Ignored {
		rows = append(rows, console.Row(snapshot.Place(cluster.Member(t.Member), t.Namespace), t.Message))
	}
	return rows
}
