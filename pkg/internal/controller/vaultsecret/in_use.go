package vaultsecret

import (
	"context"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// inUseChecker says what may still use a credential that has been replaced, or whose VaultSecret has been deleted.
type inUseChecker interface {
	// holders says, by lease ID, what still has each of some credentials: the Secret of this name, or a copy that is
	// held, retained or left behind. A namespace or cluster that cannot be read counts as a holder.
	holders(ctx context.Context, name string, sought map[string]traces) map[string]string
	// whyStillUsed asks what `allotment wait --unused` asks. It returns "" if no pod may have an earlier value of a source.
	whyStillUsed(ctx context.Context, src object.Key, status v1alpha1.DeliveryStatus) string
}

// clusterReader implements inUseChecker. It lists copies and pods in every cluster, and trusts no cache of them.
type clusterReader struct {
	hub   *kube.Client
	state State
}

func (r clusterReader) whyStillUsed(ctx context.Context, src object.Key, status v1alpha1.DeliveryStatus) string {
	if !r.state.Rules().RestartWorkloads {
		return "the controller may list pods only with --restart-workloads, which the chart's restarts.enabled sets"
	}
	scope := r.state.UsageScope(src.Kind)
	ids := []cluster.ID{cluster.Hub}
	for _, m := range scope.Members {
		ids = append(ids, cluster.Member(m.Name))
	}
	var clusters []usage.ScanTarget
	for _, id := range ids {
		c := r.state.Connection(id)
		if c == nil {
			return fmt.Sprintf("MemberCluster %q cannot be reached", id.MemberName())
		}
		clusters = append(clusters, usage.ScanTarget{ID: id, HubID: c.HubID(), Client: c.Client})
	}
	if scope.Kind.ID == "" {
		return "the controller has not read the cluster yet"
	}
	question := usage.Question{
		Rules: r.state.Rules(), Hub: r.hub, Source: src, Delivery: status, Kind: scope.Kind, Members: scope.Members,
		HasPresentContent: func(id cluster.ID, key object.Key, have *world.Object) bool {
			return r.state.HasContentOfVersion(src, status.SourceVersion, id, key, have)
		},
	}
	switch obstacles := question.Ask(ctx, clusters).Obstacles(); {
	case len(obstacles) == 0:
		return ""
	case obstacles[0].Namespace == "":
		return world.InMember(cluster.Member(obstacles[0].Member), condition.New("", "%s", obstacles[0].Message)).Message
	default:
		return tally.DescribeFirst(obstacles, len(obstacles))
	}
}
