// Package join is `allotment join`. It gives the hub an account, rights and guards in a member, and registers the
// member in the hub. Each step reads before it writes, so a second run does only what the first has left.
package join

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

type options struct {
	member           connection.Kubeconfig
	server           string
	labels, bindable []string
	dryRun           consent.DryRun
	output           output.Format
	timeout          time.Duration
	// tokenTTL is nil if the flag was not given.
	tokenTTL *time.Duration
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "join NAME --member-context CONTEXT", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Make another cluster a member of the hub",
		Long: `In the member, makes the hub's ServiceAccount, its rights, its token and the guards. In the hub, stores a
kubeconfig in the garden and makes the MemberCluster. It then waits until that is Ready.

Run it again after the hub's kinds have changed, or after an upgrade. It does only what is missing, and takes no
right or label away. You need to be an administrator of both clusters.`,
		Example: `  allotment join paris --member-context paris --labels region=eu
  allotment join paris --member-context paris --token-ttl 24h
  allotment join paris --context hub --member-context paris --member-server https://10.0.3.1:6443`,
	}
	var o options
	f := cmd.Flags()
	f.StringVar(&o.member.Overrides.CurrentContext, "member-context", "", "The kubeconfig's context for the member")
	f.StringVar(&o.member.Path, "member-kubeconfig", "", "The kubeconfig for the member, if that is not the hub's")
	f.StringVar(&o.server, "member-server", "", "The member's address as the hub reaches it, if that is not yours; later runs keep it")
	f.StringSliceVar(&o.labels, "labels", nil, "Labels for the MemberCluster, as key=value, for Tenants to select it by")
	f.StringSliceVar(&o.bindable, "bindable-cluster-roles", nil, "The ClusterRoles that spec.access may grant; by default those of the hub's chart, or else admin, edit and view")
	f.DurationVar(&o.timeout, "timeout", time.Minute, "How long to wait for the hub to connect; 0 does not wait")
	tokenTTL := f.Duration("token-ttl", 0, "Give the hub a token of this lifetime, at least 10m, which it renews itself; 0 is a permanent token; later runs keep the choice")
	o.dryRun.AddTo(cmd)
	o.output.AddTo(cmd, output.Help)
	cmd.MarkFlagsOneRequired("member-context", "member-kubeconfig")
	session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		if f.Changed("token-ttl") {
			o.tokenTTL = tokenTTL
		}
		request, err := o.request(s, argument.Member(args[0]))
		if err != nil {
			return err
		}
		if !f.Changed("bindable-cluster-roles") {
			if o.bindable, err = bindableInHub(ctx, s); err != nil {
				return err
			}
		}
		// The chart always grants the rights for budgets in the hub, so a member gets them too.
		request.Rights = memberaccount.Rights(request.Kinds, o.bindable, s.Hub.Rules.RestartWorkloads, true)
		report, err := joinMember(ctx, request)
		if len(report.Steps) == 0 {
			return err
		}
		return errors.Join(err, o.output.Print(s.Console, report))
	})
	return cmd
}
