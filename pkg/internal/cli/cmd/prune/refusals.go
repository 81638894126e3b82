package prune

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

func unreadMembers(seen *snapshot.Snapshot) error {
	if messages := seen.UnreadMembers(); len(messages) > 0 {
		return errors.New("not every cluster was looked at: " + strings.Join(messages, ". "))
	}
	return nil
}

// refuseUnknownSource keeps a mistyped name from passing for a source that has no copies left.
func refuseUnknownSource(seen *snapshot.Snapshot, src object.Key) error {
	names := sets.Set[string]{}
	note := func(key object.Key) {
		if key.Kind == src.Kind && key.Namespace == src.Namespace {
			names.Insert(key.Name)
		}
	}
	for _, view := range seen.Clusters {
		for namespace := range view.Namespaces {
			for _, key := range view.Copies(namespace) {
				note(view.Lookup(key).Source(key.Kind))
			}
		}
	}
	for key := range seen.HubView().Others {
		note(key)
	}
	if names.Has(src.Name) {
		return nil
	}
	return fmt.Errorf("there is no %s, and no copy of one%s", seen.Label(src), text.Suggest(src.Name, names.UnsortedList()))
}

// refuseWrongSettings fails if a wrong flag explains why the sources in alive, which exist, seem to be gone. If it
// finds no such flag, it only names those sources in a note.
func refuseWrongSettings(s *session.Session, seen *snapshot.Snapshot, alive []string) error {
	sources, flags := text.JoinFew(alive, ", "), strings.Join(s.Hub.ContradictingSourceFlags(), " and ")
	switch {
	case len(alive) == 0:
	case flags != "":
		return fmt.Errorf("the controller runs with another %s, and with yours these sources would count as gone although they exist: %s; leave out %s", flags, sources, flags)
	case seen.World.Hub.Namespaces[seen.World.Rules.Garden] == nil:
		return fmt.Errorf("there is no namespace %q to be the garden, and these sources exist elsewhere: %s; pass the controller's --garden-namespace", seen.World.Rules.Garden, sources)
	default:
		s.Note("note: the copies of these objects stay, since the controller may take them for sources: %s", sources)
	}
	return nil
}

// checkFormerMembers fails if a cluster has left with its copies in place, since this command cannot reach them.
func checkFormerMembers(ctx context.Context, s *session.Session, seen *snapshot.Snapshot) error {
	past, err := history.Read(ctx, s.Hub.Client, s.Hub.Rules, s.Hub.Rules.Garden)
	if err != nil {
		return fmt.Errorf("it is not known whether a former member has copies: %w", err)
	}
	for _, m := range past.FormerMembers(seen.World.MemberClusters()) {
		err = errors.Join(err, fmt.Errorf("the former member %q may still have copies; take them all out with `allotment leave %[1]s`, join it again and repeat this, or run `allotment leave %[1]s --forget` if it has none", m.Name))
	}
	return err
}
