package connection

import (
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// probeTimeout is how long a command waits for a member that does not answer.
const probeTimeout = 5 * time.Second

// DialMember logs in to a member with the same kubeconfig as the controller, and checks that it is the same cluster. If
// that fails, it returns the problem.
func (h *Hub) DialMember(ctx context.Context, m *v1alpha1.MemberCluster) (*kube.Client, condition.Condition) {
	data, problem, err := kubeconfig.Fetch(ctx, h.Client, h.Rules.Garden, m)
	if err != nil {
		return nil, Unreachable(err)
	}
	if problem.IsSet() {
		return nil, problem
	}
	client, problem := kubeconfig.Client(data, h.allowUnsafe)
	if problem.IsSet() {
		return nil, problem
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	uid, err := client.ClusterUID(ctx)
	if err != nil {
		return nil, Unreachable(err)
	}
	if uid != m.Annotations[v1alpha1.AnnotationClusterUID] {
		return nil, condition.Condition{Reason: v1alpha1.ReasonUnreachable, Message: "From here its kubeconfig leads to another cluster than the controller's"}
	}
	return client, condition.Condition{}
}

// Unreachable is the problem of a member that could not be read from the user's machine.
func Unreachable(err error) condition.Condition {
	return condition.Condition{Reason: v1alpha1.ReasonUnreachable, Message: "From here, " + kube.Cause(err)}
}
