package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

var colours = map[inventory.Concern]console.Colour{inventory.Overdue: console.Red, inventory.Expiring: console.Red, inventory.Halted: console.Red}

func clusterName(id cluster.ID) string { return cmp.Or(id.MemberName(), "hub") }

// printTable counts and gives a few examples. The other formats have everything.
func printTable(c *console.Console, r *inventory.Report) {
	c.Say(console.Bold, "%s", headline(r))
	c.Section("Needs attention", attentionRows(r))
	if len(r.Sources) > 0 {
		c.Gap()
		c.Table("", sourceRows(r))
	}

	var old, wide, unseen [][]console.Text
	for _, s := range r.Sources {
		if len(s.OldWorkloads) > 0 {
			old = append(old, console.Row(s.Label, text.JoinFew(workloadNames(s.OldWorkloads), ", ")))
		}
	}
	for _, in := range r.Clusters {
		for _, reader := range in.Readers {
			wide = append(wide, console.Row(clusterName(in.ID), reader.String(), cmp.Or(text.JoinFew(reader.Only, ", "), "every source")))
		}
	}
	for _, gap := range r.Unseen {
		unseen = append(unseen, console.Row(clusterName(gap.Cluster), gap.Message))
	}
	c.Section("May still hold an earlier value", old)
	c.Section("Readers in every namespace, beside Kubernetes' own components", wide)
	c.Section("Not seen", unseen)
	c.Gap()
	for _, caveat := range r.Caveats {
		c.Say(console.Plain, "%s", caveat)
	}
}

func headline(r *inventory.Report) string {
	var names []string
	for _, in := range r.Clusters {
		if in.Read {
			names = append(names, clusterName(in.ID))
		}
	}
	sources, tenants := console.Count(len(r.Sources), "source"), console.Count(len(r.Tenants), "tenant")
	if r.OlderThan != "" {
		sources += " older than " + r.OlderThan
	}
	if r.Tenant != "" {
		tenants += " from " + r.Tenant + " down"
	}
	return fmt.Sprintf("%s and %s, read from %s at %s.", sources, tenants, strings.Join(names, ", "), r.MadeAt.Format(time.RFC3339))
}

// attentionRows says in one row what many tenants have in common.
func attentionRows(r *inventory.Report) (rows [][]console.Text) {
	namespaces := map[string]string{}
	for _, t := range r.Tenants {
		namespaces[t.Name] = t.Namespace
	}
	groups := text.GroupAlike(r.Attention, func(f inventory.Finding) (string, []string) {
		return fmt.Sprint(f.Concern, f.Source, f.Member, f.Message), []string{f.Tenant, namespaces[f.Tenant]}
	})
	for _, g := range groups {
		first := g.Items[0]
		about := first.Source
		if first.Member != "" {
			about = "MemberCluster " + first.Member
		} else if first.Tenant != "" {
			about = "Tenant " + g.Join(func(f inventory.Finding) string { return f.Tenant })
		}
		rows = append(rows, append([]console.Text{cmp.Or(colours[first.Concern], console.Yellow).Of(string(first.Concern))}, console.Row(about, g.Words(first.Message))...))
	}
	return rows
}

func sourceRows(r *inventory.Report) [][]console.Text {
	rows := [][]console.Text{console.Row("SOURCE", "AGE", "EXPIRES", "COPIES", "OLD WORKLOADS", "READERS")}
	for _, s := range r.Sources {
		age, expiry := console.Plain.Of(s.Age(r.MadeAt)), console.Plain.Of(s.Expiry(r.MadeAt))
		if s.Overdue {
			age.Colour = console.Red
		}
		if s.Expiring {
			expiry.Colour = console.Red
		}
		copies := orMore(strconv.Itoa(len(s.Copies)), s.CopiesUnknown)
		workloads := orMore(fmt.Sprintf("%d/%d", len(s.OldWorkloads), len(s.OldWorkloads)+s.CurrentWorkloads), s.WorkloadsUnknown)
		rows = append(rows, append([]console.Text{{Words: s.Label}, age, expiry}, console.Row(copies, workloads, readersOf(s))...))
	}
	return rows
}

func orMore(count string, mayBeMore bool) string {
	if mayBeMore {
		return count + "?"
	}
	return count
}

// readersOf names a few of the subjects that can get at a source or at any of its copies.
func readersOf(s inventory.Source) string {
	subjects, unknown := sets.New(readerNames(s.Readers)...), s.ReadersUnknown
	for _, c := range s.Copies {
		subjects.Insert(readerNames(c.Readers)...)
		unknown = unknown || c.ReadersUnknown
	}
	words := text.JoinFew(sets.List(subjects), ", ")
	if unknown {
		return strings.TrimPrefix(words+", ?", ", ")
	}
	return words
}

func readerNames(list []readers.Reader) (names []string) {
	for _, r := range list {
		if r.Can == readers.Perhaps {
			names = append(names, "perhaps "+r.String())
		} else {
			names = append(names, r.String())
		}
	}
	return names
}

func workloadNames(workloads []usage.Workload) (names []string) {
	for _, w := range workloads {
		names = append(names, w.Kind+" "+snapshot.Place(w.Cluster, w.Namespace)+"/"+w.Name)
	}
	return names
}
