// Package adopt is `allotment adopt`. It makes Tenants for namespaces that exist.
package adopt

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

type options struct {
	consent                         consent.Flags
	selector, name, parent, groupBy string
	roles, copyLabels               []string
	output                          output.Format
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "adopt (NAMESPACE... | -l SELECTOR)", GroupID: help.Change,
		Short: "Make tenants of namespaces that exist",
		Long: `Labels each namespace, in the hub and in the members that its Tenant selects, and makes a Tenant for it,
which the namespace outlives. The Tenant has the name that the namespace is labelled for, or else the
namespace's, less the controller's prefix. --name also gives a retained namespace to a Tenant with a new name.

--group-by team puts a namespace with the label team=pay below a folder team-pay, which has that label.

The command shows what the namespaces gain and lose. It asks first if one would lose a copy, a right or a
label, get other content or come under a quota, or if you may not read the copies.

If one namespace cannot be adopted, none is; a selector passes over reserved ones. After an
interruption, run the command again: Tenants that exist are left as they are.

What -o prints can go into Git: it is annotated so that Argo CD, Flux and Helm never delete a namespace.`,
		Example: `  allotment adopt shop blog --parent acme
  allotment adopt -l team --group-by team --copy-labels env --dry-run
  allotment adopt -l team --group-by team -o yaml > tenants.yaml`,
	}
	var o options
	o.consent.AddTo(cmd)
	o.output.AddTo(cmd, "Print the Namespaces and Tenants as json or yaml, and change nothing")
	cmd.Flags().StringVarP(&o.selector, "selector", "l", "", "Adopt the namespaces with these labels")
	cmd.Flags().StringVar(&o.name, "name", "", "The Tenant's name, for a single namespace")
	cmd.Flags().StringVar(&o.parent, "parent", "", "The parent of the new Tenants, or of their folders")
	cmd.Flags().StringVar(&o.groupBy, "group-by", "", "Make a folder for each value of this label, and put the namespaces below it")
	cmd.Flags().StringSliceVar(&o.copyLabels, "copy-labels", nil, "Labels of each namespace to put on its Tenant, by key")
	cmd.Flags().StringSliceVar(&o.roles, "roles", nil, "The roles of the new Tenants; by default all, and '' for none")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		o.selector = strings.TrimSpace(o.selector)
		if (o.selector != "") == (len(args) > 0) {
			return errors.New("name the namespaces to adopt, or pass -l, but not both")
		}
		if o.name != "" && len(args) != 1 {
			return errors.New("--name is for a single namespace; name just one")
		}
		return o.checkLabelKeys()
	}
	conn := session.Attach(cmd, o.run)
	cmd.ValidArgsFunction = complete.Namespaces(conn)
	_ = cmd.RegisterFlagCompletionFunc("parent", complete.Tenants(conn))
	return cmd
}
