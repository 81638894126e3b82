package state

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// UsageScope is where to look for the users of a source's earlier values.
type UsageScope struct {
	// Kind is the zero value until the hub has been read.
	Kind    kinds.Kind
	Members []*v1alpha1.MemberCluster
}

// UsageScope returns the scope for a source of some kind.
func (s *State) UsageScope(kind kinds.ID) UsageScope {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return UsageScope{Kind: s.world.Kinds[kind], Members: s.world.MemberClusters()}
}

// HasContentOfVersion says whether a copy has the content that one version of its source gives it. It is false if the
// source has another version by now.
func (s *State) HasContentOfVersion(src object.Key, version string, id cluster.ID, key object.Key, have *world.Object) bool {
	v := s.viewOf(id)
	defer v.close()
	present := v.World.Sources.ByKey[src]
	return present != nil && present.Version == version && copies.HasPresentContent(v.World, v.contents, key, have)
}

// IsMemberDown tells a member that has failed to connect from a member that has not been tried yet.
func (s *State) IsMemberDown(id cluster.ID) bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.MemberProblem(id).IsSet()
}
