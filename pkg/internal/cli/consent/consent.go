// Package consent has the flags --dry-run and --yes, and asks the user before a command writes.
package consent

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// Flags are --dry-run and --yes, for a command that takes something away.
type Flags struct {
	DryRun DryRun
	Yes    bool
}

// AddTo gives a command both flags.
func (f *Flags) AddTo(cmd *cobra.Command) {
	f.DryRun.AddTo(cmd)
	cmd.Flags().BoolVarP(&f.Yes, "yes", "y", false, "Do not ask")
}

// CarryOut asks the question and, if the user agrees, calls write. done says that the writes were really made. A dry
// run calls write too, and has the server check each request, so it fails wherever the real run would be refused. For
// that, write must use the context that it is given.
func (f Flags) CarryOut(ctx context.Context, c *console.Console, question string, write func(context.Context) error) (done bool, err error) {
	if f.DryRun {
		if err := write(kube.WithDryRun(ctx)); err != nil {
			return false, fmt.Errorf("the dry run failed: %w", err)
		}
		c.Note("This was a dry run; nothing was changed.")
		return false, nil
	}
	if !f.Yes {
		if err := c.Confirm(ctx, question); err != nil {
			return false, err
		}
	}
	err = write(ctx)
	return err == nil, err
}
