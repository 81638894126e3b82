// Package rename is `allotment rename`. It gives a Tenant a new name, and hands its namespaces and children over.
//
// Kubernetes cannot rename an object, so the command makes a second Tenant and deletes the first. Both carry the annotation
// allotment.dev/renaming meanwhile. That pauses them and all below them, and lets a second run find what is left to do.
package rename

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/client-go/util/retry"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "rename OLD NEW", GroupID: help.Change, Args: argument.Between(2, 2),
		Short: "Give a Tenant a new name",
		Long: `The Tenant keeps its namespace, spec, labels, annotations, children and copies, in members too. Its
self-made tenants get the new name in theirs, and keep their namespaces. Protection and the deletion policy stay.

What depends on the name changes: generated values, tokens, the names of access RoleBindings, and the
audience of a source that selects the tenant by name. The command shows all that, and asks.

The tenant and all below it are paused until the command has finished. If it is interrupted, run it again.`,
		Example: `  allotment rename shop store --dry-run
  allotment rename team-pay team-billing`,
	}
	var flags consent.Flags
	flags.AddTo(cmd)
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		return run(ctx, s, flags, tenancy.Rename{Old: argument.Tenant(args[0]), New: argument.Tenant(args[1])})
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Tenants(conn))
	return cmd
}

func run(ctx context.Context, s *session.Session, flags consent.Flags, names tenancy.Rename) error {
	simulation, err := simulate.StartWhole(ctx, s.Hub)
	if err != nil {
		return err
	}
	req := request{names, simulation.World.Epochs}
	job, err := read(ctx, s.Hub, req)
	if err != nil {
		return err
	}
	result, err := job.simulate(ctx, simulation)
	if err != nil {
		return err
	}
	job.print(s.Console, result)
	// A rename that has begun pauses a subtree, so the server judges all writes before the first is made.
	if !flags.DryRun {
		if err := job.write(kube.WithDryRun(ctx), s); err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
	}
	done, err := flags.CarryOut(ctx, s.Console, "Rename it?", func(ctx context.Context) error {
		if kube.IsDryRun(ctx) {
			return job.write(ctx, s)
		}
		return carryOut(ctx, s, req)
	})
	if done {
		s.Say(console.Plain, "Renamed Tenant %q to %q. If Git has it or its children, make the same change there.", names.Old, names.New)
	}
	return err
}

// carryOut reads afresh, because the user may have taken long to answer. It starts over if something changes under it.
func carryOut(ctx context.Context, s *session.Session, req request) error {
	err := retry.OnError(retry.DefaultBackoff, func(err error) bool { return errors.Is(err, errChanged) }, func() error {
		job, err := read(ctx, s.Hub, req)
		if err != nil {
			return err
		}
		return job.write(ctx, s)
	})
	if err != nil {
		return fmt.Errorf("%w; the same command finishes the rename", err)
	}
	return nil
}
