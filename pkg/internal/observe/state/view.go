package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// view is the world and one cluster, both locked for reading until close is called. A view must never leave this
// package. Neither must anything that points into its maps, such as an audience.Target.
type view struct {
	copies.Planner
	contents *world.ClusterContents
	state    *State
	// connection is nil for a member that is offline.
	connection *Connection
}

// viewOf returns the view of the hub or of a member, which may be offline.
func (s *State) viewOf(id cluster.ID) view {
	s.guard.RLock()
	if c := s.connection(id); c != nil {
		return c.lockContents()
	}
	return view{Planner: s.live.Planner(nil), contents: world.OfflineClusterContents(id), state: s}
}

// view returns the view of this connection, even if the member has been disconnected since.
func (c *Connection) view() view {
	c.state.guard.RLock()
	return c.lockContents()
}

func (c *Connection) lockContents() view {
	c.guard.RLock()
	return view{Planner: c.planner, contents: c.contents, state: c.state, connection: c}
}

func (v view) close() {
	if v.connection != nil {
		v.connection.guard.RUnlock()
	}
	v.state.guard.RUnlock()
}

// online is false once the member has gone offline, or has been connected anew. Nothing may be written from such a view.
func (v view) online() bool {
	return v.connection != nil && v.state.connection(v.contents.ID) == v.connection
}

func (v view) target(namespace string) audience.Target {
	return audience.TargetOf(v.World, v.contents, namespace)
}

// withWorld is the cache.Lock for a writer that changes a cluster's contents, and reads the world while it does so.
type withWorld struct{ *Connection }

func (l withWorld) Read(f func()) { l.guard.Read(f) }

func (l withWorld) Write(f func()) {
	var changes []Change
	l.state.guard.Read(func() { changes = l.guard.WriteSilently(f) })
	for _, change := range changes {
		l.state.changes.Publish(change)
	}
}
