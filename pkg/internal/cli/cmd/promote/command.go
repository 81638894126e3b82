// Package promote is `allotment promote`. It opens the next wave of a rotation.
package promote

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

type options struct {
	consent consent.Flags
	all     bool
	wave    int32
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "promote KIND/NAME", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Open the next wave of a rotation",
		Long: `Lets the source's present content out to the next wave, without waiting for the soak. It writes the
Delivery and not the source. The next value starts from the first wave again.

It asks first if the open waves have failed or are not done. In a script, give --wave or --all: running
the command twice then opens no more than running it once.`,
		Example: `  allotment promote secret/db
  allotment promote secret/db --wave 2
  allotment promote secret/db --all --yes`,
	}
	var o options
	o.consent.AddTo(cmd)
	cmd.Flags().BoolVar(&o.all, "all", false, "Open all waves")
	cmd.Flags().Int32Var(&o.wave, "wave", 0, "Open the waves up to this one, counted from 1")
	cmd.MarkFlagsMutuallyExclusive("all", "wave")
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		if cmd.Flags().Changed("wave") && o.wave < 1 {
			return fmt.Errorf("--wave %d is no wave; they are counted from 1", o.wave)
		}
		return o.run(ctx, s, args[0])
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Sources(conn))
	return cmd
}
