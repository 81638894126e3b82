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
	consent                consent.Flags
	selector, name, parent string
	roles                  []string
	output                 output.Format
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "adopt (NAMESPACE... | -l SELECTOR)", GroupID: help.Change,
		Short: "Make tenants of namespaces that exist",
		Long: `Labels each namespace, and makes a Tenant for it, which the namespace outlives. The Tenant has the name
that the namespace is labelled for, or else the namespace's, less the controller's prefix.

--name also gives a retained namespace to a Tenant with a new name, in the hub and in the members that
this Tenant selects. The namespace stays on Retain, unless the Tenant exists and says Delete.

If one namespace cannot be adopted, none is; a selector passes over reserved ones. After an
interruption, run the command again: Tenants that exist are left as they are.

If a namespace would lose a copy, a right or a label, get other content or come under a quota, the command
shows that and asks. It also asks if you may not read the copies.

What -o prints can go into Git: it is annotated so that Argo CD, Flux and Helm never delete a namespace.`,
		Example: `  allotment adopt shop blog --parent acme
  allotment adopt tenant-shop --name store
  allotment adopt -l team --dry-run
  allotment adopt -l team -o yaml > tenants.yaml`,
	}
	var o options
	o.consent.AddTo(cmd)
	o.output.AddTo(cmd, "Print the Namespaces and Tenants as json or yaml, and change nothing")
	cmd.Flags().StringVarP(&o.selector, "selector", "l", "", "Adopt the namespaces with these labels")
	cmd.Flags().StringVar(&o.name, "name", "", "The Tenant's name, for a single namespace")
	cmd.Flags().StringVar(&o.parent, "parent", "", "The parent of the new Tenants")
	cmd.Flags().StringSliceVar(&o.roles, "roles", nil, "The roles of the new Tenants; by default all, and '' for none")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		o.selector = strings.TrimSpace(o.selector)
		if (o.selector != "") == (len(args) > 0) {
			return errors.New("name the namespaces to adopt, or pass -l, but not both")
		}
		if o.name != "" && len(args) != 1 {
			return errors.New("--name is for a single namespace; name just one")
		}
		return nil
	}
	conn := session.Attach(cmd, o.run)
	cmd.ValidArgsFunction = complete.Namespaces(conn)
	_ = cmd.RegisterFlagCompletionFunc("parent", complete.Tenants(conn))
	return cmd
}
