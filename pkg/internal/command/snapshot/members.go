package snapshot

import (
	"context"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// probeTimeout is how long a member that does not answer holds a command up.
const probeTimeout = 5 * time.Second

// ReadMembers reads the MemberClusters. Each stays offline until Connect.
func (s *Snapshot) ReadMembers(ctx context.Context) error {
	_, err := s.hub.Members.Each(ctx, "", "", func(obj *v1alpha1.MemberCluster) {
		m := world.NewMember(obj)
		if !condition.Ready(obj.Status.Conditions).IsSet() {
			m.Problem = condition.Condition{Reason: v1alpha1.ReasonMemberNotReady, Message: "The controller has not reached it yet"}
		}
		s.Members[obj.Name] = m
	})
	return err
}

// Connect adds to Clusters those of the named members that are Ready and answer. It logs in with the same
// kubeconfig as the controller.
func (s *Snapshot) Connect(ctx context.Context, members []cluster.ID) {
	var running sync.WaitGroup
	for _, id := range members {
		m := s.Members[id.MemberName()]
		if m == nil || m.Problem.IsSet() || s.connected(id) {
			continue
		}
		running.Go(func() {
			var client *kube.Client
			if client, m.Problem = s.dial(ctx, m.MemberCluster); m.Problem.IsSet() {
				return
			}
			s.lock.Lock()
			defer s.lock.Unlock()
			s.Clusters = append(s.Clusters, newCluster(world.NewContents(id, m.Annotations[v1alpha1.AnnotationHub]), client))
		})
	}
	running.Wait()
	slices.SortFunc(s.Clusters, func(a, b *Cluster) int { return a.ID.Compare(b.ID) })
}

func (s *Snapshot) connected(id cluster.ID) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.ClusterOf(id) != nil
}

func (s *Snapshot) dial(ctx context.Context, m *v1alpha1.MemberCluster) (*kube.Client, condition.Condition) {
	data, problem, err := kubeconfig.Fetch(ctx, s.hub.Client, s.World.Rules.Garden, m)
	if err != nil {
		return nil, unreadable(err)
	}
	if problem.IsSet() {
		return nil, problem
	}
	client, problem := kubeconfig.Client(data, s.hub.AllowUnsafe)
	if problem.IsSet() {
		return nil, problem
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	system, err := client.Namespaces.Get(ctx, "", metav1.NamespaceSystem)
	if err != nil {
		return nil, unreadable(err)
	}
	if string(system.UID) != m.Annotations[v1alpha1.AnnotationClusterUID] {
		return nil, condition.Condition{Reason: v1alpha1.ReasonUnreachable, Message: "From here its kubeconfig leads to another cluster than the controller's"}
	}
	return client, condition.Condition{}
}

func unreadable(err error) condition.Condition {
	return condition.Condition{Reason: v1alpha1.ReasonUnreachable, Message: "From here, " + kube.Cause(err)}
}

// inEachCluster reads all clusters at once. The hub's error is returned; a member's takes that member offline.
func (s *Snapshot) inEachCluster(read func(*Cluster) error) error {
	errs := make([]error, len(s.Clusters))
	var running sync.WaitGroup
	for i, cluster := range s.Clusters {
		running.Go(func() { errs[i] = read(cluster) })
	}
	running.Wait()
	for i, cluster := range s.Clusters {
		if i > 0 && errs[i] != nil {
			m := world.NewMember(s.Members[cluster.ID.MemberName()].MemberCluster)
			m.Problem, cluster.Offline = unreadable(errs[i]), true
			s.Members[cluster.ID.MemberName()] = m
		}
	}
	s.Clusters = slices.DeleteFunc(s.Clusters, func(cluster *Cluster) bool { return cluster.Offline })
	return errs[0]
}

// ClusterOf returns the hub or a member, or nil if that member could not be read.
func (s *Snapshot) ClusterOf(id cluster.ID) *Cluster {
	if i := slices.IndexFunc(s.Clusters, func(cluster *Cluster) bool { return cluster.ID == id }); i >= 0 {
		return s.Clusters[i]
	}
	return nil
}

// WhyUnread says why a member is not among the clusters.
func (s *Snapshot) WhyUnread(id cluster.ID) text.Advice {
	problem := s.Members[id.MemberName()].Problem
	return problem.Advice().WithPrefix("MemberCluster %q was not read (%s): ", id.MemberName(), problem.Reason)
}

// Unread is WhyUnread for every member that has a problem.
func (s *Snapshot) Unread() (messages []string) {
	for _, id := range s.MemberIDs() {
		if s.Members[id.MemberName()].Problem.IsSet() {
			messages = append(messages, s.WhyUnread(id).Error())
		}
	}
	return messages
}
