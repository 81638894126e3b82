// Package explain is `allotment explain`. It follows a source to a target, and describes each of the planner's
// decisions on the way.
package explain

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "explain KIND/NAME TARGET", GroupID: help.Ask, Args: argument.Between(2, 2),
		Short: "Say why a tenant or namespace gets a source, or does not",
		Long: `Walks from the source to the target, in the hub and in the target's members. It names the rule
and the object that decided, and what to change. It exits with 0 whatever the answer is.

KIND/NAME is in the garden unless -n says otherwise. TARGET is a Tenant, or else a namespace;
tenant/NAME and namespace/NAME leave no doubt. The content of copies is not downloaded.

Without the right to read the source it goes by the Delivery, for which the ClusterRole allotment-viewer
is enough. For quota/allotment it says what a tenant gets of its budgets.`,
		Example: `  allotment explain secret/registry marketing
  allotment explain secret/database checkout -n tenant-payments
  allotment explain configmap/ca namespace/ci -o yaml
  allotment explain quota/allotment checkout`,
	}
	var format output.Format
	format.AddTo(cmd, output.Help)
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		kind, key, err := s.Hub.ResolveSource(args[0])
		if err != nil {
			return err
		}
		explanation, err := explainSource(ctx, s.Hub, kind, key, args[1])
		if err != nil {
			return err
		}
		return format.Print(s.Console, explanation)
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Sources(conn), complete.Tenants(conn))
	return cmd
}
