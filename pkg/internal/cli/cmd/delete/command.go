// Package delete is `allotment delete`. It offboards a tenant, and shows first which namespaces go with it.
package delete

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

type options struct {
	consent         consent.Flags
	cascade, revoke bool
	timeout         time.Duration
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "delete TENANT", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Offboard a tenant, leaves first",
		Long: `Shows which namespaces go and which stay, in the hub and in members, and which sources are left with
no recipient. Then it deletes the Tenant. One that has children needs --cascade. A self-made Tenant is
deleted together with its Subtenant. If one of the Tenants is protected, or the server would refuse one
of the writes, none is made.

--revoke deletes the copies and access RoleBindings in the namespaces that stay, whatever their
source's deletion policy, and the imagePullSecrets entries that Allotment added. Required copies other
than Secrets stay, as guard rails. A copy that a finalizer keeps is emptied, also in a namespace that
goes. The command fails if any value may be left. It also works for Tenants that are gone already, so
an interrupted run can be repeated. Rotate the sources afterwards.`,
		Example: `  allotment delete shop
  allotment delete acme --cascade --dry-run
  allotment delete legacy --revoke --yes`,
	}
	var o options
	o.consent.AddTo(cmd)
	cmd.Flags().BoolVar(&o.cascade, "cascade", false, "Delete the tenant's descendants too")
	cmd.Flags().BoolVar(&o.revoke, "revoke", false, "Take the copies out of the namespaces that stay")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 2*time.Minute, "How long to wait for each Tenant to go; 0 does not wait")
	cmd.PreRunE = func(*cobra.Command, []string) error { return argument.CheckTimeout(o.timeout) }
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		return o.run(ctx, s, argument.Tenant(args[0]))
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Tenants(conn))
	return cmd
}

func (o options) run(ctx context.Context, s *session.Session, name string) error {
	seen, err := snapshot.Read(ctx, s.Hub, snapshot.ObjectQuery{})
	if err != nil {
		return err
	}
	job := deletion{options: o, seen: seen}
	if err := job.prepare(name); err != nil {
		return err
	}
	if err := job.show(ctx, s); err != nil {
		return err
	}
	// A deleted Tenant cannot be brought back, so the server judges all writes before the first is made.
	if len(job.tenants) > 0 && !bool(o.consent.DryRun) {
		if err := job.write(kube.WithDryRun(ctx), s); err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
	}
	_, err = o.consent.CarryOut(ctx, s.Console, "Go ahead?", func(ctx context.Context) error { return job.write(ctx, s) })
	return errors.Join(err, job.unread)
}
