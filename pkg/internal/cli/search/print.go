package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Summary is one sentence without its full stop. It says "nowhere" only if every place was read.
func (r *Result) Summary() string {
	switch {
	case r.Nowhere():
		return "The value is nowhere in " + r.scope()
	case len(r.Unread) == 0:
		return "The value is in " + console.Count(len(r.Found), "place")
	case len(r.Found) == 0:
		return "The value may be in what could not be read"
	default:
		return "The value is in " + console.Count(len(r.Found), "place") + ", and may be in what could not be read"
	}
}

func (r *Result) scope() string {
	objects := 0
	var names []string
	for _, c := range r.Searched {
		objects += c.Objects
		name := c.Name
		if len(c.Aliases) > 0 {
			name += " (also " + strings.Join(c.Aliases, ", ") + ")"
		}
		names = append(names, name)
	}
	where := strings.Join(names, ", ")
	if r.Namespace != "" {
		where = "the namespace " + r.Namespace + " of " + where
	}
	return fmt.Sprintf("the %s searched in %s", console.Count(objects, "object"), where)
}

// Print gives the summary, a table of the findings, and one of the gaps.
func (r *Result) Print(c *console.Console) {
	if r.Nowhere() {
		c.Say(console.Green, "%s.", r.Summary())
		c.Note("note: Images, files on volumes, other kinds and other encodings are not searched.")
		c.Note("note: A running pod keeps what a Secret held when it started; `allotment who secret/NAME -n NAMESPACE` names such pods.")
	} else {
		r.printPlaces(c)
	}
	for _, note := range r.Notes {
		c.Note("note: %s", note)
	}
}

func (r *Result) printPlaces(c *console.Console) {
	c.Say(console.Red, "%s.", r.Summary())
	if len(r.Found) > 0 {
		c.Gap()
		c.Table("", r.findingRows())
	}
	c.Section("Kept as history", r.noteRows())
	c.Section("Not read", r.gapRows())
	if len(r.Searched) > 0 {
		c.Gap()
		c.Say(console.Plain, "That is from %s.", r.scope())
	}
}

func (p Place) object() string { return strings.TrimSpace(p.Kind + " " + p.Name) }

func (p Place) key() string {
	if p.Field == "" {
		return ""
	}
	return p.Field + "[" + p.Key + "]"
}

func (r *Result) findingRows() [][]console.Text {
	rows := [][]console.Text{console.Row("CLUSTER", "NAMESPACE", "OBJECT", "KEY", "FORM", "RUNNING PODS")}
	for _, f := range r.Found {
		var pods []string
		for _, pod := range f.Pods {
			if pod.Namespace == f.Namespace {
				pods = append(pods, pod.Name)
			} else {
				pods = append(pods, pod.Namespace+"/"+pod.Name)
			}
		}
		rows = append(rows, console.Row(f.Cluster, f.Namespace, f.object(), f.key(), string(f.Form), text.JoinFew(pods, ", ")))
	}
	return rows
}

func (r *Result) noteRows() (rows [][]console.Text) {
	for _, f := range r.Found {
		if f.Note != "" {
			rows = append(rows, console.Row(f.Cluster, f.Namespace, f.object(), f.Note))
		}
	}
	return slices.CompactFunc(rows, slices.Equal)
}

// gapRows has one row for all the namespaces of a cluster in which the same things were not read for the same reason.
func (r *Result) gapRows() (rows [][]console.Text) {
	type cause struct{ cluster, namespace, what, message string }
	var inOneNamespace, inOneCluster text.Groups[cause]
	for _, gap := range r.Unread {
		inOneNamespace.Add(cause{cluster: gap.Cluster, namespace: gap.Namespace, message: gap.Message}, gap.what())
	}
	for _, c := range inOneNamespace.Keys {
		inOneCluster.Add(cause{cluster: c.cluster, what: strings.Join(inOneNamespace.Items[c], ", "), message: c.message}, cmp.Or(c.namespace, "*"))
	}
	for _, c := range inOneCluster.Keys {
		rows = append(rows, console.Row(c.cluster, text.JoinFew(inOneCluster.Items[c], ", "), c.what+": "+c.message))
	}
	return rows
}

func (gap Gap) what() string {
	switch {
	case gap.Kind == "":
		return "everything"
	case gap.Name == "":
		return gap.Kind + "s"
	default:
		return strings.TrimSpace(gap.object() + " " + gap.key())
	}
}
