package command

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/restartcmd"
)

func newRestart() *cobra.Command {
	cmd := &cobra.Command{
		Use: "restart KIND/NAME", GroupID: changing, Args: takes(1, 1),
		Short: "Restart the workloads that may have an old value of a source",
		Long: `Restarts each Deployment, StatefulSet and DaemonSet that has a pod with an old or unknown value,
labelled or not, in the hub and in members. It uses your own rights and the controller's pacing, goes wave
by wave, and stops at the first rollout that fails. Running it again restarts nothing twice.

Jobs, bare pods, Argo Rollouts, paused Deployments and the like are named, and left to you.`,
		Example: `  allotment restart secret/db --dry-run
  allotment restart secret/db --yes && allotment wait secret/db --unused`,
	}
	var c consent
	var job restartcmd.Job
	var timeout time.Duration
	c.addTo(cmd)
	cmd.Flags().BoolVar(&job.Wait, "wait", true, "Wait for the last rollouts to finish")
	cmd.Flags().DurationVar(&timeout, "timeout", time.Hour, "How long the restarts may take in all")
	s := connected(cmd, func(ctx context.Context, s *session, args []string) (err error) {
		if timeout <= 0 {
			return fmt.Errorf("--timeout %s leaves no time; to return once the last restart has begun, pass --wait=false", timeout)
		}
		if job.Kind, job.Key, err = s.source(args[0]); err != nil {
			return err
		}
		job.Hub = s.hub
		work, err := job.Look(ctx)
		if err != nil {
			return err
		}
		work.Print(s.Console)
		if !work.Any() {
			return work.Incomplete()
		}
		done, err := c.carryOut(ctx, s, "Restart them?", func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, timeout)
			defer cancel()
			progress := s.Progress()
			defer progress.End()
			return job.Run(ctx, work, progress.Show)
		})
		if done {
			s.Say(console.Plain, "Restarted %s; `%s --unused` says when the old value may be revoked.", console.Count(job.Restarted, "workload"), s.waitCommand(args[0]))
		}
		return errors.Join(err, work.Incomplete())
	})
	cmd.ValidArgsFunction = byPosition(s.completeSources)
	return cmd
}
