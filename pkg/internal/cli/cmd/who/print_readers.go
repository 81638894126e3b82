package who

import (
	"cmp"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var wayWords = map[readers.Way]string{readers.Read: "can read", readers.RunPod: "can run a pod", "": "unknown"}

// summary fits the readers into one cell of the table of copies.
func (l LocalReaders) summary() string {
	few := func(list []readers.Reader) string {
		var names []string
		for _, r := range list {
			names = append(names, r.String())
		}
		return text.JoinFew(names, ", ")
	}
	switch {
	case !l.ReadersUnknown:
		return few(l.Readers)
	case len(l.Readers)+len(l.PossibleReaders) == 0:
		return "unknown"
	default:
		return strings.TrimPrefix(few(l.Readers)+"; perhaps "+cmp.Or(few(l.PossibleReaders), "others"), "; ")
	}
}

// originalRows has a row for each reader of the object itself.
func (a Answer) originalRows() (rows [][]console.Text) {
	for _, o := range a.Originals {
		place := snapshot.Place(o.Cluster, o.Namespace)
		for _, list := range [][]readers.Reader{o.Readers, o.PossibleReaders} {
			for _, r := range list {
				rows = append(rows, readerRow(place, "RoleBinding", readers.WideReader{Reader: r}))
			}
		}
		if o.ReadersUnknown && len(o.PossibleReaders) == 0 {
			rows = append(rows, unknownRow(place))
		}
	}
	return rows
}

// clusterWideRows has a row for each cluster-wide reader, and one for all the components of a cluster.
func (a Answer) clusterWideRows() (rows [][]console.Text) {
	for _, c := range a.ClusterWide {
		place := snapshot.Place(c.Cluster, "*")
		for _, list := range [][]readers.WideReader{c.Readers, c.PossibleReaders} {
			for _, r := range list {
				rows = append(rows, readerRow(place, "ClusterRoleBinding", r))
			}
		}
		if len(c.Components) > 0 {
			rows = append(rows, console.Row(place, "Kubernetes' own components, which -o json lists"))
		}
		if c.ReadersUnknown && len(c.PossibleReaders) == 0 {
			rows = append(rows, unknownRow(place))
		}
	}
	return rows
}

func readerRow(place, bindingKind string, r readers.WideReader) []console.Text {
	by := bindingKind + " " + r.Binding
	if len(r.Only) > 0 {
		by += ", only for " + text.JoinFew(r.Only, ", ")
	}
	return console.Row(place, r.String(), wayWords[r.Can], by)
}

func unknownRow(place string) []console.Text {
	return append(console.Row(place), console.Yellow.Of("unknown"))
}
