package prune

import (
	"context"
	"errors"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// prunable is what one read of the clusters has found.
type prunable struct {
	seen     *snapshot.Snapshot
	removals []offboard.Removal
	// unconfirmed has the protected sources whose held copies stay, because they were not named.
	unconfirmed sets.Set[object.Key]
}

func (o options) run(ctx context.Context, s *session.Session) error {
	found, err := o.find(ctx, s)
	if err != nil {
		return err
	}
	seen, removals := found.seen, found.removals
	for _, src := range slices.SortedFunc(maps.Keys(found.unconfirmed), object.Key.Compare) {
		s.Say(console.Yellow, "%s is protected, so its held copies stay; %s.", seen.Label(src), copies.RemedyForRemovalHeld(seen.World, src))
	}
	if len(removals) == 0 {
		return errors.Join(o.sayNothingToPrune(s, seen), unreadMembers(seen))
	}
	s.Say(console.Bold, "%s to remove, which no source wants any more:", console.Count(len(removals), "copy"))
	s.Table("  ", offboard.RemovalRows(seen, removals))
	done, err := o.consent.CarryOut(ctx, s.Console, "Remove them?", func(ctx context.Context) (err error) {
		if !o.consent.Yes && !kube.IsDryRun(ctx) {
			if removals, err = o.stillPrunable(ctx, s, removals); err != nil {
				return err
			}
		}
		return offboard.Remove(ctx, s, removals)
	})
	if done {
		s.Say(console.Plain, "Pruned %s.", console.Count(len(removals), "copy"))
	}
	return errors.Join(err, unreadMembers(seen))
}

func (o options) sayNothingToPrune(s *session.Session, seen *snapshot.Snapshot) error {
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

// stillPrunable reads the clusters again, since a source may have come back while we waited for the user to answer. It
// returns only removals that the user was shown.
func (o options) stillPrunable(ctx context.Context, s *session.Session, shown []offboard.Removal) ([]offboard.Removal, error) {
	uids := sets.Set[types.UID]{}
	for _, r := range shown {
		uids.Insert(r.Have.UID)
	}
	found, err := o.find(ctx, s)
	return slices.DeleteFunc(found.removals, func(r offboard.Removal) bool { return !uids.Has(r.Have.UID) }), err
}

func (o options) find(ctx context.Context, s *session.Session) (found prunable, err error) {
	// A protected copy may be held for the keys that it would lose, which only its content shows.
	seen, err := snapshot.Read(ctx, s.Hub, snapshot.ObjectQuery{Kinds: s.Hub.SharedKinds(), Content: o.source.Name != ""})
	if err != nil {
		return found, err
	}
	found = prunable{seen: seen, unconfirmed: sets.Set[object.Key]{}}
	// If our settings may differ from the controller's, we may take a live source for an ordinary object, or look for it
	// in the wrong garden. In that case a copy stays as long as any object has its source's name.
	settingsMayDiffer := !s.Hub.HasPublishedSettings() || len(s.Hub.ContradictingSourceFlags()) > 0
	var alive []string
	for _, view := range seen.Clusters {
		for _, name := range sets.List(sets.KeySet(view.Namespaces)) {
			for _, step := range seen.StepsIn(view, audience.TargetOf(seen.World, view.ClusterContents, name)) {
				pruned := copies.ConfirmRemoval(seen.World, copies.Prune(seen.World, step))
				// A copy that the controller removes by itself needs no prune.
				needsPrune := pruned.Action.Removes() && !step.Action.Removes()
				wasAskedFor := o.source.Name == "" || step.Source == o.source
				switch {
				case !needsPrune || !wasAskedFor:
				case settingsMayDiffer && step.Loss == copies.LossSourceWithdrawn && seen.HubView().Others[step.Source] != nil:
					alive = append(alive, seen.Label(step.Source))
				case step.Why == copies.RemovalHeld && o.source.Name == "":
					found.unconfirmed.Insert(step.Source)
				default:
					found.removals = append(found.removals, offboard.Removal{Step: pruned, Cluster: view})
				}
			}
		}
	}
	found.removals = offboard.WithoutEmptied(ctx, s, found.removals)
	return found, refuseWrongSettings(s, seen, alive)
}
