package state

import (
	"context"
	"maps"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

func (s *State) newMemberStore(client *kube.Client) *cache.Store[*v1alpha1.MemberCluster, *v1alpha1.MemberCluster] {
	members := s.world.Members
	return cache.New(cache.Config[*v1alpha1.MemberCluster, *v1alpha1.MemberCluster]{
		Client:    client.Members,
		Transform: func(obj *v1alpha1.MemberCluster) (*v1alpha1.MemberCluster, int) { return obj, 0 },
		Storage: cache.Storage[*v1alpha1.MemberCluster]{
			Lock: s.guard,
			Set: func(key cache.Key, obj *v1alpha1.MemberCluster) {
				old, now := members[key.Name], plan.NewMember(obj)
				same := old != nil && old.UID == obj.UID
				if same {
					now.Problem = old.Problem
				} else {
					delete(s.members, cluster.Member(key.Name))
				}
				members[key.Name] = now
				s.guard.Emit(Change{Type: MemberChanged, Key: object.Key{Name: key.Name}})
				if !same || old.Spec != obj.Spec || !maps.Equal(old.Labels, obj.Labels) {
					s.guard.Emit(Change{Type: EverythingChanged})
				}
			},
			Delete: func(key cache.Key) {
				delete(members, key.Name)
				delete(s.members, cluster.Member(key.Name))
				s.guard.Emit(Change{Type: MemberChanged, Key: object.Key{Name: key.Name}})
				s.guard.Emit(Change{Type: EverythingChanged})
			},
			Index: cache.ByName(members, func(m *plan.Member) string { return m.ResourceVersion }),
		},
	})
}

// Connect reads a member and returns it as a Cluster, which stays current until ctx ends. A kind
// that cannot be read there becomes unobserved, and fails nothing else. Planning does not use the
// cluster before SetOnline.
func (s *State) Connect(ctx context.Context, id cluster.ID, hubID string, client *kube.Client) (*Cluster, error) {
	c := s.newCluster(client, plan.NewCluster(id, hubID))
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

// SetOnline lets planning use a member's cluster.
func (s *State) SetOnline(m *v1alpha1.MemberCluster, c *Cluster) {
	s.setMember(m, c, condition.Condition{})
}

// SetOffline forgets what was known of a member, and records why.
func (s *State) SetOffline(m *v1alpha1.MemberCluster, why condition.Condition) {
	s.setMember(m, nil, why)
}

func (s *State) setMember(m *v1alpha1.MemberCluster, c *Cluster, problem condition.Condition) {
	id := cluster.Member(m.Name)
	s.guard.Write(func() {
		old := s.world.Members[m.Name]
		if old == nil || old.UID != m.UID || (s.members[id] == c && old.Problem == problem) {
			return
		}
		s.world.Members[m.Name] = &plan.Member{MemberCluster: old.MemberCluster, Problem: problem}
		if s.members[id] = c; c == nil {
			delete(s.members, id)
		}
		s.guard.Emit(Change{Type: EverythingChanged})
	})
}

// Cluster returns the hub or a member, or nil if that member is offline.
func (s *State) Cluster(id cluster.ID) (c *Cluster) {
	s.guard.Read(func() { c = s.cluster(id) })
	return c
}

func (s *State) cluster(id cluster.ID) *Cluster {
	if id.IsHub() {
		return s.Hub
	}
	return s.members[id]
}

// ReadCluster is Read with what exists in the hub or in a member, which may be Offline.
func (s *State) ReadCluster(id cluster.ID, f func(*plan.World, *plan.Cluster)) {
	s.guard.Read(func() {
		if c := s.cluster(id); c != nil {
			c.guard.Read(func() { f(s.world, c.cached) })
		} else {
			f(s.world, plan.OfflineCluster(id))
		}
	})
}
