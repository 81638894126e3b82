package share

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/cli/neighbour"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// checkTemplates refuses to change a label or annotation that an ExternalSecret or a Certificate sets. Its controller
// would put the earlier value back, perhaps only an hour later, and so undo a narrower audience unnoticed.
func checkTemplates(ctx context.Context, s *session.Session, kind kinds.Kind, before, after kinds.Object) error {
	if kind.ID != kinds.Secrets {
		return nil
	}
	writers, err := neighbour.WritersOf(ctx, s.Hub, before)
	if err != nil {
		s.Note("note: the Secret's writer may undo this change, and %v", err)
	}
	for _, w := range writers {
		set := w.Marks()
		undone := slices.Concat(undoneKeys(set.Labels, before.GetLabels(), after.GetLabels()), undoneKeys(set.Annotations, before.GetAnnotations(), after.GetAnnotations()))
		if len(undone) > 0 {
			return fmt.Errorf("its writer would put %s back; change it in %s", undone[0], w.Place())
		}
	}
	return nil
}

// undoneKeys returns the keys that change, and for which the template has another value.
func undoneKeys(template, before, after map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(template)), func(key string) bool { return after[key] == before[key] || after[key] == template[key] })
}
