package prune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// revokeSource is `prune --revoke`. It withdraws the source first, or the controller would make the copies again.
func revokeSource(ctx context.Context, s *session.Session, flags consent.Flags, src object.Key) error {
	seen, removals, err := offboard.FindCopiesOf(ctx, s, src)
	if err != nil {
		return err
	}
	// An interrupted run may have left nothing but the record of the source's rotations.
	if err := refuseUnknownSource(seen, src); err != nil && len(removals) == 0 && !hasRecord(ctx, s, src) {
		return errors.Join(err, unreadMembers(seen))
	}
	// With the wrong --role-label we would remove the wrong label. The source would stay shared, and its copies would
	// be back as soon as the flag is corrected.
	existsButIsNoSource := seen.HubView().Others[src] != nil && seen.World.Sources.ByKey[src] == nil
	madeUnderAnotherLabel := func(r offboard.Removal) bool { return copies.MadeUnderAnotherRoleLabel(seen.World, r.Have) }
	if existsButIsNoSource && slices.ContainsFunc(removals, madeUnderAnotherLabel) {
		return fmt.Errorf("nothing was revoked, since the copies of %s were made under another --role-label than %s; correct the flag, or delete the source, and run this again",
			seen.Label(src), seen.World.Rules.RoleLabel)
	}
	removals, _ = offboard.SplitDisputed(offboard.WithoutEmptied(ctx, s, removals))
	s.Say(console.Bold, "%s is withdrawn, and loses %s:", seen.Label(src), console.Count(len(removals), "copy"))
	s.Table("  ", offboard.RemovalRows(seen, removals))
	// The copies are counted now, because the controller may remove some of them before we do.
	removed := sets.Set[string]{}
	for _, r := range removals {
		removed.Insert(r.Name(s.Hub))
	}
	done, err := flags.CarryOut(ctx, s.Console, "Revoke it?", func(ctx context.Context) error {
		// A failure here must not keep the copies in place, so it is reported at the end.
		mayReturn := withdrawFromTemplates(ctx, s, src)
		if err := withdraw(ctx, s, src); err != nil {
			return err
		}
		if kube.IsDryRun(ctx) {
			return errors.Join(offboard.Remove(ctx, s, removals), mayReturn)
		}
		unconfirmed := awaitWithdrawal(ctx, s, src)
		err := offboard.RemoveAll(ctx, s, removed, func() ([]offboard.Removal, error) {
			again, left, err := offboard.FindCopiesOf(ctx, s, src)
			seen = cmp.Or(again, seen)
			return left, err
		})
		return errors.Join(err, mayReturn, unconfirmed, deleteRecord(ctx, s, src))
	})
	unreached := errors.Join(unreadMembers(seen), checkFormerMembers(ctx, s, seen))
	if done && unreached == nil {
		s.Say(console.Plain, "Pruned %s. Whoever has read one still knows the value, so rotate it too.", console.Count(len(removed), "copy"))
	} else if done {
		s.Say(console.Yellow, "Pruned %s, but more may be left.", console.Count(len(removed), "copy"))
	}
	return errors.Join(err, unreached)
}
