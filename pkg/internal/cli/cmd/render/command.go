// Package render is `allotment render`. It prints a source's copies as one tenant would get them.
package render

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

type options struct {
	files                 []string
	recursive, showValues bool
	output                output.Format
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "render KIND/NAME TENANT", GroupID: help.Ask, Args: argument.Between(2, 2),
		Short: "Print a copy as one tenant would get it",
		Long: `Replaces the source's tokens for the tenant, and prints the result without Allotment's own marks. A
Secret's values are hidden unless you pass --show-values. That is how a database administrator learns the
password for which to make an account. A note says if the tenant has something else at present.

With -f it reads the source, the Tenant and its ancestors from files, and needs no cluster. It then goes
by the default settings and by the flags, and cannot know of other sources or of what the tenant has.`,
		Example: `  allotment render networkpolicy/same-team shop
  allotment render secret/db shop --show-values
  allotment render secret/db shop -f tenants/ -f db.yaml`,
	}
	var o options
	o.output.AddTo(cmd, "Print json instead of yaml")
	cmd.Flags().StringSliceVarP(&o.files, "filename", "f", nil, "Files or folders to read in place of the cluster; - is standard input")
	cmd.Flags().BoolVarP(&o.recursive, "recursive", "R", false, "Read subfolders too")
	cmd.Flags().BoolVar(&o.showValues, "show-values", false, "Print a Secret's values")
	conn := session.Attach(cmd, o.fromCluster)
	withCluster := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(o.files) == 0 {
			return withCluster(cmd, args)
		}
		return o.fromFiles(cmd, conn, args)
	}
	cmd.ValidArgsFunction = complete.ByPosition(complete.Sources(conn), complete.Tenants(conn))
	return cmd
}

func (o *options) fromCluster(ctx context.Context, s *session.Session, args []string) error {
	kind, key, err := s.Hub.ResolveSource(args[0])
	if err != nil {
		return err
	}
	seen := snapshot.New(s.Hub)
	if err := seen.ReadTree(ctx); err != nil {
		return err
	}
	obj, err := s.Hub.For(kind).Get(ctx, key.Namespace, key.Name)
	if err != nil {
		return s.Hub.ExplainNotFound(ctx, err, kind, key)
	}
	if why := seen.WhyNoSource(kind, obj); why.IsSet() {
		return fmt.Errorf("%s %w", snapshot.Label(kind, key), why)
	}
	if err := seen.ReadRemembered(ctx, key.Namespace); err != nil {
		return err
	}
	seen.Stage(kind, obj)
	seen.Admit()
	if err := seen.ReadEpochs(ctx); err != nil {
		return err
	}
	rendered, err := o.print(s.Out, seen.World, seen.World.Sources.ByKey[key], argument.Tenant(args[1]))
	for _, copied := range rendered {
		if difference := differenceFromHub(ctx, s.Hub.Client, kind, copied); difference != "" {
			s.Note("note: %s", difference)
		}
	}
	return err
}

func (o *options) fromFiles(cmd *cobra.Command, conn *connection.Connection, args []string) error {
	values, _, err := conn.OverrideSettings(settings.Default())
	if err != nil {
		return err
	}
	rules, err := settings.NewRules(values)
	if err != nil {
		return err
	}
	files, err := input.Read(o.files, o.recursive, cmd.InOrStdin())
	if err != nil {
		return err
	}
	for _, skipped := range files.Skipped {
		cmd.PrintErrln(text.OneLine("note: passing over "+skipped.Where+": "+skipped.Why, 1000))
	}
	w, src, err := worldFromFiles(rules, files, args[0], conn.Kubeconfig.NamespaceFlag(), argument.Tenant(args[1]))
	if err != nil {
		return err
	}
	_, err = o.print(cmd.OutOrStdout(), w, src, argument.Tenant(args[1]))
	return err
}

func (o *options) print(out io.Writer, w *world.World, src *source.Source, name string) ([]kinds.Object, error) {
	tenant, err := snapshot.FindTenant(w, name)
	if err != nil {
		return nil, err
	}
	rendered, err := copiesFor(w, src, tenant)
	if err != nil {
		return nil, err
	}
	printed := make([]runtime.Object, len(rendered))
	for i, copied := range rendered {
		if printed[i], err = printable(copied, o.showValues); err != nil {
			return nil, err
		}
	}
	return rendered, o.output.PrintManifests(out, printed)
}
