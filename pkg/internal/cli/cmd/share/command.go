// Package share is `allotment share`. It makes an object a source, and shows first who would get it.
package share

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// shareFlags are named after the annotations that they set.
var shareFlags = map[string]string{
	"tenants":            "A label selector for Tenants, or *",
	"namespaces":         "Plain namespaces: names or regular expressions, separated by commas",
	"namespace-selector": "A label selector for plain namespaces",
	"keys":               "The keys to copy, separated by commas; new=old renames one",
	"rename":             "The copies' name",
	"substitute":         "The tokens to replace for each tenant, as TOKEN=VARIABLE, separated by commas",
}

type options struct {
	consent     consent.Flags
	role        string
	annotations map[string]string
	output      output.Format
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "share KIND/NAME --role ROLE", GroupID: help.Change, Args: argument.Between(1, 1),
		Short: "Make an object a source, with its audience, in one write",
		Long: `Shows who would get the object, and then sets the role label and the annotations together, so that
it never goes to all tenants in between. Annotations whose flags you leave out stay as they are.

It refuses what the controller would hold, and asks first if a copy would go or an object be taken over.
With only the role admin in the object's namespace it cannot show who gets it, and so asks before it changes a source.`,
		Example: `  allotment share secret/registry --role registry
  allotment share secret/wildcard --role tls --tenants tier=gold --dry-run
  allotment share configmap/ca --role ca --tenants '*' --namespaces 'ci-.*'`,
	}
	o := options{annotations: map[string]string{}}
	o.consent.AddTo(cmd)
	o.output.AddTo(cmd, output.Help)
	cmd.Flags().StringVar(&o.role, "role", "", "The source's role; needed unless it has one")
	for name, help := range shareFlags {
		cmd.Flags().Func(name, help, func(value string) error {
			key := v1alpha1.Prefix + name
			if _, twice := o.annotations[key]; twice {
				return errors.New("give it once, with commas between the items")
			}
			o.annotations[key] = value
			return nil
		})
	}
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, args []string) error { return o.run(ctx, s, args[0]) })
	cmd.ValidArgsFunction = complete.ByPosition(complete.Objects(conn))
	return cmd
}
