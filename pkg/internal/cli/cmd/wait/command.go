// Package wait is `allotment wait`. It follows a source until its latest version has reached every recipient.
package wait

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "wait KIND/NAME", GroupID: help.Ask, Args: argument.Between(1, 1),
		Short: "Wait until a source's latest version has reached everyone",
		Long: `Exits with 0 only once the source's Delivery says that every recipient, in the hub and in members,
has its latest version. A source that is held, is shadowed, has no recipients or cannot be seen by
the controller is a failure, and so is a rotation that has halted. On time-out, the first few targets that
are behind are named.

--unused answers "may I revoke the old value?". It also reads every copy and every pod, with your own
rights. A pod that is old or cannot be judged, a copy that is held or retained, and a member or a
namespace that cannot be read each keep it from succeeding, and are named. With --value-file, it also
fails while ` + "`allotment find`" + ` would: while the old value stands anywhere, or a place cannot be read.

For a Secret that comes from Vault, secret/NAME judges the value that the Secret has now. vaultsecret/NAME
first has the controller read Vault, by setting the annotation allotment.dev/refresh, and so needs the
rights to get and patch the VaultSecret. It asks for no read while the Secret holds a leased credential.
A standby or a cache can answer late, so give --vault-version the version that your write has made.

With --changed-from, the right to get Deliveries is enough: the delivered version must then be newer
than the one given. Whoever may also list Tenants, MemberClusters, namespaces and the source's kind
gets a further check, for recipients that came while the controller was down.`,
		Example: `  kubectl apply -f registry.yaml && allotment wait secret/registry
  allotment wait secret/db --unused --timeout 30m && ./revoke-old-password
  allotment wait secret/db --unused --value-file old-password.txt
  version=$(vault kv put -field=version secret/registry password=@new)
  allotment wait vaultsecret/registry --vault-version "$version"

  # Without the right to read Secrets:
  before=$(kubectl get delivery secret.registry -n garden -o jsonpath='{.status.sourceVersion}')
  ./rotate-registry-password
  allotment wait secret/registry --changed-from "$before" --timeout 10m`,
	}
	var format output.Format
	var w waiter
	var valueFile input.ValueFlag
	format.AddTo(cmd, output.Help)
	cmd.Flags().DurationVar(&w.Timeout, "timeout", 2*time.Minute, "How long to wait; 0 looks once")
	cmd.Flags().StringVar(&w.ChangedFrom, "changed-from", "", "The source's resourceVersion before the change")
	cmd.Flags().BoolVar(&w.Unused, "unused", false, "Also wait until no pod may have an earlier value")
	valueFile.AddTo(cmd.Flags(), "With --unused, also wait until the value in this file is nowhere; - is standard input")
	cmd.Flags().Int64Var(&w.VaultVersion, "vault-version", 0, "For vaultsecret/NAME, the least KV version that Vault must answer with")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := argument.CheckTimeout(w.Timeout); err != nil {
			return err
		}
		if w.VaultVersion < 1 && cmd.Flags().Changed("vault-version") {
			return fmt.Errorf("--vault-version %d is no version; give the one that `vault kv put` has printed", w.VaultVersion)
		}
		// An empty value is what a script passes when it could not read the version.
		if _, err := resourceversion.CompareResourceVersion(w.ChangedFrom, "1"); err != nil && cmd.Flags().Changed("changed-from") {
			return fmt.Errorf("--changed-from %q is not a resourceVersion; give the Delivery's status.sourceVersion from before the change", w.ChangedFrom)
		}
		return w.readValue(cmd, valueFile)
	}
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) (err error) {
		var source string
		source, w.ReadVault = asSecret(args[0])
		if w.Kind, w.Key, err = s.Hub.ResolveSource(source); err != nil {
			return err
		}
		if w.VaultVersion > 0 && !w.ReadVault {
			return fmt.Errorf("--vault-version needs a read of Vault; wait for vaultsecret/%s", w.Key.Name)
		}
		if w.ReadVault && w.Timeout == 0 {
			return fmt.Errorf("--timeout 0 leaves no time to read Vault; give more, or look once at %s", source)
		}
		if w.Unused && !w.Kind.ID.HasKeys() {
			return fmt.Errorf("--unused is for Secrets and ConfigMaps, since pods use no %s", w.Kind.ID)
		}
		w.Hub = s.Hub
		progress := s.Progress()
		w.Search.Progress = progress.Show
		report, err := w.Wait(ctx, func(report Report) {
			report = w.masked(report)
			if report.Workloads != nil {
				progress.Show(report.Workloads.Current, report.Workloads.Total, report.Message)
			} else {
				progress.Show(report.Current, report.Wanted, report.Message)
			}
		})
		progress.End()
		if report.Message == "" {
			return err
		}
		return errors.Join(err, format.Print(s.Console, w.masked(report)))
	})
	w.Search.Connection = conn
	w.maskErrors(cmd)
	cmd.ValidArgsFunction = complete.ByPosition(complete.Sources(conn))
	return cmd
}
