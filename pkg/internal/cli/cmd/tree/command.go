// Package tree is `allotment tree`. It describes the tenants, their health, and what was left behind.
package tree

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

type options struct {
	output      output.Format
	mine, quota bool
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "tree [TENANT]", GroupID: help.Ask, Args: argument.Between(0, 1),
		Short: "Show the tenants, their health, and what was left behind",
		Long: `Draws each tenant with its namespace, its copies and Ready. COPIES reads 2/3 where two are
there and three are wanted; MEMBERS gives the same for each member, or ? for one that cannot be read.
QUOTA reads 12/120 for a budget of which 12 is in use, and EXPIRES says when a self-made tenant ends.

Below the tree come the tenants that are not ready, held sources, and leftovers: retained namespaces
and copies, copies whose source is gone, and protected copies whose removal is held. The content of
copies is not downloaded.

It shows what your rights allow, and names those that you lack. The role admin from a Tenant's spec.access
is enough to see the tenants below it. With -n it starts at the tenant of that namespace.`,
		Example: `  allotment tree
  allotment tree payments -o json
  allotment tree --mine --quota
  allotment tree -n tenant-payments`,
	}
	var o options
	o.output.AddTo(cmd, output.Help)
	cmd.Flags().BoolVar(&o.mine, "mine", false, "Show only the tenants in which spec.access gives you a role")
	cmd.Flags().BoolVar(&o.quota, "quota", false, "Show what each tenant asks for, is granted and uses of its budgets")
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		var name string
		if len(args) > 0 {
			name = argument.Tenant(args[0])
		}
		picture, err := o.describe(ctx, s, name)
		if err != nil {
			return err
		}
		return o.output.Print(s.Console, picture)
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Tenants(conn))
	return cmd
}
