// Package leave is `allotment leave`. It forgets a member that is gone for good.
package leave

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "leave MEMBER --forget", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Forget a member that is gone for good",
		Long: `A member that has left keeps its copies and its pods, so wait --unused counts it as a place that it cannot
see. With --forget you vouch that the cluster is gone, or holds no copy and no pod that has read one.
If the MemberCluster is still there, it is deleted too, with the kubeconfig that join made for it. A
member that is Ready is refused. Nothing is read or changed in the member itself.`,
		Example: `  allotment leave paris --forget`,
	}
	var flags consent.Flags
	var forget bool
	flags.AddTo(cmd)
	cmd.Flags().BoolVar(&forget, "forget", false, "Forget the member without reaching it")
	session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error {
		if !forget {
			return errors.New("this command does not remove anything from a member; once the cluster is gone or holds no copy, run it with --forget")
		}
		return forgetMember(ctx, s, flags, argument.Member(args[0]))
	})
	return cmd
}
