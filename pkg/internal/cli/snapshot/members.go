package snapshot

import (
	"context"
	"slices"
	"sync"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// ReadMembers reads the MemberClusters. It does not reach the members themselves; Connect does.
func (s *Snapshot) ReadMembers(ctx context.Context) error {
	_, err := s.hub.Members.Each(ctx, "", "", func(obj *v1alpha1.MemberCluster) {
		m := world.NewMember(obj)
		if !condition.Ready(obj.Status.Conditions).IsSet() {
			m.Problem = condition.Condition{Reason: v1alpha1.ReasonMemberNotReady, Message: "The controller has not reached it yet"}
		}
		s.World.Members[obj.Name] = m
	})
	return err
}

// Connect logs in to the named members, and adds each to Clusters if it is Ready and answers.
func (s *Snapshot) Connect(ctx context.Context, members []cluster.ID) {
	var running sync.WaitGroup
	for _, id := range members {
		m := s.World.Members[id.MemberName()]
		if m == nil || m.Problem.IsSet() || s.connected(id) {
			continue
		}
		running.Go(func() {
			client, problem := s.hub.DialMember(ctx, m.MemberCluster)
			if problem.IsSet() {
				m.Problem = problem
				return
			}
			s.lock.Lock()
			defer s.lock.Unlock()
			s.Clusters = append(s.Clusters, newClusterView(world.NewClusterContents(id, m.Annotations[v1alpha1.AnnotationHub]), client))
		})
	}
	running.Wait()
	slices.SortFunc(s.Clusters, func(a, b *ClusterView) int { return a.ID.Compare(b.ID) })
}

func (s *Snapshot) connected(id cluster.ID) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.ClusterOf(id) != nil
}

// inEachCluster calls read for all clusters at once, and returns the hub's error. A member that fails is dropped from
// Clusters, and the error becomes its Problem.
func (s *Snapshot) inEachCluster(read func(*ClusterView) error) error {
	errs := make([]error, len(s.Clusters))
	var running sync.WaitGroup
	for i, view := range s.Clusters {
		running.Go(func() { errs[i] = read(view) })
	}
	running.Wait()
	for i, view := range s.Clusters {
		if i > 0 && errs[i] != nil {
			m := world.NewMember(s.World.Members[view.ID.MemberName()].MemberCluster)
			m.Problem = connection.Unreachable(errs[i])
			view.Offline = true
			s.World.Members[view.ID.MemberName()] = m
		}
	}
	s.Clusters = slices.DeleteFunc(s.Clusters, func(view *ClusterView) bool { return view.Offline })
	return errs[0]
}

// HubView returns what has been read of the hub.
func (s *Snapshot) HubView() *ClusterView { return s.Clusters[0] }

// ClusterOf returns the hub or a member, or nil if that member could not be read.
func (s *Snapshot) ClusterOf(id cluster.ID) *ClusterView {
	if i := slices.IndexFunc(s.Clusters, func(view *ClusterView) bool { return view.ID == id }); i >= 0 {
		return s.Clusters[i]
	}
	return nil
}

// WhyUnread says why a member is not among the clusters.
func (s *Snapshot) WhyUnread(id cluster.ID) text.Advice {
	problem := s.World.Members[id.MemberName()].Problem
	return problem.Advice().WithPrefix("MemberCluster %q was not read (%s): ", id.MemberName(), problem.Reason)
}

// UnreadMembers is WhyUnread for every member that has a problem.
func (s *Snapshot) UnreadMembers() (messages []string) {
	for _, id := range s.World.MemberIDs() {
		if s.World.Members[id.MemberName()].Problem.IsSet() {
			messages = append(messages, s.WhyUnread(id).Error())
		}
	}
	return messages
}

// GapsOfUnreadMembers has a gap for each member that is not among the clusters.
func (s *Snapshot) GapsOfUnreadMembers() (gaps []usage.Gap) {
	for _, id := range s.World.MemberIDs() {
		if s.ClusterOf(id) == nil {
			gaps = append(gaps, usage.Gap{Cluster: id, Message: s.WhyUnread(id).Error()})
		}
	}
	return gaps
}
