package state

import (
	"context"
	"maps"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// Connect starts to watch a member, until ctx ends. A kind that cannot be read there becomes unobserved, and does not
// fail the connection. The planner does not use the result until it is passed to SetOnline.
func (s *State) Connect(ctx context.Context, id cluster.ID, hubID string, client *kube.Client) (*Connection, error) {
	c := s.newConnection(client, world.NewClusterContents(id, hubID))
	if err := c.Namespaces.CatchUp(ctx); err != nil {
		return nil, err
	}
	c.watchNamespacesAndAccounts(ctx)
	if err := c.followKinds(ctx); err != nil {
		return nil, err
	}
	c.awaitFirstLists(ctx)
	return c, ctx.Err()
}

// SetOnline lets planning use a member's connection.
func (s *State) SetOnline(m *v1alpha1.MemberCluster, c *Connection) {
	s.setMember(m, c, condition.Condition{})
}

// SetOffline forgets what was known of a member, and records why.
func (s *State) SetOffline(m *v1alpha1.MemberCluster, why condition.Condition) {
	s.setMember(m, nil, why)
}

func (s *State) setMember(m *v1alpha1.MemberCluster, c *Connection, problem condition.Condition) {
	id := cluster.Member(m.Name)
	s.guard.Write(func() {
		old := s.world.Members[m.Name]
		if old == nil || old.UID != m.UID {
			return // The MemberCluster has been deleted or replaced.
		}
		if s.connections[id] == c && old.Problem == problem {
			return
		}
		s.world.Members[m.Name] = &world.Member{MemberCluster: old.MemberCluster, Problem: problem}
		if c == nil {
			delete(s.connections, id)
		} else {
			s.connections[id] = c
		}
		s.guard.Emit(Change{Type: EverythingChanged})
	})
}

// Connection returns the connection to the hub or to a member, or nil if that member is offline.
func (s *State) Connection(id cluster.ID) (c *Connection) {
	s.guard.Read(func() { c = s.connection(id) })
	return c
}

func (s *State) connection(id cluster.ID) *Connection {
	if id.IsHub() {
		return s.Hub
	}
	return s.connections[id]
}

func (s *State) newMemberStore(client *kube.Client) *cache.Store[*v1alpha1.MemberCluster, *v1alpha1.MemberCluster] {
	return cache.New(cache.Config[*v1alpha1.MemberCluster, *v1alpha1.MemberCluster]{
		Client:    client.Members,
		Transform: func(obj *v1alpha1.MemberCluster) (*v1alpha1.MemberCluster, int) { return obj, 0 },
		Version:   (*v1alpha1.MemberCluster).GetResourceVersion,
		Lock:      s.guard,
		Apply:     s.applyMember,
	})
}

func (s *State) applyMember(key cache.Key, before, after *v1alpha1.MemberCluster) {
	members := s.world.Members
	sameObject := before != nil && after != nil && before.UID == after.UID
	switch {
	case sameObject:
		members[key.Name] = &world.Member{MemberCluster: after, Problem: members[key.Name].Problem}
	case after != nil:
		members[key.Name] = world.NewMember(after)
	default:
		delete(members, key.Name)
	}
	if !sameObject {
		delete(s.connections, cluster.Member(key.Name))
	}
	s.guard.Emit(Change{Type: MemberChanged, Key: object.Key{Name: key.Name}})
	plansAreUnaffected := sameObject && before.Spec == after.Spec && maps.Equal(before.Labels, after.Labels)
	if !plansAreUnaffected {
		s.guard.Emit(Change{Type: EverythingChanged})
	}
}

// Members returns every member in sorted order, whether or not it is online.
func (s *State) Members() []cluster.ID {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.MemberIDs()
}
