// Package renew is `allotment renew`. It lets a Subtenant's time to live count from now.
package renew

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

type options struct {
	consent consent.Flags
	output  output.Format
	timeout time.Duration
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "renew SUBTENANT", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Let a Subtenant's time to live count from now",
		Long: `Sets the annotation allotment.dev/renewed-at, waits until the controller has seen it, and prints the new
end. Inside another preview that ends sooner, it prints that end. A Subtenant that has expired gets its tenant again.

The Subtenant is in the namespace of -n, or else in that of the kubeconfig's context. The role admin there is enough.`,
		Example: `  allotment renew pr-42 -n tenant-payments`,
	}
	o := options{consent: consent.Flags{Yes: true}}
	o.consent.DryRun.AddTo(cmd)
	o.output.AddTo(cmd, output.Help)
	cmd.Flags().DurationVar(&o.timeout, "timeout", 30*time.Second, "How long to wait for the controller; 0 does not wait")
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		if err := argument.CheckTimeout(o.timeout); err != nil {
			return err
		}
		return o.run(ctx, s, argument.Name(args[0], "subtenant", "subtenants", "subtenant.allotment.dev"))
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.With(conn, subtenantNames))
	return cmd
}
