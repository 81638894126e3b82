package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// view is the world and one cluster, both locked for reading until close. It never leaves this package, and neither
// does anything that points into their maps, such as an audience.Target.
type view struct {
	copies.Planner
	contents *world.Contents
	state    *State
	// cluster is nil for a member that is offline.
	cluster *Cluster
}

// viewOf returns the view of the hub or of a member, which may be offline.
func (s *State) viewOf(id cluster.ID) view {
	s.guard.RLock()
	if c := s.connection(id); c != nil {
		return c.lockContents()
	}
	return view{Planner: s.live.Planner(nil), contents: world.OfflineContents(id), state: s}
}

// view returns the view of this very connection, even if the member has lost it since.
func (c *Cluster) view() view {
	c.state.guard.RLock()
	return c.lockContents()
}

func (c *Cluster) lockContents() view {
	c.guard.RLock()
	return view{Planner: c.planner, contents: c.contents, state: c.state, cluster: c}
}

func (v view) close() {
	if v.cluster != nil {
		v.cluster.guard.RUnlock()
	}
	v.state.guard.RUnlock()
}

// online is false once the member has gone offline, or has been connected anew. Nothing may be written from such a view.
func (v view) online() bool {
	return v.cluster != nil && v.state.connection(v.contents.ID) == v.cluster
}

func (v view) target(namespace string) audience.Target {
	return audience.TargetOf(v.World, v.contents, namespace)
}
