package who

import (
	"cmp"
	"fmt"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
)

var colours = map[rotation.Value]console.Colour{rotation.Current: console.Green, rotation.Old: console.Red, rotation.Unknown: console.Yellow, rotation.Retained: console.Yellow}

// Print gives a table of the copies and one of the workloads, and then the readers that the first leaves out.
func (a Answer) Print(c *console.Console) {
	if a.foreign && len(a.Copies) == 0 {
		c.Say(console.Bold, "%s is no source, and %s.", a.Source, a.users("has ", "it"))
	} else {
		c.Say(console.Bold, "%s has %s, and %s.", a.Source, console.Count(len(a.Copies), "copy"), a.users("", "one"))
	}
	if len(a.Copies) > 0 {
		c.Gap()
		c.Table("", a.copyRows())
	}
	if len(a.Workloads) > 0 {
		rows := [][]console.Text{console.Row("NAMESPACE", "WORKLOAD", "VALUE", "PODS", "WHY")}
		for _, w := range a.Workloads {
			row := append(console.Row(snapshot.Place(w.Cluster, w.Namespace), w.Kind+" "+w.Name), colours[w.State].Of(string(w.State)))
			rows = append(rows, append(row, console.Row(fmt.Sprintf("%d/%d", w.Pods.Current, w.Pods.Current+w.Pods.Old+w.Pods.Unknown), w.Why)...))
		}
		c.Gap()
		c.Table("", rows)
	}
	var referrers [][]console.Text
	for _, r := range a.Referrers {
		referrers = append(referrers, console.Row(snapshot.Place(r.Cluster, r.Namespace), r.Kind+" "+r.Name, "refers to "+r.RefersTo))
	}
	c.Section("Ingresses and Gateways", referrers)
	c.Section("Readers of "+a.Source, a.originalRows())
	c.Section("Readers in every namespace", a.clusterWideRows())
	var unseen [][]console.Text
	for _, gap := range a.Unseen {
		unseen = append(unseen, console.Row(snapshot.Place(gap.Cluster, cmp.Or(gap.Namespace, "*")), gap.Message))
	}
	c.Section("Not seen", unseen)
	c.Gap()
	c.Say(console.Plain, "%s", a.Caveat)
	c.Say(console.Plain, "%s", a.ReadersCaveat)
}

func (a Answer) users(verb, pronoun string) string {
	counts := map[rotation.Value]int{}
	for _, w := range a.Workloads {
		counts[w.State]++
	}
	if len(a.Workloads) == 0 {
		return "no pod was seen to use " + pronoun
	}
	return verb + fmt.Sprintf("%s: %d current, %d old, %d unknown", console.Count(len(a.Workloads), "workload"), counts[rotation.Current], counts[rotation.Old], counts[rotation.Unknown])
}

func (a Answer) copyRows() [][]console.Text {
	rows := [][]console.Text{console.Row("NAMESPACE", "TENANT", "COPY", "VALUE", "CHANGED", "READERS")}
	for _, h := range a.Copies {
		changed, state := "", string(h.State)
		if !h.ChangedAt.IsZero() {
			changed = h.ChangedAt.Format(time.RFC3339)
		}
		if h.Wave > 0 {
			state += fmt.Sprintf(" (wave %d)", h.Wave)
		}
		row := append(console.Row(snapshot.Place(h.Cluster, h.Namespace), h.Tenant, h.Name), colours[h.State].Of(state))
		rows = append(rows, append(row, console.Row(changed, h.summary())...))
	}
	return rows
}
