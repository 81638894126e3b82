package member

import (
	"context"
	"time"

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
	Kubeconfig(context.Context, *v1alpha1.MemberCluster) (kubeconfig.Stored, condition.Condition, error)
	NewLogin(data []byte) (*kubeconfig.Login, condition.Condition)
	// Probe returns the UID of the member's kube-system namespace, which tells one cluster from another, and its version.
	Probe(context.Context, *kube.Client) (clusterUID, version string, err error)
	// RequestToken asks the member for the successor of a bound token.
	RequestToken(context.Context, *kube.Client, kubeconfig.BoundToken) (string, error)
	// Store writes a kubeconfig's Secret, unless that has changed since it was read.
	Store(context.Context, kubeconfig.Stored) error
}

// GardenDialer reaches members through the kubeconfigs in the garden.
type GardenDialer struct {
	Hub    *kube.Client
	Garden string
	// AllowUnsafe lets kubeconfigs run programs and read files.
	AllowUnsafe bool
}

// Kubeconfig implements Dialer.
func (d GardenDialer) Kubeconfig(ctx context.Context, m *v1alpha1.MemberCluster) (kubeconfig.Stored, condition.Condition, error) {
	return kubeconfig.FetchStored(ctx, d.Hub, d.Garden, m)
}

// NewLogin implements Dialer.
func (d GardenDialer) NewLogin(data []byte) (*kubeconfig.Login, condition.Condition) {
	return kubeconfig.NewLogin(data, d.AllowUnsafe)
}

// Probe implements Dialer.
func (GardenDialer) Probe(ctx context.Context, member *kube.Client) (clusterUID, version string, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	clusterUID, err = member.ClusterUID(ctx)
	if err != nil {
		return "", "", err
	}
	version, err = member.Version(ctx)
	return clusterUID, text.OneLine(version, 64), err
}

// RequestToken implements Dialer.
func (GardenDialer) RequestToken(ctx context.Context, member *kube.Client, token kubeconfig.BoundToken) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return member.RequestToken(ctx, token.Namespace, token.Account, kubeconfig.TokenRequest(token.Anchor, token.AnchorUID, token.TTL))
}

// Store implements Dialer.
func (d GardenDialer) Store(ctx context.Context, stored kubeconfig.Stored) error {
	_, err := d.Hub.Secrets.Update(ctx, stored.Secret)
	return err
}
