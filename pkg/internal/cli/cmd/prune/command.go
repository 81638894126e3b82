// Package prune is `allotment prune`. It removes the copies that the controller holds and no source wants, or all
// copies of a source that has leaked.
package prune

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

type options struct {
	consent consent.Flags
	revoke  bool
	// source is the zero Key unless the user has named a source.
	source object.Key
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "prune [KIND/NAME]", GroupID: help.Change, Args: argument.Between(0, 1),
		Short: "Remove the copies whose source is gone, or confirm that protected ones may go",
		Long: `The controller holds a copy when its source has gone together with the namespace that it stood in,
as when the garden is deleted, renamed or restored empty. This command removes those copies, and any
whose source has vanished, in the hub and in members. It does not need the controller.

The copies of a protected source go only if it is named. That confirms the removal of those that are
no longer wanted.

A copy under deletion-policy Retain only loses its marks. Paused tenants, and namespaces whose Tenant
is gone, are left alone; for those, see delete --revoke.

--revoke is for a source that has leaked. It takes the role label off the source, and deletes every
copy, whatever protects, retains or pauses it, also those that were retained earlier. A copy that a
finalizer keeps is emptied. The command fails if any value may be left, and says where. If Git has the
source, withdraw it there too.`,
		Example: `  allotment prune --dry-run
  allotment prune secret/db
  allotment prune secret/db --revoke --yes`,
	}
	var o options
	o.consent.AddTo(cmd)
	cmd.Flags().BoolVar(&o.revoke, "revoke", false, "Withdraw the named source, and delete all its copies")
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) (err error) {
		var kind kinds.Kind
		if len(args) == 0 && o.revoke {
			return errors.New("--revoke needs a source, as in secret/registry")
		} else if len(args) > 0 {
			kind, o.source, err = s.Hub.ResolveSource(args[0])
		}
		switch {
		case err != nil:
			return err
		case len(args) > 0 && !kind.Shared:
			return fmt.Errorf("%s are not copied, so there is nothing to prune; if they were before, pass that --kinds", kind.ID)
		case o.revoke:
			return revokeSource(ctx, s, o.consent, o.source)
		default:
			return o.run(ctx, s)
		}
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Sources(conn))
	return cmd
}
