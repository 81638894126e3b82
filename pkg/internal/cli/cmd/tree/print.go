package tree

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

type drawing struct {
	rows     [][]console.Text
	notReady []*Node
	quota    bool
}

// Print draws the tree, and lists below it what needs attention.
func (t Tree) Print(c *console.Console) {
	d := drawing{rows: [][]console.Text{console.Row("TENANT", "NAMESPACE", "COPIES", "READY", "MEMBERS", "QUOTA", "EXPIRES")}, quota: t.selection.Quota}
	if d.quota {
		d.rows[0] = console.Row("TENANT", "MEMBER", "RESOURCE", "ASKED", "GRANTED", "USED", "FREE", "REASON")
	}
	for _, root := range t.Tenants {
		d.draw(root, "", "")
	}
	switch {
	case len(t.Tenants) == 0 && t.selection.User != nil:
		c.Say(console.Plain, "No Tenant's spec.access names %s, or one of its groups.", t.selection.User.Username)
	case len(t.Tenants) == 0:
		c.Say(console.Plain, "There are no Tenants.")
	case d.quota && len(withoutEmptyColumns(d.rows)[0]) == 1:
		c.Say(console.Plain, "None of the tenants has a budget.")
	default:
		c.Table("", withoutEmptyColumns(d.rows))
	}
	if len(t.PlainNamespaces) > 0 {
		c.Gap()
		c.Say(console.Plain, "Plain namespaces with copies: %s", text.JoinFew(slices.Collect(maps.Keys(t.PlainNamespaces)), ", "))
	}
	c.Section("Not ready", d.problemRows())
	var held, warnings [][]console.Text
	c.Section("Subtenants without a tenant", t.withoutTenantRows())
	for _, s := range t.HeldSources {
		held = append(held, console.Row(s.Source, s.Message))
	}
	c.Section("Held sources", held)
	c.Section("Left behind", t.leftoverRows())
	c.Section("Charged without a tenant", t.chargeRows())
	for _, w := range t.Warnings {
		warnings = append(warnings, []console.Text{console.Yellow.Of(w)})
	}
	c.Section("Warnings", warnings)
}

func (d *drawing) draw(n *Node, branch, trunk string) {
	ready := console.Green.Of(string(n.Ready))
	if n.Ready != metav1.ConditionTrue {
		ready = console.Yellow.Of(fmt.Sprintf("%s (%s)", n.Ready, n.Reason))
	}
	if n.Ready == metav1.ConditionFalse {
		ready.Colour = console.Red
		d.notReady = append(d.notReady, n)
	}
	var members []string
	for _, m := range n.Members {
		members = append(members, m.Name+":"+m.words())
	}
	namespace, copies := n.Namespace, n.words()
	if n.Folder {
		namespace, copies = "(folder)", ""
	}
	if n.Protected {
		namespace += " (protected)"
	}
	if d.quota {
		d.drawLines(n, branch, trunk)
	} else {
		row := append(console.Row(branch+n.Name, namespace, copies), ready)
		d.rows = append(d.rows, append(row, console.Row(strings.Join(members, " "), quotaWords(n.Quota), expiryWords(n.ExpiresAt))...))
	}
	for i, child := range n.Children {
		if i < len(n.Children)-1 {
			d.draw(child, trunk+"├── ", trunk+"│   ")
		} else {
			d.draw(child, trunk+"└── ", trunk+"    ")
		}
	}
}

func (d *drawing) problemRows() (rows [][]console.Text) {
	for _, g := range text.GroupAlike(d.notReady, func(n *Node) (string, []string) { return n.Message, []string{n.Name, n.Namespace} }) {
		rows = append(rows, console.Row(g.Join(func(n *Node) string { return n.Name }), g.Words(g.Items[0].Message)))
	}
	return rows
}

// withoutEmptyColumns keeps the table as narrow as the features in use allow.
func withoutEmptyColumns(rows [][]console.Text) [][]console.Text {
	kept := make([][]console.Text, len(rows))
	for column := range rows[0] {
		if slices.ContainsFunc(rows[1:], func(row []console.Text) bool { return row[column].Words != "" }) {
			for i, row := range rows {
				kept[i] = append(kept[i], row[column])
			}
		}
	}
	return kept
}

func expiryWords(at *metav1.Time) string {
	switch {
	case at == nil:
		return ""
	case time.Until(at.Time) < time.Second:
		return "now"
	default:
		return "in " + duration.HumanDuration(time.Until(at.Time))
	}
}

func (c *Counts) words() string {
	switch {
	case c == nil:
		return "?"
	case c.Copies == c.Wanted:
		return strconv.Itoa(c.Copies)
	default:
		return fmt.Sprintf("%d/%d", c.Copies, c.Wanted)
	}
}

// leftoverRows gives one row to the namespaces that were left alike, and one to all the copies of a source.
func (t Tree) leftoverRows() (rows [][]console.Text) {
	places := map[LeftoverType]map[string][]string{OrphanedCopy: {}, ProtectedCopy: {}, RetainedCopy: {}}
	remedies := map[string]string{}
	var namespaces []Leftover
	for _, l := range t.Leftovers {
		if ofType, isCopy := places[l.Type]; isCopy {
			ofType[l.Source] = append(ofType[l.Source], l.place())
			remedies[l.Source] = cmp.Or(l.Remedy, remedies[l.Source])
		} else {
			namespaces = append(namespaces, l)
		}
	}
	for _, g := range text.GroupAlike(namespaces, func(l Leftover) (string, []string) { return t.whyLeft(l), []string{l.Tenant} }) {
		rows = append(rows, console.Row("retained", "Namespace "+g.Join(Leftover.place), g.Words(t.whyLeft(g.Items[0]))))
	}
	add := func(what LeftoverType, word, advice string) {
		for _, source := range slices.Sorted(maps.Keys(places[what])) {
			in := places[what][source]
			rows = append(rows, console.Row(word, console.Count(len(in), "copy")+" of "+source, "in "+text.JoinFew(in, ", ")+"; "+cmp.Or(advice, remedies[source])))
		}
	}
	add(RetainedCopy, "retained", "no longer updated")
	add(ProtectedCopy, "protected", "")
	add(OrphanedCopy, "orphaned", "restore the source, or run `allotment prune`")
	return rows
}

func (l Leftover) place() string { return snapshot.Place(l.Cluster, l.Namespace) }

// whyLeft says how a namespace came to be left behind.
func (t Tree) whyLeft(l Leftover) string {
	if l.Type == DeselectedNamespace {
		return fmt.Sprintf("is in a member that Tenant %q no longer selects", l.Tenant)
	}
	words := fmt.Sprintf("is labelled for Tenant %q, which is gone or has another", l.Tenant)
	if !t.copiesUnread {
		words += "; it has " + console.Count(l.Copies, "copy")
	}
	return words
}
