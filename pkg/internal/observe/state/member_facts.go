package state

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// MemberCluster returns a MemberCluster, or nil. The caller must not change it.
func (s *State) MemberCluster(name string) *v1alpha1.MemberCluster {
	s.guard.RLock()
	defer s.guard.RUnlock()
	if m := s.world.Members[name]; m != nil {
		return m.MemberCluster
	}
	return nil
}

// AllMemberClusters returns the MemberClusters, sorted by name. The caller must not change them.
func (s *State) AllMemberClusters() []*v1alpha1.MemberCluster {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.MemberClusters()
}

// PutMemberCluster takes in the reply to a write, ahead of the watch.
func (s *State) PutMemberCluster(m *v1alpha1.MemberCluster) { s.MemberClusters.Put(m) }

// HubUID returns the UID of the hub's kube-system namespace. It is empty if there is no such namespace.
func (s *State) HubUID() string {
	s.guard.RLock()
	defer s.guard.RUnlock()
	if system := s.world.Hub.Namespaces[metav1.NamespaceSystem]; system != nil {
		return string(system.UID)
	}
	return ""
}

// CopiedKinds returns the kinds that are copied.
func (s *State) CopiedKinds() []kinds.ID {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return kinds.Copied(s.world.Kinds)
}

// MustRecordMember says whether a tenant has a namespace in a member, or is about to get one. It is false for a
// member that is offline.
func (s *State) MustRecordMember(t *tenancy.Tenant, id cluster.ID) bool {
	v := s.viewOf(id)
	defer v.close()
	return provision.MustRecord(v.World, v.contents, t)
}

// OwnsActiveNamespace says whether a Tenant is the owner of its namespace in the hub, and that namespace is not terminating.
func (s *State) OwnsActiveNamespace(t *tenancy.Tenant) bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	ns := s.world.Hub.Namespaces[t.NamespaceName]
	return ns.OwnedBy(t.Tenant) && !ns.Terminating
}

// HasMembers says whether there is any MemberCluster.
func (s *State) HasMembers() bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return len(s.world.Members) > 0
}
