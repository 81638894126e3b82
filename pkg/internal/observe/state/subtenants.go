package state

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// SubtenantStep plans the Tenant for one name in one namespace. sub is nil if no Subtenant has that name.
func (s *State) SubtenantStep(key cache.Key, sub *v1alpha1.Subtenant) provision.SubtenantStep {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return provision.Subtenant(s.world, key.Namespace, key.Name, sub)
}

// SubtenantsBehind returns the Subtenants that ask for a self-made tenant and for its self-made ancestors, nearest first.
func (s *State) SubtenantsBehind(tenant string) (keys []cache.Key) {
	s.guard.RLock()
	defer s.guard.RUnlock()
	for above, name, selfMade := tenancy.CutSelfMade(tenant); selfMade; above, name, selfMade = tenancy.CutSelfMade(above) {
		if parent := s.world.Tree.Tenants[above]; parent != nil && !parent.Spec.Folder {
			keys = append(keys, cache.Key{Namespace: parent.NamespaceName, Name: name})
		}
	}
	return keys
}

// NamespacesOfSubtree returns the namespaces of a Tenant and of all Tenants below it.
func (s *State) NamespacesOfSubtree(tenant string) (namespaces []string) {
	s.guard.RLock()
	defer s.guard.RUnlock()
	for _, t := range s.world.Tree.Subtree(tenant) {
		if !t.Spec.Folder {
			namespaces = append(namespaces, t.NamespaceName)
		}
	}
	return namespaces
}

// IsSelfMadeNamespace says whether the hub has a namespace of this name that is labelled for a self-made tenant.
func (s *State) IsSelfMadeNamespace(name string) bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	ns := s.world.Hub.Namespaces[name]
	return ns != nil && tenancy.SelfMade(ns.Labels[v1alpha1.LabelTenant])
}
