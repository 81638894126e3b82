package simulate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var signs = map[string]console.Text{
	"create": console.Green.Of("+"), "update": console.Yellow.Of("~"), "replace": console.Yellow.Of("~"),
	"delete": console.Red.Of("-"), "release": console.Red.Of("-"),
}

// summarise counts copies first, as in "+120 ~3 -40 copies in 60 namespaces", and then all else.
func (r Result) summarise() string {
	const copies = "copies"
	counts, places := map[string]map[string]int{copies: {}}, sets.Set[string]{}
	for _, c := range r.Changes {
		noun := c.Kind + "s"
		if c.Source != "" {
			noun = copies
			places.Insert(snapshot.Place(c.Cluster, c.Namespace))
		}
		if counts[noun] == nil {
			counts[noun] = map[string]int{}
		}
		counts[noun][signs[c.Action].Words]++
	}
	count := func(noun string) string {
		return fmt.Sprintf("+%d ~%d -%d %s", counts[noun]["+"], counts[noun]["~"], counts[noun]["-"], noun)
	}
	parts := []string{count(copies) + " in " + console.Count(places.Len(), "namespace")}
	for _, noun := range sets.List(sets.KeySet(counts).Delete(copies)) {
		parts = append(parts, count(noun))
	}
	if pruned := slices.DeleteFunc(slices.Clone(r.Applied), func(a Applied) bool { return !a.pruned() }); len(pruned) > 0 {
		parts = append(parts, console.Count(len(pruned), "object")+" missing from the files")
	}
	return strings.Join(parts, "; ")
}

func (a Applied) pruned() bool { return a.Action == decide.Delete.String() }

// Print gives the summary, and then the changes. A change that is the same in many namespaces gets one row.
func (r Result) Print(c *console.Console) {
	c.Say(console.Bold, "%s", r.Headline())
	for _, s := range r.Sections() {
		c.Section(s.Title, s.Rows)
	}
}

// Headline returns the first line of the printed result.
func (r Result) Headline() string {
	switch {
	case r.Differs():
		return r.Summary
	case len(r.NotJudged) > 0:
		return "No changes. Some of what is in the files was not judged."
	default:
		return "No changes."
	}
}

// Section is one table of the printed result.
type Section struct {
	Title string
	Rows  [][]console.Text
}

// Sections returns the tables in the order in which they are printed. Some may be empty.
func (r Result) Sections() []Section {
	with := func(effect Effect) func(PlannedWrite) bool { return func(c PlannedWrite) bool { return c.has(effect) } }
	isAccess := func(c PlannedWrite) bool {
		return c.Kind == "RoleBinding" || c.Kind == "Role" || c.Kind == namespaceKind
	}
	return []Section{
		{"Removals", append(r.changeRows(with(Removes)), r.appliedRows(Removes)...)},
		{"Protection lifted", append(r.changeRows(with(Unprotects)), r.appliedRows(Unprotects)...)},
		{"Widened audiences", r.changeRows(func(c PlannedWrite) bool { return c.has(Widens) && !isAccess(c) })},
		{"Widened access", append(r.changeRows(func(c PlannedWrite) bool { return c.has(Widens) && isAccess(c) }), r.appliedRows(Widens)...)},
		{"Takeovers of objects that are not copies", r.changeRows(with(TakesOver))},
		{"Conflicts and holds", r.problemRows()},
		{"The server's warnings", r.serverRows()},
		{"Additions", r.changeRows(with(Adds))},
		{"Updates", r.changeRows(with(Updates))},
		{"Budgets", r.budgetRows()},
		{"Workloads that use what changes", r.restartRows()},
		{"Written by the files themselves", r.writtenRows()},
		{"Not judged", r.notJudgedRows()},
		{"Warnings", r.warningRows()},
	}
}

func signed(sign console.Text, cells ...string) []console.Text {
	return append([]console.Text{sign}, console.Row(cells...)...)
}

func fieldRows(fields []Field) (rows [][]console.Text) {
	for _, f := range fields {
		rows = append(rows, console.Row("", "  "+f.String()))
	}
	return rows
}

func (r Result) changeRows(include func(PlannedWrite) bool) (rows [][]console.Text) {
	var grouped text.Groups[string]
	first := map[string]PlannedWrite{}
	for _, c := range r.Changes {
		if !include(c) {
			continue
		}
		place := snapshot.Place(c.Cluster, c.Namespace)
		key := fmt.Sprintf("%q %q", []string{c.Action, c.Kind, c.Name, c.Source, c.Detail}, c.Fields)
		// A namespace that is lost, or could be, must not hide in "and 3 more".
		if c.Kind == namespaceKind && (c.has(Removes) || c.has(Unprotects)) {
			key += place
		}
		first[key] = c
		grouped.Add(key, place)
	}
	for _, key := range grouped.Keys {
		c := first[key]
		what := strings.TrimSpace(c.Kind + " " + c.Name)
		if c.Source != "" {
			what += " from " + c.Source
		}
		if c.Action == decide.Replace.String() {
			c.AddDetail("is deleted and made again")
		}
		rows = append(rows, signed(signs[c.Action], what, text.JoinFew(grouped.Items[key], ", "), c.Detail))
		rows = append(rows, fieldRows(c.Fields)...)
	}
	return rows
}

func (r Result) appliedRows(effect Effect) (rows [][]console.Text) {
	for _, a := range r.Applied {
		if a.has(effect) {
			rows = append(rows, signed(signs[a.Action], a.Object, a.Detail))
		}
	}
	return rows
}

// writtenRows gives one row to the new objects of a kind, and one to the objects that change alike.
func (r Result) writtenRows() (rows [][]console.Text) {
	written := slices.DeleteFunc(slices.Clone(r.Applied), Applied.pruned)
	for i, a := range written {
		if a.isNew() && !r.ShowNew {
			written[i].Fields = nil
		}
	}
	for _, g := range text.GroupAlike(written, func(a Applied) (string, []string) {
		if a.isNew() && r.ShowNew {
			return a.Object, nil
		}
		return fmt.Sprintf("%s %s %q", a.Action, a.kind(), a.Fields), strings.Split(a.name(), "/")
	}) {
		first := g.Items[0]
		rows = append(rows, signed(signs[first.Action], first.kind()+" "+g.Join(Applied.name)))
		if g.Varies {
			rows = append(rows, console.Row("", "  such as "+first.name()+":"))
		}
		rows = append(rows, fieldRows(first.Fields)...)
	}
	return rows
}

func (a Applied) isNew() bool { return a.Action == decide.Create.String() }

func (a Applied) kind() string { return strings.TrimSuffix(a.Object, " "+a.name()) }

func (a Applied) name() string { _, name, _ := strings.Cut(a.Object, " "); return name }

func (r Result) problemRows() (rows [][]console.Text) {
	where := func(p Problem) string { return snapshot.Place(p.Cluster, cmp.Or(p.Namespace, p.Folder)) }
	for _, g := range text.GroupAlike(r.Problems, func(p Problem) (string, []string) { return p.Message, []string{p.Namespace, p.Folder, p.tenant} }) {
		rows = append(rows, signed(console.Red.Of("!"), g.Join(where), g.Words(g.Items[0].Message)))
	}
	return rows
}

func (r Result) serverRows() (rows [][]console.Text) {
	what := func(w ServerWarning) string {
		if w.Cluster.IsHub() {
			return w.Object
		}
		return w.Object + " in " + w.Cluster.MemberName()
	}
	for _, g := range text.GroupAlike(r.ServerWarnings, func(w ServerWarning) (string, []string) { return w.Message, strings.Fields(w.Object)[1:] }) {
		rows = append(rows, signed(console.Yellow.Of("!"), g.Join(what), g.Words(g.Items[0].Message)))
	}
	return rows
}

func (r Result) notJudgedRows() (rows [][]console.Text) {
	for _, n := range r.NotJudged {
		rows = append(rows, signed(console.Yellow.Of("?"), n.Where, strings.TrimSuffix(n.Reason+": "+n.Object, ": ")))
	}
	return rows
}

func (r Result) warningRows() (rows [][]console.Text) {
	for _, w := range r.Warnings {
		rows = append(rows, []console.Text{console.Yellow.Of(w)})
	}
	return rows
}
