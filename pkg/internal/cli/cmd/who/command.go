// Package who is `allotment who`. It says where a source's copies are, who may read them, and which value their pods
// have.
package who

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
)

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "who KIND/NAME", GroupID: help.Ask, Args: argument.Between(1, 1),
		Short: "Show who has a source, and which value their pods run with",
		Long: `Lists the copies in the hub and in members, with those whom RBAC lets read each or run a pod beside
it. Then it lists the workloads whose pods use one, as current, old or unknown. PODS counts those that are
current. Last come the Ingresses and Gateways that refer to a copy, the readers of the source itself, and
those who can read in every namespace.

Any other Secret or ConfigMap can be named too, with -n. Where its history is unclear, a pod is unknown.
It reads with your own rights, and names what it could not see. It cannot see who has read a copy through
the API, nor authorizers other than RBAC.`,
		Example: `  allotment who secret/db
  allotment who secret/api-tls -n tenant-shop
  allotment who secret/db -o json | jq '.copies[] | {namespace, readers}'
  allotment who secret/db -o json | jq '.workloads[] | select(.state != "current")'`,
	}
	var format output.Format
	format.AddTo(cmd, output.Help)
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		kind, key, err := s.Hub.ResolveSource(args[0])
		if err != nil {
			return err
		}
		u, err := snapshot.ReadAnyUsage(ctx, s.Hub, kind, key)
		if err != nil {
			return err
		}
		answer := describe(ctx, u, kind, key)
		if err := ctx.Err(); err != nil {
			return err
		}
		return format.Print(s.Console, answer)
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Sources(conn))
	return cmd
}
