package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/command/wait"
	"github.com/allotment-dev/allotment/pkg/internal/command/who"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

func newWait() *cobra.Command {
	cmd := &cobra.Command{
		Use: "wait KIND/NAME", GroupID: asking, Args: takes(1, 1),
		Short: "Wait until a source's latest version has reached everyone",
		Long: `Exits with 0 only once the source's Delivery says that every recipient, in the hub and in members,
has its latest version. A source that is held, is shadowed, has no recipients or cannot be seen by
the controller is a failure, and so is a rotation that has halted. On time-out, the first few targets that
are behind are named.

--unused answers "may I revoke the old value?". It also reads every copy and every pod, with your own
rights. A pod that is old or cannot be judged, a copy that is held or retained, and a member or a
namespace that cannot be read each keep it from succeeding, and are named.

For a Secret that comes from Vault, secret/NAME judges the value that the Secret has now. vaultsecret/NAME
first has the controller read Vault, by setting the annotation allotment.dev/refresh, and so needs the
rights to get and patch the VaultSecret. It asks for no read while the Secret holds a leased credential.
A standby or a cache can answer late, so give --vault-version the version that your write has made.

With --changed-from, the right to get Deliveries is enough: the delivered version must then be newer
than the one given. Whoever may also list Tenants, MemberClusters, namespaces and the source's kind
gets a further check, for recipients that came while the controller was down.`,
		Example: `  kubectl apply -f registry.yaml && allotment wait secret/registry
  allotment wait secret/db --unused --timeout 30m && ./revoke-old-password
  version=$(vault kv put -field=version secret/registry password=@new)
  allotment wait vaultsecret/registry --vault-version "$version"

  # Without the right to read Secrets:
  before=$(kubectl get delivery secret.registry -n garden -o jsonpath='{.status.sourceVersion}')
  ./rotate-registry-password
  allotment wait secret/registry --changed-from "$before" --timeout 10m`,
	}
	var output format
	var waiter wait.Waiter
	output.addTo(cmd, outputHelp)
	cmd.Flags().DurationVar(&waiter.Timeout, "timeout", 2*time.Minute, "How long to wait; 0 looks once")
	cmd.Flags().StringVar(&waiter.ChangedFrom, "changed-from", "", "The source's resourceVersion before the change")
	cmd.Flags().BoolVar(&waiter.Unused, "unused", false, "Also wait until no pod may have an earlier value")
	cmd.Flags().Int64Var(&waiter.VaultVersion, "vault-version", 0, "For vaultsecret/NAME, the least KV version that Vault must answer with")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkTimeout(waiter.Timeout); err != nil {
			return err
		}
		if waiter.VaultVersion < 1 && cmd.Flags().Changed("vault-version") {
			return fmt.Errorf("--vault-version %d is no version; give the one that `vault kv put` has printed", waiter.VaultVersion)
		}
		// An empty value is what a script passes when it could not read the version.
		if _, err := resourceversion.CompareResourceVersion(waiter.ChangedFrom, "1"); err != nil && cmd.Flags().Changed("changed-from") {
			return fmt.Errorf("--changed-from %q is not a resourceVersion; give the Delivery's status.sourceVersion from before the change", waiter.ChangedFrom)
		}
		return nil
	}
	s := connected(cmd, func(ctx context.Context, s *session, args []string) (err error) {
		var source string
		source, waiter.ReadVault = wait.AsSecret(args[0])
		if waiter.Kind, waiter.Key, err = s.source(source); err != nil {
			return err
		}
		if waiter.VaultVersion > 0 && !waiter.ReadVault {
			return fmt.Errorf("--vault-version needs a read of Vault; wait for vaultsecret/%s", waiter.Key.Name)
		}
		if waiter.ReadVault && waiter.Timeout == 0 {
			return fmt.Errorf("--timeout 0 leaves no time to read Vault; give more, or look once at %s", source)
		}
		if waiter.Unused && !waiter.Kind.ID.HasKeys() {
			return fmt.Errorf("--unused is for Secrets and ConfigMaps, since pods use no %s", waiter.Kind.ID)
		}
		waiter.Hub = s.hub
		progress := s.Progress()
		state, err := waiter.Wait(ctx, func(state wait.State) {
			if state.Workloads != nil {
				progress.Show(state.Workloads.Current, state.Workloads.Total, state.Message)
			} else {
				progress.Show(state.Current, state.Wanted, state.Message)
			}
		})
		progress.End()
		if state.Message == "" {
			return err
		}
		return errors.Join(err, output.print(s.Console, waitResult{state}))
	})
	cmd.ValidArgsFunction = byPosition(s.completeSources)
	return cmd
}

type waitResult struct{ wait.State }

func (r waitResult) Print(c *console.Console) {
	if r.Vault != nil && r.Vault.Version > 0 {
		c.Say(console.Green, "Vault was read, and has version %d.", r.Vault.Version)
	} else if r.Vault != nil {
		c.Say(console.Green, "Vault was read.")
	}
	if r.Delivered {
		c.Say(console.Green, "%s is delivered: %d of %s current.", r.Source, r.Current, console.Count(r.Wanted, "copy"))
	}
	if r.Unchecked != "" {
		c.Note("note: %s", r.Unchecked)
	}
	if r.Done() && r.Unused != nil {
		c.Say(console.Green, "No pod has an earlier value (%s checked), so that may be revoked.", console.Count(r.Workloads.Total, "workload"))
		c.Note("note: %s", who.Caveat)
	}
	const most = 20
	var rows [][]console.Text
	for _, t := range r.Pending[:min(len(r.Pending), most)] {
		rows = append(rows, console.Row(snapshot.Place(cluster.Member(t.Member), cmp.Or(t.Namespace, "*")), cmp.Or(t.Message, "is still to be written")))
	}
	behind := max(r.Wanted-r.Current, len(r.Pending))
	if r.Wave != nil {
		behind -= int(r.Wave.Waiting)
	}
	if more := behind - len(rows); more > 0 && len(rows) > 0 {
		rows = append(rows, console.Row(fmt.Sprintf("and %d more", more)))
	}
	c.Section("Stragglers", rows)
	if r.Wave != nil {
		c.Section("What the waves did not prove", waveNotes(r.Wave))
	}
}

func waveNotes(w *v1alpha1.DeliveryWave) (rows [][]console.Text) {
	for _, n := range w.Unproven {
		rows = append(rows, console.Row(fmt.Sprint("wave ", n), "proved nothing, since no workload in it has run with the new value"))
	}
	for _, t := range w.Ignored {
		rows = append(rows, console.Row(snapshot.Place(cluster.Member(t.Member), t.Namespace), t.Message))
	}
	return rows
}
