// Package find is `allotment find`. It says where a secret value stands, on any cluster.
package find

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/search"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// ErrFound says that every place was read, and that the value is in some. It needs no message.
var ErrFound = errors.New("the value was found")

var errUnread = errors.New("not every place could be read, so the value may be in more than are named")

const howToGiveTheValue = "put it in a file and pass --value-file FILE, or pipe it to --value-file -"

type options struct {
	search.Request
	valueFile input.ValueFlag
	format    output.Format
}

// New returns the command.
func New() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use: "find --value-file FILE", GroupID: help.Ask, Args: refuseArguments,
		Short: "Find a secret value wherever it has been pasted, on any cluster",
		Long: `Searches the values of Secrets and ConfigMaps, env, command and args of pods and of workloads' templates,
and the annotations of all of those. It finds the value as it is, inside text, percent-encoded, JSON-escaped,
in base64 and in Helm's release records, and names each place with the running pods that read it.

It needs no controller and no CRD, writes nothing, and never prints the value. It reads with your own
rights: all namespaces, or the one that -n names. A hub's members are always searched. It cannot see
images, files on volumes or other encodings.

The value must have at least 8 bytes. One final line end is not part of it.

Exits with 0 if the value is nowhere, with 1 if it is found, and with 2 on an error or if any place
could not be read.`,
		Example: `  allotment find --value-file old-password.txt
  vault kv get -version=3 -field=password secret/db | allotment find --value-file - --all-contexts
  allotment find --value-file old-password.txt -n shop -o json | jq '.found[]'`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	o.format.AddTo(cmd, output.Help)
	o.valueFile.AddTo(cmd.Flags(), "The file that holds the value, or - for standard input")
	cmd.Flags().BoolVar(&o.AllContexts, "all-contexts", false, "Search the cluster of each context in the kubeconfig")
	cmd.Flags().BoolP("all-namespaces", "A", true, "Search all namespaces, as it does without -n")
	o.Connection = session.AddFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("all-namespaces", "namespace")
	// These would send every context to one cluster, or one cluster's credential to all the others.
	for _, name := range []string{"context", "cluster", "server", "user", "token", "client-certificate", "client-key"} {
		cmd.MarkFlagsMutuallyExclusive("all-contexts", name)
	}
	// The usual message quotes what was typed, and a value that starts with a dash is taken for a flag.
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, _ error) error {
		return fmt.Errorf("a flag is unknown or has no valid setting, and is not repeated here in case it is the value; see `%s --help`", cmd.CommandPath())
	})
	return cmd
}

func refuseArguments(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return errors.New("the value is never an argument, since the shell's history and the list of processes would show it; " + howToGiveTheValue)
	}
	return nil
}

func (o options) run(cmd *cobra.Command) error {
	if len(o.valueFile) == 0 {
		return errors.New("there is no value to find; " + howToGiveTheValue)
	}
	c := session.ConsoleOf(cmd)
	file, err := o.valueFile.Read(c.In)
	if err != nil {
		return err
	}
	progress := c.Progress()
	progress.Show(0, 0, "connecting")
	o.Value, o.Namespace, o.Progress = file.Value, o.Connection.Kubeconfig.NamespaceFlag(), progress.Show
	result, err := o.Run(cmd.Context())
	progress.End()
	if result == nil {
		return err
	}
	if file.Doubt != "" {
		result.Notes = append(result.Notes, file.Doubt)
	}
	return cmp.Or(o.format.Print(c, result), err, verdict(result))
}

func verdict(result *search.Result) error {
	switch {
	case len(result.Unread) > 0:
		return errUnread
	case len(result.Found) > 0:
		return ErrFound
	default:
		return nil
	}
}
