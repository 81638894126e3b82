package copies

import (
	"cmp"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ChangesContent says whether a step makes a copy, or gives it other content.
func (s Step) ChangesContent() bool {
	return s.Action.Stores() && s.Share != nil && !s.sameContent
}

// StampsAfter returns the stamps that a copy has once the step has been written.
func (s Step) StampsAfter(now time.Time) world.Stamps {
	have := s.Have
	switch {
	case have == nil && s.Share == nil:
		return world.Stamps{}
	case have == nil && s.FollowsAnother:
		return world.Stamps{ChangedAt: world.StampOf(now), Change: world.Updated}
	case have == nil:
		return world.Stamps{ChangedAt: world.StampOf(now)}
	case have.Unstamped:
		return world.Stamps{ChangedAt: have.ChangedAt.After(now), Change: s.change()}
	case !s.ChangesContent():
		return have.Stamps
	case have.Sum.SameData(s.Want.Sum):
		return s.stampsOfSameBytes(now)
	}
	return have.WithChangedKeys(world.Stamps{ChangedAt: have.ChangedAt.After(now), Change: s.change()}, s.Want.Content.KeySums())
}

func (s Step) change() world.ContentChange {
	return s.Have.ChangeOnUpdate(s.Action == decide.Replace && s.Have.Sum.Immutable())
}

// stampsOfSameBytes is for a takeover, or for a change of the immutable flag. No pod gets another value by either.
func (s Step) stampsOfSameBytes(now time.Time) world.Stamps {
	kept := s.Have.Stamps
	if !s.Have.IsCopy(s.Want.Origin.HubID) {
		kept = world.Stamps{ChangedAt: cmp.Or(kept.ChangedAt, world.StampOf(now)), Change: world.Adopted}
	}
	if s.Action == decide.Replace && kept.Change != world.Adopted {
		kept.Change = s.change()
	}
	return kept
}
