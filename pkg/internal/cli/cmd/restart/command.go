// Package restart is `allotment restart`. It restarts the workloads that may have an old value, as the controller
// would.
package restart

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "restart KIND/NAME", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Restart the workloads that may have an old value of a source",
		Long: `Restarts each Deployment, StatefulSet, DaemonSet and Argo Rollout that has a pod with an old or unknown value,
labelled or not, in the hub and in members. It uses your own rights and the controller's pacing, goes wave
by wave, and stops at the first rollout that fails. Running it again restarts nothing twice.

Jobs, bare pods, paused Deployments and the like are named, and left to you.
Any other Secret or ConfigMap can be named too, with -n.`,
		Example: `  allotment restart secret/db --dry-run
  allotment restart configmap/settings -n tenant-shop
  allotment restart secret/db --yes && allotment wait secret/db --unused`,
	}
	var flags consent.Flags
	var job restarter
	var timeout time.Duration
	flags.AddTo(cmd)
	cmd.Flags().BoolVar(&job.Wait, "wait", true, "Wait for the last rollouts to finish")
	cmd.Flags().DurationVar(&timeout, "timeout", time.Hour, "How long the restarts may take in all")
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) (err error) {
		if timeout <= 0 {
			return fmt.Errorf("--timeout %s leaves no time; to return once the last restart has begun, pass --wait=false", timeout)
		}
		if job.Kind, job.Key, err = s.Hub.ResolveSource(args[0]); err != nil {
			return err
		}
		job.Hub = s.Hub
		work, err := job.findWork(ctx)
		if err != nil {
			return err
		}
		work.print(s.Console)
		if !work.hasTargets() {
			return work.incomplete()
		}
		done, err := flags.CarryOut(ctx, s.Console, "Restart them?", func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, timeout)
			defer cancel()
			progress := s.Progress()
			defer progress.End()
			return job.restartAll(ctx, work, progress.Show)
		})
		if done && job.Foreign {
			s.Say(console.Plain, "Restarted %s.", console.Count(job.Restarted, "workload"))
		} else if done {
			s.Say(console.Plain, "Restarted %s; `%s --unused` says when the old value may be revoked.", console.Count(job.Restarted, "workload"), s.Hub.WaitCommand(args[0]))
		}
		return errors.Join(err, work.incomplete())
	})
	cmd.ValidArgsFunction = complete.ByPosition(complete.Sources(conn))
	return cmd
}
