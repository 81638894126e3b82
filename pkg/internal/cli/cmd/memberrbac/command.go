// Package memberrbac is `allotment member-rbac`. It prints the account and the rights that the hub needs in a member.
package memberrbac

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// New returns the command.
func New() *cobra.Command {
	var spelled, bindable []string
	var restarts, budgets bool
	var format output.Format
	cmd := &cobra.Command{
		Use: "member-rbac", Args: argument.Between(0, 0),
		Short: "Print the account and the least rights that the hub needs in a member",
		Long: `Prints the namespace allotment-member, the ServiceAccount allotment-hub, its ClusterRole and binding,
and the Secret allotment-hub-token, in which Kubernetes puts a token for the member's kubeconfig.
It needs no cluster. Give the flags the values that the hub's chart has. ` + "`allotment join`" + ` does this and all the rest.`,
		Example: `  allotment member-rbac | kubectl --context eu-1 apply -f -
  allotment member-rbac --kinds secrets,configmaps,resourcequotas --bindable-cluster-roles view`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			copied, err := kindsOffline(argument.List(spelled))
			if err != nil {
				return fmt.Errorf("--kinds: %w", err)
			}
			return format.PrintManifests(cmd.OutOrStdout(), memberaccount.Objects(memberaccount.Rights(copied, bindable, restarts, budgets)))
		},
	}
	format.AddTo(cmd, "Print json instead of yaml")
	cmd.Flags().StringSliceVar(&spelled, "kinds", settings.Default().Kinds, "The resources that the hub copies; a custom one as <plural>.<group>")
	cmd.Flags().StringSliceVar(&bindable, "bindable-cluster-roles", memberaccount.DefaultBindable, "The ClusterRoles that spec.access may grant")
	cmd.Flags().BoolVar(&restarts, "restart-workloads", false, "Add the rights to restart workloads, and to list their pods")
	cmd.Flags().BoolVar(&budgets, "budgets", false, "Add the rights to keep the ResourceQuotas of tenants that are under a budget")
	return cmd
}
