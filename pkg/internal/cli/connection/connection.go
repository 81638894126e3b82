// Package connection connects a command to the hub. It has kubectl's flags, reads the controller's published settings,
// resolves KIND/NAME, and logs in to members.
package connection

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Connection holds the flags that say how to reach the hub, and which settings to assume there.
type Connection struct {
	Kubeconfig Kubeconfig
	// SettingsFlags are the controller's own flags. Those that the user gives override the published settings.
	SettingsFlags *pflag.FlagSet
	allowUnsafe   bool
}

// New returns a connection whose flags are still to be added to a command.
func New() *Connection {
	c := &Connection{SettingsFlags: pflag.NewFlagSet("", pflag.ContinueOnError)}
	new(settings.Default()).AddFlags(c.SettingsFlags)
	return c
}

// KubeconfigFlags returns the flags for reaching the hub and its members.
func (c *Connection) KubeconfigFlags() *pflag.FlagSet {
	flags := c.Kubeconfig.flags()
	flags.BoolVar(&c.allowUnsafe, "allow-unsafe-kubeconfigs", false, "Let a member's kubeconfig run programs and read files on this machine")
	return flags
}

// Dial returns a client for the cluster, which need not be a hub. It sends no request.
func (c *Connection) Dial() (*kube.Client, error) {
	config, err := c.Kubeconfig.restConfig()
	if err != nil {
		return nil, unusableKubeconfig(err)
	}
	return kube.New(config)
}

func unusableKubeconfig(err error) error {
	return fmt.Errorf("no usable kubeconfig; pass --kubeconfig or set KUBECONFIG: %w", err)
}

// Open connects to the hub, and reads the controller's settings.
func (c *Connection) Open(ctx context.Context) (*Hub, error) {
	client, err := c.Dial()
	if err != nil {
		return nil, err
	}
	hub := &Hub{Client: client, Kubeconfig: &c.Kubeconfig, allowUnsafe: c.allowUnsafe}
	if err := c.loadRules(ctx, hub); err != nil {
		return nil, err
	}
	if hub.Catalog, err = hub.Client.Catalog(); err != nil {
		return nil, err
	}
	if !hub.Catalog.Serves(hub.Tenants.GroupVersionResource) {
		return nil, fmt.Errorf("the cluster at %s lacks Allotment's CRDs; check --context, or install Allotment", hub.Host())
	}
	// A kind that the cluster does not serve is left out, as the controller leaves it out.
	hub.Kinds, _ = hub.Catalog.Kinds(hub.Rules.Kinds, hub.Rules.TenantKinds)
	return hub, cmp.Or(c.checkKinds(hub), hub.checkGarden(ctx))
}
