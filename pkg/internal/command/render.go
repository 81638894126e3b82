package command

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/internal/command/input"
	"github.com/allotment-dev/allotment/pkg/internal/command/render"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

type rendering struct {
	files                 []string
	recursive, showValues bool
	output                format
}

func newRender() *cobra.Command {
	cmd := &cobra.Command{
		Use: "render KIND/NAME TENANT", GroupID: asking, Args: takes(2, 2),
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
	var o rendering
	o.output.addTo(cmd, "Print json instead of yaml")
	cmd.Flags().StringSliceVarP(&o.files, "filename", "f", nil, "Files or folders to read in place of the cluster; - is standard input")
	cmd.Flags().BoolVarP(&o.recursive, "recursive", "R", false, "Read subfolders too")
	cmd.Flags().BoolVar(&o.showValues, "show-values", false, "Print a Secret's values")
	s := connected(cmd, o.fromCluster)
	withCluster := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(o.files) == 0 {
			return withCluster(cmd, args)
		}
		return o.fromFiles(cmd, s, args)
	}
	cmd.ValidArgsFunction = byPosition(s.completeSources, s.completeTenants)
	return cmd
}

func (o *rendering) fromCluster(ctx context.Context, s *session, args []string) error {
	kind, key, err := s.source(args[0])
	if err != nil {
		return err
	}
	seen := snapshot.New(s.hub)
	if err := seen.ReadTree(ctx); err != nil {
		return err
	}
	obj, err := s.hub.For(kind).Get(ctx, key.Namespace, key.Name)
	if err != nil {
		return s.hub.Missing(ctx, err, kind, key)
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
	copies, err := o.print(s.Out, seen.World, seen.World.Sources.ByKey[key], tenantName(args[1]))
	for _, copied := range copies {
		if difference := render.Difference(ctx, s.hub.Client, kind, copied); difference != "" {
			s.Note("note: %s", difference)
		}
	}
	return err
}

func (o *rendering) fromFiles(cmd *cobra.Command, s *session, args []string) error {
	values, _, err := s.override(settings.Default())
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
		cmd.PrintErrln(text.Line("note: passing over "+skipped.Where+": "+skipped.Why, 1000))
	}
	world, src, err := render.FromFiles(rules, files, args[0], s.given.Context.Namespace, tenantName(args[1]))
	if err != nil {
		return err
	}
	_, err = o.print(cmd.OutOrStdout(), world, src, tenantName(args[1]))
	return err
}

func (o *rendering) print(out io.Writer, world *world.World, src *source.Source, name string) ([]kinds.Object, error) {
	tenant, err := (&snapshot.Snapshot{World: world}).Tenant(name)
	if err != nil {
		return nil, err
	}
	copies, err := render.Copies(world, src, tenant)
	if err != nil {
		return nil, err
	}
	printed := make([]runtime.Object, len(copies))
	for i, copied := range copies {
		if printed[i], err = render.Printable(copied, o.showValues); err != nil {
			return nil, err
		}
	}
	return copies, o.output.manifests(out, printed)
}
