package member

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const probeTimeout = 5 * time.Second

// Dialer reaches members.
type Dialer interface {
	// Kubeconfig returns a member's kubeconfig, or a condition that says why there is none. An error is the hub's.
	Kubeconfig(context.Context, *v1alpha1.MemberCluster) ([]byte, condition.Condition, error)
	NewClient(kubeconfig []byte) (*kube.Client, condition.Condition)
	// Probe returns the UID of the member's kube-system namespace, which tells one cluster from another, and its version.
	Probe(context.Context, *kube.Client) (clusterUID, version string, err error)
}

// GardenDialer reaches members through the kubeconfigs in the garden.
type GardenDialer struct {
	Hub    *kube.Client
	Garden string
	// AllowUnsafe lets kubeconfigs run programs and read files.
	AllowUnsafe bool
}

// Kubeconfig implements Dialer.
func (d GardenDialer) Kubeconfig(ctx context.Context, m *v1alpha1.MemberCluster) ([]byte, condition.Condition, error) {
	return kubeconfig.Fetch(ctx, d.Hub, d.Garden, m)
}

// NewClient implements Dialer.
func (d GardenDialer) NewClient(data []byte) (*kube.Client, condition.Condition) {
	return kubeconfig.Client(data, d.AllowUnsafe)
}

// Probe implements Dialer.
func (GardenDialer) Probe(ctx context.Context, member *kube.Client) (clusterUID, version string, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	system, err := member.Namespaces.Get(ctx, "", metav1.NamespaceSystem)
	if err != nil {
		return "", "", err
	}
	version, err = member.Version(ctx)
	return string(system.UID), text.OneLine(version, 64), err
}
