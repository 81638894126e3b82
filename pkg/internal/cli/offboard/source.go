package offboard

import (
	"context"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// FindCopiesOf reads every cluster, and returns the removal of each copy of a source, whatever protects or retains it.
func FindCopiesOf(ctx context.Context, s *session.Session, src object.Key) (seen *snapshot.Snapshot, found []Removal, err error) {
	if seen, err = snapshot.Read(ctx, s.Hub, snapshot.ObjectQuery{Kinds: []kinds.Kind{s.Hub.Kinds[src.Kind]}}); err != nil {
		return nil, nil, err
	}
	for _, view := range seen.Clusters {
		// A copy that was retained, or that has lost its labels, is among the Others.
		objects := maps.Clone(view.Others)
		for namespace := range view.Namespaces {
			for _, key := range view.Copies(namespace) {
				objects[key] = view.Lookup(key)
			}
		}
		for _, key := range slices.SortedFunc(maps.Keys(objects), object.Key.Compare) {
			if step := copies.Recall(seen.World, view.ClusterContents, key, objects[key]); step.Source == src {
				found = append(found, Removal{step, view})
			}
		}
	}
	return seen, found, nil
}
