// Package render is `allotment render`. It prints a source's copies as one tenant would get them.
package render

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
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
	files                      []string
	recursive, showValues, all bool
	// epoch is nil unless --epoch is given.
	epoch  *string
	output output.Format
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "render KIND/NAME (TENANT | --all)", GroupID: help.Ask,
		Short: "Print a copy as one tenant would get it, or the copies of all",
		Long: `Replaces the source's tokens for the tenant, and prints the result without Allotment's own marks. A
Secret's values are hidden unless you pass --show-values. That is how a database administrator learns the
password for which to make an account. A note says if the tenant has something else at present.

With --all it prints every recipient's copy, or nothing if one of them cannot be made. With --epoch it
prints the copies as they would be if the Tenants had that epoch, so that accounts can be made first.

With -f it reads the source, the Tenant and its ancestors from files, and needs no cluster. It then goes
by the default settings and by the flags, and cannot know of other sources or of what the tenant has.`,
		Example: `  allotment render networkpolicy/same-team shop
  allotment render secret/db shop --show-values
  allotment render secret/db --all --epoch 2 --show-values -o json
  allotment render secret/db shop -f tenants/ -f db.yaml`,
	}
	var o options
	o.output.AddTo(cmd, "Print json instead of yaml")
	cmd.Flags().StringSliceVarP(&o.files, "filename", "f", nil, "Files or folders to read in place of the cluster; - is standard input")
	cmd.Flags().BoolVarP(&o.recursive, "recursive", "R", false, "Read subfolders too")
	cmd.Flags().BoolVar(&o.showValues, "show-values", false, "Print a Secret's values")
	cmd.Flags().BoolVar(&o.all, "all", false, "Print the copy of every recipient")
	cmd.Flags().Func("epoch", "Render as if the Tenants had this allotment.dev/epoch; '' is none", func(epoch string) error { o.epoch = &epoch; return nil })
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if !o.all {
			return argument.Between(2, 2)(cmd, args)
		}
		return argument.Between(1, 1)(cmd, args)
	}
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
	rendered, err := o.print(s.Console, seen.World, seen.World.Sources.ByKey[key], tenantIn(args))
	if o.epoch == nil {
		noteDifferences(ctx, s, kind, rendered)
	}
	return err
}

// tenantIn returns the tenant that the arguments name, or "" for --all.
func tenantIn(args []string) string {
	if len(args) < 2 {
		return ""
	}
	return argument.Tenant(args[1])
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
	w, src, err := worldFromFiles(rules, files, args[0], conn.Kubeconfig.NamespaceFlag(), tenantIn(args))
	if err != nil {
		return err
	}
	_, err = o.print(console.New(genericiooptions.IOStreams{Out: cmd.OutOrStdout(), ErrOut: cmd.ErrOrStderr()}), w, src, tenantIn(args))
	return err
}

func (o *options) print(c *console.Console, w *world.World, src *source.Source, name string) (rendered []kinds.Object, err error) {
	if invalid := w.Invalid(src); invalid != "" {
		return nil, fmt.Errorf("%s is held: %s", labelOf(w, src), invalid)
	}
	var reusing sets.Set[string]
	if o.epoch != nil {
		reusing = assumeEpoch(w, *o.epoch)
	}
	if o.all {
		rendered, err = copiesForAll(w, src)
	} else {
		rendered, err = copiesForTenant(w, src, name)
	}
	if err != nil {
		return nil, err
	}
	noteReuse(c, w, src, rendered, reusing)
	printed := make([]runtime.Object, len(rendered))
	for i, copied := range rendered {
		if printed[i], err = printable(copied, o.showValues); err != nil {
			return nil, err
		}
	}
	return rendered, o.output.PrintManifests(c.Out, printed)
}
