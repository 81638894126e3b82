package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

type pruning struct {
	consent
	revoke bool
	// source is the zero Key unless one was named.
	source object.Key
}

func newPrune() *cobra.Command {
	cmd := &cobra.Command{
		Use: "prune [KIND/NAME]", GroupID: changing, Args: takes(0, 1),
		Short: "Remove the copies whose source is gone, or confirm that protected ones may go",
		Long: `The controller holds a copy when its source has gone together with the namespace that it stood in,
as when the garden is deleted, renamed or restored empty. This command removes those copies, and any
whose source has vanished, in the hub and in members. It does not need the controller.

The copies of a protected source go only if it is named. That confirms the removal of those that are
no longer wanted.

A copy under deletion-policy Retain only loses its marks. Paused tenants, and namespaces whose Tenant
is gone, are left alone; for those, see delete --revoke.

--revoke is for a source that has leaked. It takes the role label off the source, and deletes every
copy, whatever protects, retains or pauses it, also those that were retained earlier. A copy that a
finalizer keeps is emptied. The command fails if any value may be left, and says where. If Git has the
source, withdraw it there too.`,
		Example: `  allotment prune --dry-run
  allotment prune secret/db
  allotment prune secret/db --revoke --yes`,
	}
	var o pruning
	o.addTo(cmd)
	cmd.Flags().BoolVar(&o.revoke, "revoke", false, "Withdraw the named source, and delete all its copies")
	s := connected(cmd, func(ctx context.Context, s *session, args []string) (err error) {
		var kind kinds.Kind
		if len(args) == 0 && o.revoke {
			return errors.New("--revoke needs a source, as in secret/registry")
		} else if len(args) > 0 {
			kind, o.source, err = s.source(args[0])
		}
		switch {
		case err != nil:
			return err
		case len(args) > 0 && !kind.Shared:
			return fmt.Errorf("%s are not copied, so there is nothing to prune; if they were before, pass that --kinds", kind.ID)
		case o.revoke:
			return revokeSource(ctx, s, o.consent, o.source)
		default:
			return o.run(ctx, s)
		}
	})
	cmd.ValidArgsFunction = byPosition(s.completeSources)
	return cmd
}

// prunable is what one read of the clusters has found.
type prunable struct {
	seen     *snapshot.Snapshot
	removals []removal
	// unconfirmed has the protected sources whose held copies stay, because they were not named.
	unconfirmed sets.Set[object.Key]
}

func (o pruning) run(ctx context.Context, s *session) error {
	found, err := o.find(ctx, s)
	if err != nil {
		return err
	}
	seen, removals := found.seen, found.removals
	for _, src := range slices.SortedFunc(maps.Keys(found.unconfirmed), object.Key.Compare) {
		s.Say(console.Yellow, "%s is protected, so its held copies stay; %s.", seen.Label(src), copies.WaysOutOfRemovalHeld(seen.World, src))
	}
	if len(removals) == 0 {
		return errors.Join(o.sayNothingToPrune(s, seen), unreadMembers(seen))
	}
	s.Say(console.Bold, "%s to remove, which no source wants any more:", console.Count(len(removals), "copy"))
	s.Table("  ", removalRows(seen, removals))
	done, err := o.carryOut(ctx, s, "Remove them?", func(ctx context.Context) (err error) {
		if !o.yes && !kube.IsDryRun(ctx) {
			if removals, err = o.stillPrunable(ctx, s, removals); err != nil {
				return err
			}
		}
		return s.remove(ctx, removals)
	})
	if done {
		s.Say(console.Plain, "Pruned %s.", console.Count(len(removals), "copy"))
	}
	return errors.Join(err, unreadMembers(seen))
}

func unreadMembers(seen *snapshot.Snapshot) error {
	if messages := seen.Unread(); len(messages) > 0 {
		return errors.New("not every cluster was looked at: " + strings.Join(messages, ". "))
	}
	return nil
}

func (o pruning) sayNothingToPrune(s *session, seen *snapshot.Snapshot) error {
	if o.source.Name != "" {
		if err := refuseUnknownSource(seen, o.source); err != nil {
			return err
		}
	}
	s.Say(console.Plain, "There is nothing to prune.")
	if seen.World.Sources.ByKey[o.source] != nil {
		s.Say(console.Plain, "%s is still shared; to take it away from everyone, add --revoke.", seen.Label(o.source))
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
	for _, cluster := range seen.Clusters {
		for namespace := range cluster.Namespaces {
			for _, key := range cluster.Copies(namespace) {
				note(cluster.Have(key).Source(key.Kind))
			}
		}
	}
	for key := range seen.Clusters[0].Others {
		note(key)
	}
	if names.Has(src.Name) {
		return nil
	}
	return fmt.Errorf("there is no %s, and no copy of one%s", seen.Label(src), text.Suggest(src.Name, names.UnsortedList()))
}

// stillPrunable reads again, since a source may have come back while we waited for the answer. It returns only what was shown.
func (o pruning) stillPrunable(ctx context.Context, s *session, shown []removal) ([]removal, error) {
	uids := sets.Set[types.UID]{}
	for _, r := range shown {
		uids.Insert(r.Have.UID)
	}
	found, err := o.find(ctx, s)
	return slices.DeleteFunc(found.removals, func(r removal) bool { return !uids.Has(r.Have.UID) }), err
}

func (o pruning) find(ctx context.Context, s *session) (found prunable, err error) {
	// A protected copy may be held for the keys that it would lose, which only its content shows.
	seen, err := snapshot.Read(ctx, s.hub, snapshot.Query{Kinds: s.hub.SharedKinds(), Content: o.source.Name != ""})
	if err != nil {
		return found, err
	}
	found = prunable{seen: seen, unconfirmed: sets.Set[object.Key]{}}
	// With other settings than the controller's, we may take a live source for an ordinary object, or look for it in
	// the wrong garden. So a copy then stays if an object has its source's name.
	unsure := !s.hub.Published || len(s.contradictingSources()) > 0
	var alive []string
	for _, cluster := range seen.Clusters {
		for _, name := range sets.List(sets.KeySet(cluster.Namespaces)) {
			for _, step := range seen.StepsIn(cluster, audience.TargetOf(seen.World, cluster.Contents, name)) {
				switch pruned := copies.ConfirmRemoval(seen.World, copies.Prune(seen.World, step)); {
				case step.Action.Removes() || !pruned.Action.Removes() || (o.source.Name != "" && step.Source != o.source):
				case unsure && step.Loss == copies.LossSourceWithdrawn && seen.Clusters[0].Others[step.Source] != nil:
					alive = append(alive, seen.Label(step.Source))
				case step.Why == copies.RemovalHeld && o.source.Name == "":
					found.unconfirmed.Insert(step.Source)
				default:
					found.removals = append(found.removals, removal{pruned, cluster})
				}
			}
		}
	}
	found.removals = s.withoutEmptied(ctx, found.removals)
	return found, refuseWrongSettings(s, seen, alive)
}

// refuseWrongSettings looks for the reason why sources that exist seem to be gone. If it finds none, it only names them.
func refuseWrongSettings(s *session, seen *snapshot.Snapshot, alive []string) error {
	sources, flags := text.Few(alive, ", "), strings.Join(s.contradictingSources(), " and ")
	switch {
	case len(alive) == 0:
	case flags != "":
		return fmt.Errorf("the controller runs with another %s, and with yours these sources would count as gone although they exist: %s; leave out %s", flags, sources, flags)
	case seen.Hub.Namespaces[seen.World.Rules.Garden] == nil:
		return fmt.Errorf("there is no namespace %q to be the garden, and these sources exist elsewhere: %s; pass the controller's --garden-namespace", seen.World.Rules.Garden, sources)
	default:
		s.Note("note: the copies of these objects stay, since the controller may take them for sources: %s", sources)
	}
	return nil
}
