package state

import (
	"context"

	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// TEMPORARY: all of this file goes, once every controller asks the state for values.

func (s *State) Read(f func(*world.World)) { s.guard.Read(func() { f(s.world) }) }

func (s *State) ReadCluster(id cluster.ID, f func(*world.World, *world.Contents)) {
	v := s.viewOf(id)
	defer v.close()
	f(v.World, v.contents)
}

func (c *Cluster) Read(f func(*world.World, *world.Contents)) {
	v := c.view()
	defer v.close()
	f(v.World, v.contents)
}

func (c *Cluster) ReadOnline(f func(*world.World, *world.Contents)) {
	v := c.view()
	defer v.close()
	if v.online() {
		f(v.World, v.contents)
	}
}

func (c *Cluster) EditLedger(edit func(*world.World, *world.Contents)) {
	withWorld{c}.Write(func() { edit(c.state.world, c.contents) })
}

func (s *State) LockedHealth() *health.Watches   { return s.live.Health }
func (c *Cluster) LockedHealth() *health.Watches { return c.state.live.Health }
func (s *State) LockedGates() *copies.Gates      { return s.live.Gates }
func (s *State) LockedEpochFailure() text.Advice { return s.live.EpochFailure }
func (c *Cluster) LockedLedger() *budget.Ledger  { return c.ledger }
func (c *Cluster) LockedPlanner() copies.Planner {
	return c.planner
}

func (s *State) FollowAll(ctx context.Context, handle func(Change)) {
	s.changes.Follow(ctx, func(Change) bool { return true }, handle)
}
