// Package leave is `allotment leave`, the reverse of join. Start with leave.go, which has the order of the steps. Each
// run reads what is still there, so a second run does only what the first has left. forget.go is for a member that is
// gone for good.
package leave

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// defaultTimeout outlasts both a leader that has lost its lease and a watch that has gone silent, so a controller that
// has not answered by then writes nothing.
const defaultTimeout = 25 * time.Second

type options struct {
	consent                         consent.Flags
	memberContext, memberKubeconfig string
	keepCopies, forget              bool
	timeout                         time.Duration
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "leave MEMBER", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Take a member out of the hub, or forget one that is gone",
		Long: `In the member, removes this hub's copies, also the protected and required ones, its access RoleBindings, its
quotas, the guards and the account. What another hub uses stays, and so do namespaces and workloads. In the
hub, deletes the MemberCluster and the kubeconfig that join made. It shows all that first, and asks.

You need to be an administrator of both clusters. By default the member is reached through the context of
its name, or else through any context that leads to it. Run the command again to finish a run that stopped.

With --forget you vouch that the cluster is gone, or holds no copy and no pod that has read one, so that
wait --unused no longer counts it. If the MemberCluster is still there, it is deleted too, with the kubeconfig
that join made for it. A member that is Ready is refused. Nothing is read or changed in the member itself.`,
		Example: `  allotment leave paris
  allotment leave paris --member-context admin@paris --keep-copies
  allotment leave paris --forget`,
	}
	var o options
	o.consent.AddTo(cmd)
	f := cmd.Flags()
	f.StringVar(&o.memberContext, "member-context", "", "The kubeconfig's context for the member; by default one that leads to it")
	f.StringVar(&o.memberKubeconfig, "member-kubeconfig", "", "The kubeconfig for the member, if that is not the hub's")
	f.BoolVar(&o.keepCopies, "keep-copies", false, "Leave the copies in the member, where they are no longer updated")
	f.DurationVar(&o.timeout, "timeout", defaultTimeout, "How long to wait for the controller to let go of the member; give 0 only if none runs")
	f.BoolVar(&o.forget, "forget", false, "Forget the member without reaching it")
	session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		name := argument.Member(args[0])
		switch {
		case o.forget && slices.ContainsFunc([]string{"member-context", "member-kubeconfig", "keep-copies", "timeout"}, f.Changed):
			return errors.New("--forget does not reach the member, so it takes no --member-context, --member-kubeconfig, --keep-copies or --timeout")
		case o.forget:
			return forgetMember(ctx, s, o.consent, name)
		}
		if err := argument.CheckTimeout(o.timeout); err != nil {
			return err
		}
		return o.leave(ctx, s, name)
	})
	return cmd
}
