// Package release is `allotment release`. It lets namespaces outlive their Tenants, and Secrets their VaultSecrets.
package release

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

type options struct {
	consent consent.Flags
	all     bool
	names   []string
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "release (TENANT... | --all)", GroupID: help.Change,
		Short: "Let namespaces outlive their Tenants, as before an uninstall",
		Long: `Sets deletionPolicy to Retain on the Tenants and on their self-made descendants, and takes the owner
references off their namespaces and off the self-made Tenants. It holds with the controller running or
not. If Git has the Tenants and says Delete, change it there too. A folder has no namespace, so it is skipped.

--all prepares for deleting the CRDs. It also lets the Secrets that came from Vault outlive their
VaultSecrets, and drops the finalizer that waits for members. A running controller puts that finalizer back.
Last, it lets the guard on the CRDs be deleted, and names each member that still has to leave.`,
		Example: `  allotment release payments
  allotment release --all --yes`,
	}
	var o options
	o.consent.AddTo(cmd)
	cmd.Flags().BoolVar(&o.all, "all", false, "Release every Tenant, and every Secret that came from Vault")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		o.names = args
		if o.all == (len(args) > 0) {
			return errors.New("name the Tenants to release, or pass --all, but not both")
		}
		return nil
	}
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, _ []string) error {
		if err := o.run(ctx, s); err != nil || !o.all {
			return err
		}
		if !o.consent.DryRun {
			if err := releaseGuard(ctx, s); err != nil {
				return err
			}
		}
		return nameMembers(ctx, s)
	})
	cmd.ValidArgsFunction = complete.Tenants(conn)
	return cmd
}
