package offboard

import (
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// RowsBySource gives a row to the copies of each source.
func RowsBySource(seen *snapshot.Snapshot, removals []Removal) (rows [][]console.Text) {
	places := map[string][]string{}
	for _, r := range removals {
		what := seen.Label(r.Source)
		if r.Action == decide.Release {
			what += " (retained: only the marks go)"
		}
		places[what] = append(places[what], snapshot.Place(r.Cluster.ID, r.Key.Namespace))
	}
	for _, what := range slices.Sorted(maps.Keys(places)) {
		rows = append(rows, console.Row(what, console.Count(len(places[what]), "copy"), text.JoinFew(places[what], ", ")))
	}
	return rows
}

// RemovalRows is RowsBySource, with a minus before each row.
func RemovalRows(seen *snapshot.Snapshot, removals []Removal) (rows [][]console.Text) {
	for _, row := range RowsBySource(seen, removals) {
		rows = append(rows, append([]console.Text{console.Red.Of("-")}, row...))
	}
	return rows
}
